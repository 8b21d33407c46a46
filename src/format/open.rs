//! Any file that Loopwright can open, told apart by content.

use super::{
    MAX_FILE_BYTES, ReadError, agentish, catalogue, decode, read::read_document, tree::Document,
    unzip::is_zip,
};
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
    if is_zip(bytes) && bytes.len() <= MAX_FILE_BYTES {
        return agentish::open_bundle(bytes);
    }
    let text = decode(bytes).map_err(|error| disown(error, bytes))?;
    let document = Document::parse(&text).map_err(|error| disown(error, bytes))?;
    if document.root.get("loopwright").is_none() {
        if let Some(opened) = agentish::open(&document)? {
            return Ok(opened);
        }
        if catalogue::is_catalogue(&document.root) {
            return Err(ReadError::catalogue());
        }
    }
    // JSON with comments in it is YAML, and only YAML can keep them.
    let origin =
        if document.is_json && document.comments.is_empty() { Origin::Json } else { Origin::Yaml };
    Ok(Opened { workflow: read_document(&document)?, notes: Vec::new(), origin })
}

/// A file that cannot even be parsed is a damaged workflow only if it has the words of one.
fn disown(error: ReadError, bytes: &[u8]) -> ReadError {
    // Without its zeros, UTF-16 spells these words as UTF-8 does.
    let narrow: Vec<u8> = bytes.iter().copied().filter(|&byte| byte != 0).collect();
    let text = String::from_utf8_lossy(&narrow);
    if ["loopwright", "\"EntryPoint\"", "\"asl/"].iter().any(|word| text.contains(word)) {
        return error;
    }
    ReadError { location: error.location, ..ReadError::foreign(&error.cause) }
}
