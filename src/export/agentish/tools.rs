//! Tools for Agentish, which can only GET or POST to a fixed address.

use foldhash::HashSet;
use serde_json::{Value, json};

use super::{leave_behind, note_loosening};
use crate::{
    format::{Notes, agentish::python_type},
    model::{Http, Method, Object, Tool, Workflow},
    types,
};

pub fn all(workflow: &Workflow, notes: &mut Notes) -> Object {
    let mut tools = Object::new();
    for (name, tool) in workflow.tools.iter() {
        let owner = format!("`{name}`");
        if tool.asks_approval() {
            notes.about("Tools that will run without a person's approval", &owner);
        }
        match tool.http.as_ref().and_then(|http| definition(name, tool, http, notes)) {
            Some(definition) => drop(tools.insert(name.to_string(), definition)),
            None => notes.about(
                "Tools left undefined, as Agentish can only GET or POST to a fixed address",
                owner,
            ),
        }
    }
    if !tools.is_empty() {
        notes.say(
            "Loopwright's timeouts, retries and checks of tool replies do not apply in Agentish",
        );
    }
    tools
}

fn definition(name: &str, tool: &Tool, http: &Http, notes: &mut Notes) -> Option<Value> {
    let method = json!(http.method);
    let (scheme, rest) = http.url.split_once("://").filter(|_| !http.url.contains('{'))?;
    let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
    if !matches!(http.method, Method::Get | Method::Post) {
        return None;
    }
    let owner = format!("`{name}`");
    leave_behind(
        &json!(tool),
        &["description", "effect", "http", "parameters", "returns"],
        &owner,
        notes,
    );
    leave_behind(&json!(http), &["method", "url"], &owner, notes);
    for (field, schema) in
        types::properties(&tool.parameters).chain(types::properties(&tool.returns))
    {
        note_loosening(schema, &format!("`{name}.{field}`"), notes);
    }
    let required: HashSet<&str> = types::required(&tool.parameters).collect();
    let argument = |(field, schema): (&str, &Object)| {
        json!({
            "name": field,
            "type": python_type::write(schema),
            "required": required.contains(field),
            "description": schema.get("description").unwrap_or(&json!("")),
        })
    };
    let returned =
        types::properties(&tool.returns).map(|(field, it)| (field, python_type::write(it)));
    Some(json!({
        "name": name,
        "type": "mcp",
        "description": tool.description,
        "arguments": types::properties(&tool.parameters).map(argument).collect::<Value>(),
        "mcp_server": format!("{scheme}://{host}"),
        "mcp_method": format!("{} /{path}", method.as_str()?),
        "metadata": { "endpoint": format!("/{path}"), "method": method, "server_name": host },
        "return_schema": returned.collect::<Value>(),
    }))
}
