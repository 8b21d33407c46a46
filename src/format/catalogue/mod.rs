//! Tools described by other programs, for the designer to pick from.

mod challengish;
mod environment;
mod inline;
mod mcp;
mod openapi;
mod security;

use std::sync::Arc;

use super::{
    MAX_FILE_BYTES, Notes, ReadError, decode,
    limits::Excess,
    names::Names,
    tree::{Document, Tree},
};
use crate::{
    edit::Edit,
    model::{Name, Tool, Workflow, fresh_name},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Catalogue {
    /// What kind of file it was, as people say it.
    pub source: String,
    pub tools: Vec<(Name, Arc<Tool>)>,
    /// What was guessed or left out, a sentence each.
    pub notes: Vec<String>,
}

type Reader = fn(&Document, &mut Shelf) -> Result<(), ReadError>;

fn recognise(root: &Tree) -> Option<(&'static str, Reader)> {
    if root.get("openapi").or(root.get("swagger")).is_some() {
        Some(("OpenAPI document", openapi::read))
    } else if root.get("mcp_servers").is_some() {
        Some(("Agentish catalogue", challengish::read))
    } else {
        mcp::path_to_tools(root).map(|_| ("MCP tool list", mcp::read as Reader))
    }
}

pub(super) fn is_catalogue(root: &Tree) -> bool {
    recognise(root).is_some()
}

impl Catalogue {
    /// Reads an MCP `tools/list` reply, an OpenAPI 3 document or a `challengish.yml`.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        let text = decode(bytes)?;
        let document = Document::parse(&text)?;
        let (source, read) = recognise(&document.root).ok_or_else(|| {
            ReadError::new(
                "this is no MCP `tools/list` reply, OpenAPI 3 document or `challengish.yml`",
            )
        })?;
        let mut shelf = Shelf::default();
        read(&document, &mut shelf)?;
        Ok(Self {
            source: source.to_owned(),
            tools: shelf.tools,
            notes: shelf.notes.into_sentences(),
        })
    }

    /// The indices of the tools whose name or description holds the text, in any case.
    pub fn matching(&self, text: &str) -> Vec<usize> {
        let text = text.trim().to_lowercase();
        let matches = |&index: &usize| {
            let (name, tool) = &self.tools[index];
            [name, &*tool.description].iter().any(|words| words.to_lowercase().contains(&text))
        };
        (0..self.tools.len()).filter(matches).collect()
    }

    /// Adds the tools at these indices. One whose name means another tool there gets a number.
    pub fn add_to(&self, workflow: &Workflow, chosen: impl IntoIterator<Item = usize>) -> Edit {
        let mut names = Names::besides(workflow.tools.keys().cloned());
        let chosen = chosen.into_iter().filter_map(|index| self.tools.get(index));
        let absent = chosen.filter(|(name, tool)| workflow.tools.get(name) != Some(tool));
        let put = |(name, tool): &(Name, Arc<Tool>)| {
            let free = names.claim(name.clone());
            Edit::PutTool(free.clone(), Arc::new(renamed(Tool::clone(tool), name, &free)))
        };
        Edit::All(absent.map(put).collect())
    }
}

/// An MCP server still knows the tool by its old name.
fn renamed(mut tool: Tool, old: &str, new: &str) -> Tool {
    if let Some(mcp) = tool.mcp.as_mut().filter(|mcp| mcp.tool.is_empty() && old != new) {
        mcp.tool = old.to_owned();
    }
    tool
}

/// The tools read so far.
#[derive(Default)]
struct Shelf {
    tools: Vec<(Name, Arc<Tool>)>,
    notes: Notes,
    names: Names,
    bytes: usize,
}

impl Shelf {
    /// Gives the tool a name that model providers accept. Tools repeat what their file says once,
    /// such as an address, so together they are held to a file's size.
    fn put(&mut self, given: &str, tool: Tool) -> Result<(), ReadError> {
        if given.trim().is_empty() {
            self.notes.say("A tool with no name cannot be called, so it was left out");
            return Ok(());
        }
        self.bytes += serde_json::json!(tool).to_string().len();
        if self.bytes > MAX_FILE_BYTES {
            return Err(Excess::Expansion.into());
        }
        let stem = if Tool::is_accepted_name(given) {
            given.into()
        } else {
            fresh_name(given, "tool", |_| false)
        };
        let name = self.names.claim(stem);
        let tool = renamed(tool, given, &name);
        self.tools.push((name, Arc::new(tool)));
        Ok(())
    }
}
