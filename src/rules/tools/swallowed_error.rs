use foldhash::HashMap;

use crate::{
    analysis::{Facts, NodeIndex, tools_of},
    model::{Kind, Name, Namespace, OnError, Owner},
    rules::{Finding, Fix, Rule, Severity, repair, wording::titles},
};

pub static RULE: Rule = Rule {
    id: "swallowed-error",
    severity: Severity::Warning,
    summary: "A tool that a model uses has `on_error: return_none`.",
    explanation: "The model gets an empty result and no reason. It cannot tell a broken tool from one \
        that found nothing, and tends to make the missing data up.\n\n\
        Use `return_error`, which tells it what happened.",
    bad: r#"loopwright: 1
tools:
  search: { effect: read, python: "library:search", on_error: return_none }
nodes:
  start: { kind: entry }
  assist: { kind: agent, prompt: Find a book., tools: [search] }
edges:
  - { from: start, to: assist }
"#,
    good: r#"loopwright: 1
tools:
  search: { effect: read, python: "library:search", on_error: return_error }
nodes:
  start: { kind: entry }
  assist: { kind: agent, prompt: Find a book., tools: [search] }
edges:
  - { from: start, to: assist }
"#,
    check,
};

fn check(Facts { graph, workflow, .. }: &Facts, findings: &mut Vec<Finding>) {
    let silent = || workflow.tools.iter().filter(|(_, tool)| tool.on_error == OnError::ReturnNone);
    let mut users: HashMap<&Name, Vec<NodeIndex>> =
        silent().map(|(name, _)| (name, Vec::new())).collect();
    for node in graph.indices() {
        for name in tools_of(graph.node(node)) {
            users.entry(name).and_modify(|nodes| nodes.push(node));
        }
    }
    for (name, tool) in silent() {
        let (steps, mut models): (Vec<_>, Vec<_>) =
            users[name].iter().partition(|&&node| graph.kind(node) == Kind::Tool);
        models.dedup();
        if models.is_empty() {
            continue;
        }
        let message = format!(
            "When `{name}` fails, {} would get an empty result and may invent one. Return the error.",
            titles(graph, &models)
        );
        let edit = repair::change_tool(name, tool, |tool| tool.on_error = OnError::ReturnError);
        // A tool step that carries on past the error today would fail instead.
        let fix = Fix { safe: steps.is_empty(), ..Fix::offer("Return the error", edit) };
        let place = Owner::Named(Namespace::Tool, name.clone()).at("on_error");
        findings.push(RULE.finding(message).on(graph, models).at(place).fixed_by([fix]));
    }
}
