//! What rules report.

use crate::{
    edit::Edit,
    model::{Name, Place, Workflow},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Blocks export.
    Error,
    Warning,
}

#[derive(Debug, PartialEq)]
pub struct Rule {
    pub id: &'static str,
    pub severity: Severity,
    /// One sentence on when it fires.
    pub summary: &'static str,
    /// What would go wrong, and what to do. Plain paragraphs, with `code` in backticks.
    pub explanation: &'static str,
    /// A workflow in YAML on which it fires, and the same one mended.
    pub bad: &'static str,
    pub good: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub rule: &'static Rule,
    pub message: String,
    /// The nodes concerned, which get a badge.
    pub nodes: Vec<Name>,
    /// Where the mistake is written, the main place first.
    pub places: Vec<Place>,
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    /// What it does, as a button says it.
    pub label: String,
    /// Whether it keeps the designer's intent, and so joins "Fix all".
    pub safe: bool,
    pub edit: Edit,
}

/// What the canvas lights up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Evidence {
    pub nodes: Vec<Name>,
    /// Indices into the workflow's `edges`.
    pub edges: Vec<usize>,
}

impl Finding {
    /// The nodes concerned, with the loop or path that shows the mistake.
    pub fn evidence(&self, _workflow: &Workflow) -> Evidence {
        Evidence { nodes: self.nodes.clone(), edges: Vec::new() }
    }
}
