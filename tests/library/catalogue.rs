use std::sync::Arc;

use loopwright::{
    format::{self, Catalogue},
    model::{Workflow, sketch},
    rules,
};
use serde_json::{Value, json};

const OPENAPI: &str = include_str!("../fixtures/openapi-catalogue.yaml");
const MCP: &str = include_str!("../fixtures/mcp-catalogue.json");

fn read(text: &str) -> Catalogue {
    Catalogue::read(text.as_bytes()).unwrap()
}

fn add_all(catalogue: &Catalogue, workflow: &Workflow) -> Workflow {
    catalogue.add_to(workflow, 0..catalogue.tools.len()).applied_to(workflow)
}

/// The tools as a file spells them, once they have been seen to raise no error.
fn tools(catalogue: &Catalogue) -> Value {
    let workflow = add_all(catalogue, &sketch("entry -> end"));
    assert_eq!(rules::check(&workflow).findings, []);
    json!(workflow.tools)
}

#[test]
fn openapi_operations_become_tools() {
    let catalogue = read(OPENAPI);
    let tools = tools(&catalogue);
    let id = json!({ "type": "integer", "description": "Its number." });
    let title = json!({ "type": ["string", "null"] });
    let get = json!({
        "description": "Finds a book.",
        "effect": "read",
        "http": {
            "url": "https://eu.example.com/v1/books/{book_id}",
            "headers": { "Authorization": "Bearer ${API_TOKEN}" },
        },
        "parameters": {
            "type": "object",
            "properties": { "book_id": id, "page[size]": { "type": "integer", "exclusiveMinimum": 0 } },
            "required": ["book_id"],
        },
        "returns": {
            "type": "object",
            "required": ["title"],
            "properties": { "title": title, "sequel": {}, "added": { "type": "string", "readOnly": true } },
        },
    });
    assert_eq!(tools["getBook"], get);
    let put = &tools["put_books_book_id"];
    assert_eq!(
        put["http"]["url"],
        "https://eu.example.com/v1/books/{book_id}?shelf={shelf}&key=${API_KEY}"
    );
    assert_eq!(put["parameters"]["required"], json!(["book_id", "shelf", "title", "copies"]));
    assert!(put["parameters"]["properties"].get("added").is_none());
    assert_eq!(tools["delete_books_book_id"]["effect"], "destructive");
    assert!(tools["delete_books_book_id"]["http"].get("headers").is_none());
    for word in ["`upload`", "`getBook.X-Trace`", "`API_TOKEN`", "hold themselves"] {
        assert!(catalogue.notes.concat().contains(word), "{word}");
    }
}

#[test]
fn references_cannot_multiply_a_schema_without_bound() {
    let level = |i: usize| {
        let next = json!({ "$ref": format!("#/levels/{}", i + 1) });
        json!({ "properties": (0..50).map(|key| (key.to_string(), next.clone())).collect::<Value>() })
    };
    let content = json!({ "application/json": { "schema": { "$ref": "#/levels/0" } } });
    let document = json!({
        "openapi": "3.1.0",
        "levels": (0..40).map(level).collect::<Value>(),
        "paths": { "/a": { "get": { "responses": { "200": { "content": content } } } } },
    });
    let file = format::to_json(&add_all(&read(&document.to_string()), &Workflow::default()));
    assert!(file.len() < 1_000_000 && format::read(file.as_bytes()).is_ok());
}

#[test]
fn mcp_effects_follow_the_annotations() {
    let catalogue = read(MCP);
    let server = json!({ "url": "${MCP_SERVER_URL}" });
    let expected = json!({
        "files_read": {
            "description": "Reads.",
            "effect": "read",
            "mcp": { "url": "${MCP_SERVER_URL}", "tool": "files.read" },
            "parameters": { "type": "object", "required": ["path"] },
            "returns": { "type": "object" },
        },
        "append": { "mcp": server },
        "unmarked": { "effect": "destructive", "mcp": server },
    });
    assert_eq!(tools(&catalogue), expected);
    assert!(catalogue.notes.concat().contains("more tools"));
    let reply: Value = serde_json::from_str(MCP).unwrap();
    for part in [&reply["result"], &reply["result"]["tools"]] {
        assert_eq!(read(&part.to_string()).tools, catalogue.tools);
    }
}

#[test]
fn an_mcp_tool_returns_the_value_that_its_server_wraps() {
    let returns = |fields: &str| {
        let list =
            format!("[{{name: t, inputSchema: {{}}, outputSchema: {{properties: {fields}}}}}]");
        json!(read(&list).tools[0].1.returns)
    };
    assert_eq!(returns("{result: {type: string}}"), json!({"type": "string"}));
    assert_eq!(returns("{result: {}, b: {}}"), json!({"properties": {"result": {}, "b": {}}}));
}

#[test]
fn challengish_routes_take_their_defaults() {
    let catalogue = read(include_str!("../fixtures/agentish-catalogue.yml"));
    let parameters = json!({ "type": "object", "properties": { "n": { "type": "integer" } } });
    let expected = json!({
        "scan": { "effect": "read", "http": { "url": "http://lab:8002/mcp/scan" }, "parameters": parameters },
        "scan_2": { "http": { "method": "POST", "url": "http://h:9/s" } },
    });
    assert_eq!(tools(&catalogue), expected);
    assert!(catalogue.notes.concat().contains("`off`"));
}

#[test]
fn a_blank_name_is_never_passed_off_as_a_name() {
    let names = |text: &str| {
        let catalogue = read(text);
        let names: Vec<_> = catalogue.tools.iter().map(|(name, _)| name.to_string()).collect();
        (names, catalogue.notes.concat().contains("with no name"))
    };
    let mcp = "tools: [{name: '', inputSchema: {}}, {name: ' '}, {name: look}]";
    assert_eq!(names(mcp), (vec!["look".to_owned()], true));
    let openapi = "{openapi: 3.1.0, paths: {/books: {get: {operationId: ''}}}}";
    assert_eq!(names(openapi), (vec!["get_books".to_owned()], false));
}

#[test]
fn adding_never_replaces_or_repeats_a_tool() {
    let own = format::read(b"loopwright: 1\nnodes:\ntools: { append: { python: 'a:b' } }").unwrap();
    let catalogue = read(MCP);
    let once = catalogue.add_to(&own, [0, 1]).applied_to(&own);
    assert_eq!(once.tools["append"], own.tools["append"]);
    assert_eq!(json!(once.tools["append_2"].mcp)["tool"], "append");
    assert_eq!(catalogue.add_to(&once, [0]).applied_to(&once), once);
}

#[test]
fn other_files_are_refused_with_their_cause() {
    let cause = |text: &str| Catalogue::read(text.as_bytes()).unwrap_err().cause;
    assert!(cause("swagger: '2.0'").contains("Swagger 2"));
    assert!(cause("tools: {}").contains("no MCP"));
    assert!(format::open(MCP.as_bytes()).unwrap_err().is_catalogue());
}

#[test]
fn each_service_gets_environment_variables_of_its_own() {
    let import = |workflow: Workflow, text: &str| add_all(&read(text).beside(&workflow), &workflow);
    let elsewhere = OPENAPI.replace("example.com", "courier.example");
    let other_server = json!([{ "name": "other", "inputSchema": {} }]).to_string();
    let texts = [OPENAPI, &elsewhere, MCP, &other_server];
    let workflow = texts.into_iter().fold(sketch("entry -> end"), import);
    let variables = |tool: &str| Vec::from_iter(workflow.tools[tool].variables());
    assert_eq!([variables("getBook"), variables("getBook_2")], [["API_TOKEN"], ["API_TOKEN_2"]]);
    assert_eq!(variables("other"), ["MCP_SERVER_URL_2"]);
    assert!(read(&elsewhere).beside(&workflow).notes.concat().contains("`API_TOKEN_2`"));
    for text in texts {
        let again = read(text).beside(&workflow);
        assert!(again.tools.iter().all(|(_, tool)| workflow.tools.values().any(|it| it == tool)));
    }
    let beside_ping = |name: &str| json!([{ "name": "ping", "inputSchema": {} }, { "name": name }]);
    let both = ["bill", "mail"].map(|it| beside_ping(it).to_string());
    let both = both.iter().map(|it| &**it).fold(sketch("entry -> end"), import);
    assert_eq!(Vec::from_iter(both.tools["mail"].variables()), ["MCP_SERVER_URL_2"]);
    let mut reworded = workflow;
    let tool = Arc::make_mut(reworded.tools.rows_mut().get_mut("append").unwrap());
    tool.description = "In the designer's own words.".into();
    assert_eq!(read(MCP).beside(&reworded), read(MCP));
}

#[test]
fn a_field_is_required_only_on_the_side_of_a_call_that_has_it() {
    let user = json!({
        "required": ["id", "password"],
        "properties": { "id": { "readOnly": true }, "password": { "writeOnly": true } },
    });
    let message = json!({ "content": { "application/json": { "schema": { "properties": { "user": user } } } } });
    let put =
        json!({ "operationId": "save", "requestBody": message, "responses": { "200": message } });
    let tools =
        tools(&read(&json!({ "openapi": "3.0.0", "paths": { "/": { "put": put } } }).to_string()));
    let required = |side: &str| &tools["save"][side]["properties"]["user"]["required"];
    assert_eq!(
        [required("parameters"), required("returns")],
        [&json!(["password"]), &json!(["id"])]
    );
}
