use crate::{
    analysis::{Facts, NodeIndex, tools_of},
    model::{Kind, OnError, Tool},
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
    let is_silent = |tool: &Tool| tool.on_error == OnError::ReturnNone;
    if !workflow.tools.values().any(|tool| is_silent(tool)) {
        return;
    }
    let mut users: Vec<Vec<NodeIndex>> = vec![Vec::new(); workflow.tools.len()];
    for node in graph.indices() {
        for tool in
            tools_of(graph.node(node)).iter().filter_map(|it| workflow.tools.get_index_of(it))
        {
            users[tool].push(node);
        }
    }
    for ((name, tool), mut models) in workflow.tools.iter().zip(users) {
        let is_step = |node: &NodeIndex| graph.kind(*node) == Kind::Tool;
        let has_steps = models.iter().any(is_step);
        models.retain(|node| !is_step(node));
        models.dedup();
        if models.is_empty() || !is_silent(tool) {
            continue;
        }
        let message = format!(
            "When `{name}` fails, {} would get an empty result and may invent one. Return the error.",
            titles(graph, &models)
        );
        let edit = repair::change_tool(name, tool, |tool| tool.on_error = OnError::ReturnError);
        // A tool step that carries on past the error today would fail instead.
        let fix = Fix { safe: !has_steps, ..Fix::offer("Return the error", edit) };
        findings.push(
            RULE.finding(message).on(graph, models).at_tool(name, "on_error").fixed_by([fix]),
        );
    }
}
