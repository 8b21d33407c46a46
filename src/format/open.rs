//! Any file that Loopwright can open, told apart by content.

use super::{ReadError, decode, read::read_document, tree::Document};
use crate::model::Workflow;

#[derive(Clone, Debug, PartialEq)]
pub struct Opened {
    pub workflow: Workflow,
    /// What an import guessed or left out, a sentence each.
    pub notes: Vec<String>,
    pub origin: Origin,
}

/// What kind of file it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Yaml,
    Json,
    Agentish,
}

pub fn open(bytes: &[u8]) -> Result<Opened, ReadError> {
    let text = decode(bytes)?;
    let document = Document::parse(&text)?;
    let origin = if document.is_json { Origin::Json } else { Origin::Yaml };
    Ok(Opened { workflow: read_document(&document)?, notes: Vec::new(), origin })
}
