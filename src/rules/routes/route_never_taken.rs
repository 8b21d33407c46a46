use crate::{
    analysis::{Facts, Never},
    edit::Edit,
    model::Owner,
    rules::{Finding, Fix, Rule, Severity, wording::ends},
};

pub static RULE: Rule = Rule {
    id: "route-never-taken",
    severity: Severity::Warning,
    summary: "Earlier routes cover a route, or no value can meet its conditions.",
    explanation: "Routes are tried in order, so one whose conditions imply those of earlier routes never \
        gets its turn, unless those have caps. Nor does one that asks for a value which the \
        variable's type rules out, such as a misspelt choice.\n\n\
        Put the narrower route first, correct its conditions, or delete it.",
    bad: "\
loopwright: 1
state:
  score: { type: number, input: true }
nodes:
  start: { kind: entry }
  grade: { kind: router, decided_by: rules }
  passed: { kind: end }
  honours: { kind: end }
  failed: { kind: end, status: failed }
edges:
  - { from: start, to: grade }
  - { from: grade, to: passed, when: [{ variable: score, is: greater, value: 5 }] }
  - { from: grade, to: honours, when: [{ variable: score, is: greater, value: 8 }] }
  - { from: grade, to: failed }
",
    good: "\
loopwright: 1
state:
  score: { type: number, input: true }
nodes:
  start: { kind: entry }
  grade: { kind: router, decided_by: rules }
  passed: { kind: end }
  honours: { kind: end }
  failed: { kind: end, status: failed }
edges:
  - { from: start, to: grade }
  - { from: grade, to: honours, when: [{ variable: score, is: greater, value: 8 }] }
  - { from: grade, to: passed, when: [{ variable: score, is: greater, value: 5 }] }
  - { from: grade, to: failed }
",
    check,
};

fn check(Facts { graph, coverage, .. }: &Facts, findings: &mut Vec<Finding>) {
    for &(route, never) in coverage.iter().flat_map(|coverage| &coverage.never_taken) {
        let (cause, advice) = match never {
            Never::Impossible => {
                ("no value that the types allow meets its conditions", "Correct them")
            }
            Never::Covered if graph.workflow.edges[route.edge].when.is_empty() => {
                ("an earlier route has no conditions either", "Give it a condition, move it up")
            }
            Never::Covered => ("earlier routes take everything that it would", "Move it up"),
        };
        let message = format!(
            "The route {} is never taken: {cause}. {advice}, or delete it.",
            ends(graph, route)
        );
        let fix = Fix::offer("Delete the route", Edit::RemoveEdges(vec![route.edge]));
        let finding = RULE.finding(message).on(graph, [route.from]);
        findings.push(finding.at(Owner::Edge(route.edge).at("when")).fixed_by([fix]));
    }
}
