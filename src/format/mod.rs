//! Workflows as text.

use crate::model::Workflow;

/// Why a file cannot be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct ReadError {
    pub cause: String,
}

/// Reads YAML or JSON, told apart by content.
pub fn read(bytes: &[u8]) -> Result<Workflow, ReadError> {
    serde_json::from_slice(bytes)
        .or_else(|_| serde_saphyr::from_slice(bytes))
        .map_err(|error| ReadError { cause: error.to_string() })
}

pub fn to_yaml(workflow: &Workflow) -> String {
    serde_saphyr::to_string(workflow).expect("a workflow is plain data")
}

pub fn to_json(workflow: &Workflow) -> String {
    serde_json::to_string_pretty(workflow).expect("a workflow is plain data")
}
