use crate::{
    analysis::Facts,
    model::{Kind, Owner},
    rules::{Finding, Fix, Rule, Severity, repair, wording::title},
};

pub static RULE: Rule = Rule {
    id: "no-end",
    severity: Severity::Error,
    summary: "Nothing in the workflow ends a run.",
    explanation: "A run ends at an end node, or after an agent, tool step or join that has no next step. This \
        workflow has neither, so no run could finish with an answer.\n\n\
        Add an end and lead a route to it.",
    bad: "\
loopwright: 1
nodes:
  start: { kind: entry }
  ask: { kind: router, decided_by: person, prompt: Another joke? }
  joke: { kind: agent, prompt: Tell a joke. }
edges:
  - { from: start, to: ask }
  - { from: ask, to: joke, description: One more., max_times: 3 }
  - { from: joke, to: ask }
",
    good: "\
loopwright: 1
nodes:
  start: { kind: entry }
  ask: { kind: router, decided_by: person, prompt: Another joke? }
  joke: { kind: agent, prompt: Tell a joke. }
  done: { kind: end }
edges:
  - { from: start, to: ask }
  - { from: ask, to: joke, description: One more., max_times: 3 }
  - { from: joke, to: ask }
  - { from: ask, to: done, description: Enough. }
",
    check,
};

fn check(facts: &Facts, findings: &mut Vec<Finding>) {
    let Facts { graph, reach, .. } = facts;
    if graph.indices().any(|node| !reach.is_trapped(node)) {
        return;
    }
    let last_router = reach.order.iter().rfind(|&&node| graph.kind(node) == Kind::Router);
    let source = last_router.or(reach.entries.first().filter(|_| !reach.is_known));
    let label = match source {
        Some(&source) => format!("Add an end after {}", title(graph, source)),
        None => "Add an end".to_owned(),
    };
    let fix = Fix::offer(
        label,
        repair::add_end(facts, source.map(|&source| graph.id(source)), Default::default()),
    );
    let finding =
        RULE.finding("Nothing ends the run, so it could never give an answer. Add an end.");
    findings.push(finding.at(Owner::Workflow.at("nodes")).fixed_by([fix]));
}
