use crate::{
    analysis::Facts,
    rules::{Finding, Rule, Severity, wording::title},
};

pub static RULE: Rule = Rule {
    id: "empty-prompt",
    severity: Severity::Warning,
    summary: "An agent, worker or model router has no instructions.",
    explanation: "A model knows only what its prompts tell it. With no system prompt and no prompt it \
        has to guess its job, and the call is paid for all the same.\n\n\
        Say what it is for and what a good answer looks like.",
    bad: "\
loopwright: 1
nodes:
  start: { kind: entry }
  write: { kind: agent }
edges:
  - { from: start, to: write }
",
    good: "\
loopwright: 1
nodes:
  start: { kind: entry }
  write: { kind: agent, prompt: Write a poem about rain. }
edges:
  - { from: start, to: write }
",
    check,
};

fn check(Facts { graph, .. }: &Facts, findings: &mut Vec<Finding>) {
    let is_blank = |text: &str| text.trim_start().is_empty();
    for index in graph.indices() {
        let node = graph.node(index);
        if node.calls_a_model() && is_blank(&node.system_prompt) && is_blank(&node.prompt) {
            let message = format!(
                "{} has no instructions, so its model has to guess its job. Write a prompt.",
                title(graph, index)
            );
            findings.push(RULE.finding(message).at_setting(graph, index, "system_prompt"));
        }
    }
}
