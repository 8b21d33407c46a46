//! The Python that is the same for every workflow.

use super::needs::{Transport, Uses};
use crate::compile::SENTENCES;

macro_rules! embedded {
    ($name:literal) => {
        (concat!("/runtime/", $name, ".py"), include_str!(concat!("runtime/", $name, ".py")))
    };
}

const ALWAYS: &[(&str, &str)] = &[
    embedded!("__init__"),
    embedded!("agent"),
    embedded!("answer"),
    embedded!("branch"),
    embedded!("chat"),
    embedded!("cli"),
    embedded!("environment"),
    embedded!("fork"),
    embedded!("history"),
    embedded!("journal"),
    embedded!("live"),
    embedded!("model_call"),
    embedded!("model_router"),
    embedded!("node"),
    embedded!("pauses"),
    embedded!("person"),
    embedded!("quirks"),
    embedded!("recording"),
    embedded!("redaction"),
    embedded!("retry_after"),
    embedded!("router"),
    embedded!("run"),
    embedded!("runner"),
    embedded!("schema"),
    embedded!("settings"),
    embedded!("sorting"),
    embedded!("state"),
    embedded!("subgraph"),
    embedded!("terminal"),
    embedded!("text"),
    embedded!("tool_call"),
    embedded!("tool_step"),
    embedded!("values"),
    embedded!("visit"),
    embedded!("world"),
    ("/runtime/sentences.json", SENTENCES),
];

/// Paths inside the package, each with its text.
pub(super) fn files(uses: &Uses) -> Vec<(&'static str, &'static str)> {
    let optional = [
        (uses.has(Transport::Http), embedded!("http_tool")),
        (uses.has_mcp(), embedded!("mcp_tool")),
        (uses.has(Transport::Python), embedded!("python_tool")),
    ];
    let used = optional.into_iter().filter_map(|(is_used, file)| is_used.then_some(file));
    ALWAYS.iter().copied().chain(used).collect()
}
