//! Writing files. Both syntaxes give each row of a section a line or more of its own, and put
//! what is short on one line, so a small edit makes a small diff.

mod json;
mod line;
mod scalar;
mod yaml;

use serde_json::Value;

use super::tree::Tree;
use crate::model::Workflow;

/// Keeps the comments of the file that the workflow came from.
pub fn to_yaml(workflow: &Workflow) -> String {
    yaml::write(&Tree::from_value(&plain(workflow)), &workflow.comments)
}

pub fn to_json(workflow: &Workflow) -> String {
    value_to_json(&plain(workflow))
}

/// Any JSON, laid out as workflows are.
pub fn value_to_json(value: &Value) -> String {
    json::write(&Tree::from_value(value))
}

fn plain(workflow: &Workflow) -> Value {
    serde_json::to_value(workflow).expect("a workflow is plain data")
}
