//! Agentish's `challengish.yml`: servers, each with its HTTP routes.

use serde::Deserialize;

use super::Shelf;
use crate::{
    format::{ReadError, agentish::tools::Definition, tree::Document},
    model::{Flag, Whole},
};

#[derive(Deserialize)]
struct Server<Route> {
    name: String,
    internal_host: Option<String>,
    #[serde(default)]
    port: Whole<8002>,
    #[serde(default)]
    enabled: Flag<true>,
    routes: Option<Vec<Route>>,
}

#[derive(Deserialize)]
struct Address {
    function: String,
    endpoint: Option<String>,
    method: Option<String>,
}

pub fn read(document: &Document, shelf: &mut Shelf) -> Result<(), ReadError> {
    // Each route is read twice, because serde's `flatten` would lose the places of errors.
    let servers: Vec<Server<Address>> = document.read_at(&["mcp_servers"])?;
    let definitions: Vec<Server<Definition>> = document.read_at(&["mcp_servers"])?;
    for (server, definitions) in servers.into_iter().zip(definitions) {
        if !server.enabled.0 {
            shelf
                .notes
                .about("Left out, as the server is not enabled", format!("`{}`", server.name));
            continue;
        }
        let host = server.internal_host.unwrap_or(server.name);
        let routes =
            server.routes.into_iter().flatten().zip(definitions.routes.into_iter().flatten());
        for (Address { function, endpoint, method }, mut definition) in routes {
            let endpoint = endpoint.unwrap_or_else(|| format!("/mcp/{function}"));
            definition.mcp_server = format!("http://{host}:{}", server.port.0);
            definition.mcp_method = format!("{} {endpoint}", method.as_deref().unwrap_or("GET"));
            let tool = definition.tool(&function, &mut shelf.notes);
            shelf.put(&function, tool)?;
        }
    }
    Ok(())
}
