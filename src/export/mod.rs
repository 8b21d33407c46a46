//! A checked workflow as files for other programs.

pub mod agentish;
pub mod langgraph;
mod mermaid;
pub mod svg;
mod target;
pub mod update;
mod zip;

pub use mermaid::mermaid;
pub use target::{Export, TARGETS, Target};
pub use zip::zip;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Relative, with `/` between its parts.
    pub path: String,
    pub text: String,
    /// Whether it decides what a run does, so that an older version must not stay beside the rest.
    pub is_program: bool,
}

impl File {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into(), is_program: false }
    }
}
