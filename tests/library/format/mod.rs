pub mod arbitrary;
mod comments;
mod limits;
mod reading;
mod writing;

use loopwright::{format, model::Workflow};

/// A valid file's opening lines, then `rest`.
fn file(rest: &str) -> String {
    format!("loopwright: 1\n{rest}")
}

#[track_caller]
fn read(text: &str) -> Workflow {
    format::read(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

#[track_caller]
fn refusal(text: &str) -> String {
    format::read(text.as_bytes()).expect_err(text).to_string()
}
