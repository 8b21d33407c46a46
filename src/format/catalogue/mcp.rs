//! The reply to MCP's `tools/list`: the whole message, its result, or just the list.

use serde::Deserialize;

use super::Shelf;
use crate::{
    format::{
        ReadError,
        tree::{Document, Tree},
    },
    model::{Effect, Mcp, Object, Tool},
    types,
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    name: String,
    #[serde(default)]
    description: String,
    #[serde(default)]
    input_schema: Object,
    #[serde(default)]
    output_schema: Object,
    #[serde(default)]
    annotations: Hints,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Hints {
    read_only_hint: Option<bool>,
    destructive_hint: Option<bool>,
}

pub fn path_to_tools(root: &Tree) -> Option<&'static [&'static str]> {
    let is_list = |tools: &Tree| tools.items().iter().any(|tool| tool.get("inputSchema").is_some());
    [&["result", "tools"][..], &["tools"], &[]]
        .into_iter()
        .find(|path| root.at(path).is_some_and(is_list))
}

pub fn read(document: &Document, shelf: &mut Shelf) -> Result<(), ReadError> {
    let root = &document.root;
    shelf.notes.say("The list does not name its server, so the address comes from `MCP_SERVER_URL` in the environment");
    if root.get("result").unwrap_or(root).get("nextCursor").and_then(Tree::text).is_some() {
        shelf.notes.say("The server has more tools than this page of its list");
    }
    for listed in document.read_at::<Vec<Listed>>(path_to_tools(root).unwrap_or_default())? {
        let effect = match (listed.annotations.read_only_hint, listed.annotations.destructive_hint)
        {
            (Some(true), _) => Effect::Read,
            (_, Some(false)) => Effect::Write,
            (_, Some(true)) => Effect::Destructive,
            (_, None) => {
                let sentence = "Marked destructive, which MCP assumes of a tool that does not say";
                shelf.notes.about(sentence, format!("`{}`", listed.name));
                Effect::Destructive
            }
        };
        let tool = Tool {
            description: listed.description,
            effect,
            mcp: Some(Mcp { url: "${MCP_SERVER_URL}".into(), ..Mcp::default() }),
            parameters: listed.input_schema,
            returns: unwrapped(listed.output_schema),
            ..Tool::default()
        };
        shelf.put(&listed.name, tool)?;
    }
    Ok(())
}

/// Servers wrap a value that is no record as `result`, and a run takes it out again.
fn unwrapped(schema: Object) -> Object {
    match Vec::from_iter(types::properties(&schema))[..] {
        [("result", value)]
            if !schema.contains_key("$defs") && !value.contains_key("properties") =>
        {
            value.clone()
        }
        _ => schema,
    }
}
