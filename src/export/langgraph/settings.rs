//! `settings.py`: the models, the tools and the run's limits.

use super::{
    needs::{Transport, Uses},
    providers,
    python::{Group, Py, import, those},
};
use crate::{
    compile::Checked,
    model::{Model, Name, Table, Tool, Whole},
};

const HEADING: &str = "\"\"\"The models, the tools, and the limits on a whole run.\"\"\"\n\n";

pub(super) fn module(checked: &Checked, uses: &Uses) -> String {
    let workflow = checked.workflow();
    let mcp = [
        ("McpCommand", uses.has(Transport::McpCommand)),
        ("McpHttp", uses.has(Transport::McpHttp)),
    ];
    let mut source = String::from(HEADING);
    source += &import(".runtime", &["Limits", "Model", "Tool", "Workflow"]);
    source += &import(".runtime.http_tool", &those(&[("Http", uses.has(Transport::Http))]));
    source += &import(".runtime.mcp_tool", &those(&mcp));
    source += &import(".runtime.python_tool", &those(&[("Python", uses.has(Transport::Python))]));
    source += &import(".state", &["VARIABLES"]);

    let (mut models, mut tools) = (Group::dict(), Group::list());
    uses.models.iter().for_each(|(name, it)| _ = models.entry(name, model(it)));
    uses.tools.iter().for_each(|(name, it)| _ = tools.arg(tool(name, it)));
    let limits = Group::call("Limits")
        .count("max_model_calls", workflow.limits.max_model_calls.map(Whole::count))
        .number("max_seconds", workflow.limits.max_seconds.map(|it| it.0))
        .end();
    let mut whole = Group::call("Workflow");
    whole
        .arg(Py::text(&workflow.name))
        .code("variables", "VARIABLES")
        .code("models", "MODELS")
        .code("tools", "TOOLS")
        .kwarg("limits", limits);
    for (lead, value) in [
        ("MODELS: dict[str, Model] = ", &mut models),
        ("TOOLS: list[Tool] = ", &mut tools),
        ("WORKFLOW = ", &mut whole),
    ] {
        source.push('\n');
        value.write(&mut source, 0, lead);
    }
    source
}

fn model(model: &Model) -> Py {
    let (provider, name) = providers::spelt_out(model);
    Group::call("Model")
        .text("provider", &provider)
        .text("name", name)
        .number("temperature", model.temperature.map(|it| it.0))
        .number("timeout_seconds", Some(model.timeout_seconds.0))
        .count("retries", Some(model.retries.count()))
        .count("context_tokens", Some(model.context_tokens.count()))
        .count("max_output_tokens", model.max_output_tokens.map(Whole::count))
        .optional("is_priced", Py::flag(model.dearest_call().is_some()))
        .end()
}

fn tool(name: &Name, tool: &Tool) -> Py {
    let mut call = Group::call("Tool");
    call.arg(Py::text(name))
        .text("description", &tool.description)
        .kwarg("via", transport(tool))
        .kwarg("effect", Py::setting(&tool.effect))
        .optional("parameters", Py::object(&tool.parameters))
        .optional("returns", Py::object(&tool.returns))
        .optional("needs_approval", Py::flag(tool.asks_approval()))
        .number("timeout_seconds", Some(tool.timeout_seconds.0))
        .count("retries", Some(tool.retry_limit()));
    if tool.retry_limit() > 0 {
        let mut overlays = Group::list();
        tool.retry_with.iter().for_each(|overlay| _ = overlays.arg(Py::object(overlay)));
        call.number("retry_delay_seconds", Some(tool.retry_delay_seconds.0))
            .kwarg("backoff", Py::flag(tool.backoff.0))
            .optional("retry_with", overlays.end());
    }
    call.text("fallback", tool.fallback.as_deref().unwrap_or_default())
        .kwarg("on_error", Py::setting(&tool.on_error))
        .count("max_result_chars", Some(tool.max_result_chars.count()))
        .end()
}

fn transport(tool: &Tool) -> Py {
    match (&tool.http, &tool.mcp) {
        (Some(http), _) => Group::call("Http")
            .arg(Py::setting(&http.method))
            .arg(Py::text(&http.url))
            .optional("headers", table(&http.headers))
            .end(),
        (_, Some(mcp)) if Transport::of(tool) == Transport::McpHttp => Group::call("McpHttp")
            .arg(Py::text(&mcp.url))
            .optional("headers", table(&mcp.headers))
            .text("tool", &mcp.tool)
            .end(),
        (_, Some(mcp)) => Group::call("McpCommand")
            .arg(Py::text(&mcp.command))
            .optional("args", Py::setting(&mcp.args))
            .optional("env", table(&mcp.env))
            .text("tool", &mcp.tool)
            .end(),
        (None, None) => {
            Group::call("Python").arg(Py::text(tool.python.as_deref().unwrap_or_default())).end()
        }
    }
}

fn table(table: &Table<String>) -> Py {
    let mut dict = Group::dict();
    table.iter().for_each(|(key, text)| _ = dict.entry(key, Py::text(text)));
    dict.end()
}
