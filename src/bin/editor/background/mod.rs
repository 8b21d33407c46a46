//! Work that grows with the workflow. A large input goes to a worker, so the page keeps responding.

mod export;
mod reading;
mod worker;

pub use export::{Prepared, Preview, prepare};
use loopwright::{format, model::Workflow};
pub use reading::{catalogue, read};

/// A smaller input is done sooner than a worker could start.
pub const LARGE_BYTES: usize = 200_000;

/// A function of bytes alone, which either thread can call by its name.
struct Job {
    name: &'static str,
    run: fn(argument: &str, input: &[u8]) -> Answer,
}

static JOBS: [&Job; 5] = [&LINK, &YAML, &export::JOB, &reading::WORKFLOW, &reading::CATALOGUE];

#[derive(Default)]
struct Answer {
    /// What the job has to say, usually as JSON.
    text: String,
    bytes: Vec<u8>,
}

impl Job {
    async fn answer(&self, argument: &str, input: &[u8]) -> Answer {
        // A worker cannot start if its site has gone away, but the work must still be done.
        if input.len() > LARGE_BYTES
            && let Ok(answer) = worker::ask(self.name, argument, input).await
        {
            return answer;
        }
        (self.run)(argument, input)
    }
}

fn from_snapshot(snapshot: &[u8]) -> Workflow {
    let snapshot = str::from_utf8(snapshot).expect("a snapshot is text");
    format::from_snapshot(snapshot).expect("the editor has just written it")
}

static LINK: Job = Job {
    name: "link",
    run: |_, snapshot| match format::link::share(from_snapshot(snapshot)) {
        Ok(fragment) => Answer { bytes: fragment.into(), ..Answer::default() },
        Err(refusal) => Answer { text: refusal, ..Answer::default() },
    },
};

/// The fragment of a share link, or where a secret is.
pub async fn link(workflow: &Workflow) -> Result<String, String> {
    let Answer { text, bytes } = LINK.answer("", format::to_snapshot(workflow).as_bytes()).await;
    if text.is_empty() { Ok(String::from_utf8_lossy(&bytes).into()) } else { Err(text) }
}

static YAML: Job = Job {
    name: "yaml",
    run: |_, snapshot| Answer {
        text: format::to_yaml(&from_snapshot(snapshot)),
        ..Answer::default()
    },
};

/// The workflow as its file, mistakes and all.
pub async fn yaml(workflow: &Workflow) -> String {
    YAML.answer("", format::to_snapshot(workflow).as_bytes()).await.text
}
