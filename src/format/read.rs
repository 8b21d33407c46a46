//! Loopwright's own files.

use serde::Deserialize;
use serde_json::Value;

use super::{
    ReadError, comments, decode,
    error::quoted,
    limits::Excess,
    tree::{Document, Mismatch, Tree},
};
use crate::model::{FORMAT_VERSION, MAX_NODES, Merge, Object, Whole, Workflow};

/// Reads YAML or JSON, told apart by content.
pub fn read(bytes: &[u8]) -> Result<Workflow, ReadError> {
    read_document(&Document::parse(&decode(bytes)?)?)
}

/// Reads one value, such as a schema typed into a field. Empty text is `null`.
pub fn read_value(text: &str) -> Result<Value, ReadError> {
    fn depth(value: &Value) -> usize {
        let within = value.as_array().into_iter().flatten();
        let within = within.chain(value.as_object().into_iter().flat_map(|object| object.values()));
        within.map(|inner| 1 + depth(inner)).max().unwrap_or(0)
    }
    // It will stand some levels down in a file, which must still open.
    const DEEPEST: usize = 32;
    let mut value = Document::parse(text)?.read()?;
    match depth(&value) {
        0..=DEEPEST => {
            if let Some(pair) = run_together(&value, text) {
                return Err(ReadError::new(format!("`{pair}` needs a space after its colon")));
            }
            restore_placeholders(&mut value, text);
            Ok(value)
        }
        _ => Err(ReadError::new(format!("a value can have at most {DEEPEST} levels of nesting"))),
    }
}

/// YAML takes an unquoted `days:3` for a key with no value.
fn run_together<'a>(value: &'a Value, text: &str) -> Option<&'a str> {
    let is_quoted =
        |key: &str| ['"', '\''].iter().any(|mark| text.contains(&format!("{mark}{key}{mark}")));
    match value {
        Value::Array(items) => items.iter().find_map(|item| run_together(item, text)),
        Value::Object(record) => record.iter().find_map(|(key, value)| {
            let is_pair = value.is_null() && key.contains(':') && !is_quoted(key);
            if is_pair { Some(&**key) } else { run_together(value, text) }
        }),
        _ => None,
    }
}

/// YAML takes an unquoted `{total}` for a record with one empty key, which nobody means by it.
fn restore_placeholders(value: &mut Value, text: &str) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|it| restore_placeholders(it, text)),
        Value::Object(record) => {
            let lone = record.iter().next().filter(|(_, it)| record.len() == 1 && it.is_null());
            match lone.map(|(key, _)| format!("{{{key}}}")).filter(|typed| text.contains(typed)) {
                Some(placeholder) => *value = placeholder.into(),
                None => record.values_mut().for_each(|it| restore_placeholders(it, text)),
            }
        }
        _ => {}
    }
}

pub(super) fn read_document(document: &Document) -> Result<Workflow, ReadError> {
    check_version(document)?;
    if document.root.get("nodes").is_some_and(|nodes| nodes.entries().len() > MAX_NODES) {
        return Err(Excess::Nodes.into());
    }
    let mut workflow: Workflow = document.read()?;
    if let Some(mismatch) = stray_setting(&workflow).or_else(|| misspelt_variable_key(&workflow)) {
        return Err(document.explain(&mismatch));
    }
    workflow.comments = comments::attach(document);
    Ok(workflow)
}

/// Comes before all else, since a newer file's other keys may well be unknown.
pub(super) fn check_version(document: &Document) -> Result<(), ReadError> {
    let Some(version) = document.root.get("loopwright") else {
        return Err(without_version(&document.root));
    };
    let cause = match <Whole>::deserialize(version) {
        Ok(Whole(FORMAT_VERSION)) => return Ok(()),
        Ok(Whole(newer)) if newer > FORMAT_VERSION => format!(
            "the file is in format version {newer}, which is newer than this Loopwright reads \
             (version {FORMAT_VERSION}); update Loopwright"
        ),
        _ => format!("`loopwright` is the format version, and must be {FORMAT_VERSION}"),
    };
    Err(document.explain(&Mismatch::new(cause).in_key().under(&["loopwright"])))
}

fn without_version(root: &Tree) -> ReadError {
    let nodes = root.get("nodes").map_or(&[][..], Tree::entries);
    if nodes.iter().any(|node| node.value.get("kind").is_some()) {
        ReadError::new("the format version is missing; add `loopwright: 1` at the top")
    } else if root.is_null() {
        ReadError::foreign("it is empty")
    } else {
        ReadError::foreign("it has no `loopwright` key")
    }
}

fn stray_setting(workflow: &Workflow) -> Option<Mismatch> {
    workflow.nodes.iter().find_map(|(id, node)| {
        let key = node.stray_setting()?;
        let cause = format!("a node of kind `{}` has no setting `{key}`", node.kind.key());
        Some(Mismatch::new(cause).in_key().under(&["nodes", id, key]))
    })
}

fn misspelt_variable_key(workflow: &Workflow) -> Option<Mismatch> {
    workflow.state.iter().find_map(|(name, variable)| {
        let (key, meant) = setting_among_keywords(&variable.schema)?;
        let cause = format!("unknown key {}; the nearest known key is `{meant}`", quoted(key));
        Some(Mismatch::new(cause).in_key().under(&["state", name, key]))
    })
}

/// A keyword that a variable's schema cannot hold, with the setting that it would be taken for.
/// Any other is allowed, so `merg: append` would otherwise pass in silence.
pub fn setting_among_keywords(schema: &Object) -> Option<(&str, &str)> {
    schema.iter().find_map(|(key, value)| {
        let meant = match value {
            _ if key == "input" || key == "merge" => key,
            Value::Bool(_) => "input",
            Value::String(_) if Merge::deserialize(value).is_ok() => "merge",
            _ => return None,
        };
        let is_near = key.len() < 8 && strsim::levenshtein(&key.to_ascii_lowercase(), meant) <= 2;
        is_near.then_some((key.as_str(), meant))
    })
}
