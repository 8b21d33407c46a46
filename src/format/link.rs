//! A workflow in the fragment of a share link: its snapshot, deflated, in base64url.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{deflate, inflate};

use super::{MAX_FILE_BYTES, ReadError, limits::Excess, read, snapshot, to_snapshot};
use crate::model::Workflow;

pub fn encode(workflow: &Workflow) -> String {
    // The zlib wrapper has a checksum, so a damaged link never opens as another workflow.
    URL_SAFE_NO_PAD.encode(deflate::compress_to_vec_zlib(to_snapshot(workflow).as_bytes(), 9))
}

/// A link may come from a stranger, so a file's limits apply.
pub fn decode(fragment: &str) -> Result<Workflow, ReadError> {
    let damaged = || ReadError::new("the link is damaged or cut short; ask for it again");
    let deflated = URL_SAFE_NO_PAD.decode(fragment.trim()).map_err(|_| damaged())?;
    let bytes =
        inflate::decompress_to_vec_zlib_with_limit(&deflated, MAX_FILE_BYTES).map_err(|error| {
            match error.status {
                inflate::TINFLStatus::HasMoreOutput => Excess::Expansion.into(),
                _ => damaged(),
            }
        })?;
    snapshot::restore(str::from_utf8(&bytes).map_err(|_| damaged())?, |json| read(json.as_bytes()))
}
