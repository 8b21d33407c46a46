//! Reading a file or the clipboard.

use loopwright::format::{self, Opened, Origin, ReadError};

use super::{Answer, Job, LARGE_BYTES, from_snapshot};

/// The notes of an import and whether it was one, or why the bytes cannot be read.
type Outcome = Result<(Vec<String>, bool), String>;

pub(super) static JOB: Job = Job { name: "read", run: |_, bytes| as_snapshot(bytes) };

fn as_snapshot(bytes: &[u8]) -> Answer {
    let (outcome, snapshot): (Outcome, _) = match format::open(bytes) {
        Ok(Opened { workflow, notes, origin }) => {
            (Ok((notes, origin == Origin::Agentish)), format::to_snapshot(&workflow))
        }
        Err(error) => (Err(error.to_string()), String::new()),
    };
    Answer { text: serde_json::to_string(&outcome).expect("plain data"), bytes: snapshot.into() }
}

pub async fn read(bytes: &[u8]) -> Result<Opened, ReadError> {
    // A worker answers in JSON, so it would save the page nothing on a file that is JSON already.
    if bytes.len() <= LARGE_BYTES || bytes.starts_with(b"{") {
        return format::open(bytes);
    }
    let Answer { text, bytes } = JOB.answer("", bytes).await;
    let outcome: Outcome = serde_json::from_str(&text).expect("the job wrote it");
    let (notes, is_import) = outcome.map_err(|cause| ReadError { cause, location: None })?;
    let origin = if is_import { Origin::Agentish } else { Origin::Yaml };
    Ok(Opened { workflow: from_snapshot(&bytes), notes, origin })
}
