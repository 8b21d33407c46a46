use crate::{
    analysis::Facts,
    model::Effect,
    rules::{Finding, Fix, Rule, Severity, repair},
};

pub static RULE: Rule = Rule {
    id: "destructive-without-approval",
    severity: Severity::Warning,
    summary: "Approval is switched off on a destructive tool.",
    explanation: "A model can be wrong, or be misled by what it reads, and a destructive call cannot be \
        taken back. By default a person approves each one.\n\n\
        Switch approval on. If the tool's effects can be undone, set its `effect` to `write`.",
    bad: r#"loopwright: 1
tools:
  erase: { effect: destructive, python: "files:erase", needs_approval: false }
nodes:
  start: { kind: entry }
  assist: { kind: agent, prompt: Tidy the folder., tools: [erase] }
edges:
  - { from: start, to: assist }
"#,
    good: r#"loopwright: 1
tools:
  erase: { effect: destructive, python: "files:erase" }
nodes:
  start: { kind: entry }
  assist: { kind: agent, prompt: Tidy the folder., tools: [erase] }
edges:
  - { from: start, to: assist }
"#,
    check,
};

fn check(Facts { workflow, .. }: &Facts, findings: &mut Vec<Finding>) {
    let destructive = workflow.tools.iter().filter(|(_, tool)| tool.effect == Effect::Destructive);
    for (name, tool) in destructive.filter(|(_, tool)| !tool.asks_approval()) {
        let message = format!(
            "`{name}` is destructive, yet would run with nobody's approval. Switch approval on."
        );
        let approve = repair::change_tool(name, tool, |tool| tool.needs_approval = None);
        findings.push(
            RULE.finding(message)
                .at_tool(name, "needs_approval")
                .fixed_by([Fix::safe("Switch approval on", approve)]),
        );
    }
}
