//! Any file that Loopwright can open, told apart by content.

use super::{
    MAX_FILE_BYTES, ReadError, agentish, catalogue, decode,
    read::{read, read_document},
    tree::Document,
    unzip::{is_zip, unzip},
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
    /// The ZIP of a LangGraph export.
    Project,
}

pub fn open(bytes: &[u8]) -> Result<Opened, ReadError> {
    if is_zip(bytes) && bytes.len() <= MAX_FILE_BYTES {
        return open_zip(bytes);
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

fn open_zip(bytes: &[u8]) -> Result<Opened, ReadError> {
    let is_exported = |path: &str| path.rsplit('/').next() == Some("workflow.yaml");
    let [member] = &unzip(bytes, is_exported)?[..] else { return agentish::open_bundle(bytes) };
    match read(&member.bytes).map_err(|error| disown(error, &member.bytes)) {
        Ok(workflow) => Ok(Opened { workflow, notes: Vec::new(), origin: Origin::Project }),
        Err(error) if error.is_foreign() => agentish::open_bundle(bytes),
        Err(error) => Err(ReadError::new(format!("{}: {error}", member.path))),
    }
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
