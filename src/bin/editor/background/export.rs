//! An export as its dialog offers it: something to look over, and the bytes to download.

use loopwright::{
    compile::Checked,
    export::{Export, File, Target, zip},
};
use serde::{Deserialize, Serialize};

use super::{Answer, Job, from_snapshot};

const LONGEST_PREVIEW: usize = 200_000;

pub struct Prepared {
    pub preview: Preview,
    pub bytes: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
pub enum Preview {
    Text(String),
    /// Its width and height. The bytes are its SVG.
    Picture(f64, f64),
    /// Its name, each file's path and text, and each kind of thing that it needs.
    Project(String, Vec<(String, String)>, Vec<(String, Vec<String>)>),
    /// What the conversion changed.
    Bundle(Vec<String>),
    Refused(Vec<String>),
}

pub(super) static JOB: Job = Job { name: "export", run: export };

/// The snapshot is of a workflow with no errors.
pub async fn prepare(target: &Target, snapshot: &str) -> Prepared {
    let Answer { text, bytes } = JOB.answer(target.key, snapshot.as_bytes()).await;
    Prepared { preview: serde_json::from_str(&text).expect("the job wrote it"), bytes }
}

fn export(target: &str, snapshot: &[u8]) -> Answer {
    let target = Target::with_key(target).expect("the dialog lists only these");
    let Ok(checked) = Checked::new(&from_snapshot(snapshot)) else {
        unreachable!("errors block the dialog")
    };
    let (preview, bytes) = match (target.export)(&checked) {
        Export::Text(text) => (Preview::Text(start_of(&text)), text.into()),
        Export::Picture(it) => (Preview::Picture(it.size.width, it.size.height), it.svg.into()),
        Export::Project(project) => {
            let file = |file: &File| (file.path.clone(), start_of(&file.text));
            let files = project.files.iter().map(file).collect();
            let needs = project.needs.lists().map(|(label, items)| (label.into(), items.into()));
            (Preview::Project(project.name, files, needs.into()), zip(&project.files))
        }
        Export::Bundle(bundle) => (Preview::Bundle(bundle.notes), bundle.zip),
        Export::Refused(obstacles) => (Preview::Refused(obstacles), Vec::new()),
    };
    Answer { text: serde_json::to_string(&preview).expect("plain data"), bytes }
}

fn start_of(text: &str) -> String {
    match text.split_at(text.floor_char_boundary(LONGEST_PREVIEW)) {
        (whole, "") => whole.to_owned(),
        (start, _) => format!("{start}…\n\nThe download has the rest."),
    }
}
