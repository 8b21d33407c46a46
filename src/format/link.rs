//! A workflow in the fragment of a share link: its snapshot, deflated, in base64url.

use std::sync::Arc;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{deflate, inflate};
use serde_json::{Value, json};

use super::{MAX_FILE_BYTES, ReadError, limits::Excess, read, snapshot, to_snapshot};
use crate::{
    model::Workflow,
    rules::{credential_in, may_hold_credential},
};

/// Like [`encode`], but gives away no key that lies where `secret-in-file` does not look.
pub fn share(mut workflow: Workflow) -> Result<String, String> {
    // A setting that is commented out cannot be removed in the editor.
    let is_harmless = |comment: &str| {
        credential_in(comment).is_none()
            && !((comment.contains([':', '=']) || comment.contains("--"))
                && may_hold_credential(comment))
    };
    Arc::make_mut(&mut workflow.comments).retain(is_harmless);
    match key_in(&json!(workflow)) {
        Some((path, start)) => {
            let path = path.trim_start_matches('.');
            Err(format!("What looks like a key is in `{path}`, starting with `{start}`."))
        }
        None => Ok(encode(&workflow)),
    }
}

/// The path to the first credential in a value, and how that starts.
fn key_in(value: &Value) -> Option<(String, String)> {
    match value {
        Value::String(text) => {
            Some((String::new(), credential_in(text)?.chars().take(4).collect()))
        }
        Value::Array(items) => items.iter().find_map(key_in),
        Value::Object(fields) => fields.iter().find_map(|(name, field)| {
            key_in(field).map(|(path, start)| (format!(".{name}{path}"), start))
        }),
        _ => None,
    }
}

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
