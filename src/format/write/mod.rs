//! Writing files. Both syntaxes give each row of a section a line or more of its own, and put
//! what is short on one line, so a small edit makes a small diff.

mod json;
mod line;
mod scalar;
mod yaml;

use serde::Serialize;
use serde_json::Value;

use super::tree::{Document, Tree};
use crate::model::Workflow;

/// Keeps the comments of the file that the workflow came from.
pub fn to_yaml(workflow: &Workflow) -> String {
    laid_out(workflow, &|tree| yaml::write(tree, &workflow.comments))
}

pub fn to_json(workflow: &Workflow) -> String {
    laid_out(workflow, &json::write)
}

/// Any JSON, laid out as workflows are.
pub fn value_to_json(value: &Value) -> String {
    laid_out(value, &json::write)
}

/// Goes by way of compact JSON, from which a tree borrows its text. That is quicker than a `Value`.
fn laid_out(data: &impl Serialize, write: &dyn Fn(&Tree) -> String) -> String {
    let compact = serde_json::to_string(data).expect("a workflow is plain data");
    write(&Document::parse_own(&compact).expect("it was written as JSON").root)
}
