//! `settings.py`: the models, the tools and the run's limits.

use serde_json::json;

use super::{
    needs::{Transport, Uses},
    python::{Py, import, those},
};
use crate::{
    compile::Checked,
    model::{Model, Name, Table, Tool},
};

pub(super) fn module(checked: &Checked, uses: &Uses) -> String {
    let workflow = checked.workflow();
    let limits = Py::call("Limits")
        .optional("max_model_calls", workflow.limits.max_model_calls.map(|it| Py::code(it.0)))
        .optional("max_seconds", workflow.limits.max_seconds.map(|it| Py::code(it.0)));
    let whole = Py::call("Workflow")
        .arg(Py::text(&workflow.name))
        .kwarg("variables", Py::code("VARIABLES"))
        .kwarg("models", Py::code("MODELS"))
        .kwarg("tools", Py::code("TOOLS"))
        .kwarg("limits", limits);
    let mcp = [
        ("McpCommand", uses.has(Transport::McpCommand)),
        ("McpHttp", uses.has(Transport::McpHttp)),
    ];
    let imports = [
        import(".runtime", ["Limits", "Model", "Tool", "Workflow"]),
        import(".runtime.http_tool", those(&[("Http", uses.has(Transport::Http))])),
        import(".runtime.mcp_tool", those(&mcp)),
        import(".runtime.python_tool", those(&[("Python", uses.has(Transport::Python))])),
        import(".state", ["VARIABLES"]),
    ];
    let models = Py::dict(uses.models.iter().map(|(name, it)| (&***name, model(it))));
    let tools = Py::list(uses.tools.iter().map(|(name, it)| tool(name, it)));
    [
        "\"\"\"The models, the tools, and the limits on a whole run.\"\"\"\n".into(),
        imports.concat(),
        models.statement(0, "MODELS: dict[str, Model] = "),
        tools.statement(0, "TOOLS: list[Tool] = "),
        whole.statement(0, "WORKFLOW = "),
    ]
    .join("\n")
}

fn model(model: &Model) -> Py {
    Py::call("Model")
        .optional("provider", Py::text(&model.provider))
        .optional("name", Py::text(&model.name))
        .optional("temperature", model.temperature.map(|it| Py::code(it.0)))
        .kwarg("timeout_seconds", Py::code(model.timeout_seconds.0))
        .kwarg("retries", Py::code(model.retries.count()))
        .kwarg("context_tokens", Py::code(model.context_tokens.count()))
        .optional("max_output_tokens", model.max_output_tokens.map(|it| Py::code(it.count())))
}

fn tool(name: &Name, tool: &Tool) -> Py {
    let mut call = Py::call("Tool")
        .arg(Py::text(name))
        .optional("description", Py::text(&tool.description))
        .kwarg("via", transport(tool))
        .kwarg("effect", Py::json(&json!(tool.effect)))
        .optional("parameters", Py::object(&tool.parameters))
        .optional("returns", Py::object(&tool.returns))
        .optional("needs_approval", Py::flag(tool.asks_approval()))
        .kwarg("timeout_seconds", Py::code(tool.timeout_seconds.0))
        .kwarg("retries", Py::code(tool.retry_limit()));
    if tool.retry_limit() > 0 {
        call = call
            .kwarg("retry_delay_seconds", Py::code(tool.retry_delay_seconds.0))
            .kwarg("backoff", Py::flag(tool.backoff.0))
            .optional("retry_with", Py::list(tool.retry_with.iter().map(Py::object)));
    }
    call.optional("fallback", tool.fallback.as_deref().map(Py::text))
        .kwarg("on_error", Py::json(&json!(tool.on_error)))
        .kwarg("max_result_chars", Py::code(tool.max_result_chars.count()))
}

fn transport(tool: &Tool) -> Py {
    let table =
        |table: &Table<String>| Py::dict(table.iter().map(|(key, it)| (&**key, Py::text(it))));
    if let Some(http) = &tool.http {
        Py::call("Http")
            .arg(Py::json(&json!(http.method)))
            .arg(Py::text(&http.url))
            .optional("headers", table(&http.headers))
    } else if let Some(mcp) = &tool.mcp {
        let server = if Transport::of(tool) == Transport::McpHttp {
            Py::call("McpHttp").arg(Py::text(&mcp.url)).optional("headers", table(&mcp.headers))
        } else {
            Py::call("McpCommand")
                .arg(Py::text(&mcp.command))
                .optional("args", Py::texts(&mcp.args))
                .optional("env", table(&mcp.env))
        };
        server.optional("tool", Py::text(&mcp.tool))
    } else {
        Py::call("Python").arg(Py::text(tool.python.as_deref().unwrap_or_default()))
    }
}
