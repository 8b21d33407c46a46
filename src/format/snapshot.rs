//! The compact form that the editor stores: one line of JSON, then the comments if there are any.
//! Those follow a `#`, so a rescued snapshot opens as an ordinary file.

use std::sync::Arc;

use super::{ReadError, read::check_version, tree::Document};
use crate::model::Workflow;

const BEFORE_COMMENTS: &str = "\n# ";

pub fn to_snapshot(workflow: &Workflow) -> String {
    let mut snapshot = serde_json::to_string(workflow).expect("a workflow is plain data");
    if !workflow.comments.is_empty() {
        snapshot += BEFORE_COMMENTS;
        snapshot += &serde_json::to_string(&workflow.comments).expect("comments are plain data");
    }
    snapshot
}

/// Applies none of a file's limits, so that whatever the editor held, it can load again.
pub fn from_snapshot(snapshot: &str) -> Result<Workflow, ReadError> {
    restore(snapshot, |json| {
        let document = Document::parse_own(json)?;
        check_version(&document)?;
        document.read()
    })
}

pub(super) fn restore(
    snapshot: &str,
    read: fn(&str) -> Result<Workflow, ReadError>,
) -> Result<Workflow, ReadError> {
    let Some((json, comments)) = snapshot.split_once('\n') else { return read(snapshot) };
    let workflow = read(json)?;
    let comments = Arc::new(Document::parse(comments.trim_start_matches('#'))?.read()?);
    Ok(Workflow { comments, ..workflow })
}
