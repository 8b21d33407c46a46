//! Agentish's tools. What it calls MCP is plain HTTP.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::{
    file::{Drawing, Field},
    python_type,
};
use crate::{
    format::Notes,
    model::{Http, Method, Object, Table, Tool, fresh_name},
    types,
};

/// A tool in a workflow, or a route in a catalogue.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definition {
    #[serde(rename = "type")]
    kind: String,
    description: String,
    arguments: Vec<Field>,
    /// Each field's type.
    return_schema: Object,
    pub mcp_server: String,
    /// `GET /path`
    pub mcp_method: String,
}

pub fn all(drawing: &Drawing, notes: &mut Notes) -> Table<Arc<Tool>> {
    let selected = drawing.nodes.iter().flat_map(|block| &block.config.selected_tools);
    for name in selected.filter(|name| !drawing.tools.contains_key(*name)) {
        notes.about(
            "Used but not defined in the file, so add them from a catalogue",
            format!("`{name}`"),
        );
    }
    drawing.tools.iter().map(|(name, it)| (name.clone(), Arc::new(it.tool(name, notes)))).collect()
}

impl Definition {
    pub fn tool(&self, name: &str, notes: &mut Notes) -> Tool {
        let mut tool = Tool {
            description: self.description.clone(),
            parameters: self.parameters(name, notes),
            returns: self.returns(name, notes),
            ..Tool::default()
        };
        if self.kind == "custom" {
            tool.python = Some(format!("tools:{}", fresh_name(name, "tool", |_| false)));
            notes.about(
                "Python source left out, so write it in the exported project",
                format!("`{name}`"),
            );
        } else if let Some(http) = self.http() {
            tool.effect = http.method.usual_effect();
            tool.http = Some(http);
            notes.say("Each tool's effect is taken from its HTTP method: GET reads, DELETE destroys, the rest write");
        } else {
            let address = format!("`{name}` ({} {})", self.mcp_server, self.mcp_method);
            notes.about("Addresses left out, as they are no HTTP method and path", address);
        }
        tool
    }

    fn http(&self) -> Option<Http> {
        let (method, path) = self.mcp_method.trim().split_once(' ')?;
        let (server, path) =
            (self.mcp_server.trim_end_matches('/'), path.trim().trim_start_matches('/'));
        Some(Http {
            method: Method::named(method)?,
            url: format!("{server}/{path}"),
            ..Http::default()
        })
    }

    fn parameters(&self, tool: &str, notes: &mut Notes) -> Object {
        types::record(self.arguments.iter().map(
            |Field { name, python_type, description, required }| {
                let mut schema = python_type::schema(python_type, &format!("{tool}.{name}"), notes);
                if !description.is_empty() {
                    schema.insert("description".into(), description.as_str().into());
                }
                (name.clone(), schema.into(), *required)
            },
        ))
    }

    fn returns(&self, tool: &str, notes: &mut Notes) -> Object {
        types::record(self.return_schema.iter().map(|(name, kind)| {
            let text = kind.as_str().map_or_else(|| kind.to_string(), str::to_owned);
            let schema = python_type::schema(&text, &format!("{tool}.{name}"), notes);
            (name.clone(), Value::from(schema), false)
        }))
    }
}
