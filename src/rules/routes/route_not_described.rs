use crate::{
    analysis::{Facts, Link},
    model::{DecidedBy, Kind, Owner},
    rules::{
        Finding, Rule, Severity,
        wording::{agree, list, title},
    },
};

pub static RULE: Rule = Rule {
    id: "route-not-described",
    severity: Severity::Warning,
    summary: "A route that a model or a person chooses has no description.",
    explanation: "Whoever decides is shown each route's name and description. With no description they \
        have to guess from the name when the route is meant to be taken.\n\n\
        Say in a sentence when to take it.",
    bad: "\
loopwright: 1
nodes:
  start: { kind: entry }
  approve: { kind: router, decided_by: person, prompt: Publish it? }
  published: { kind: end }
  dropped: { kind: end, status: failed }
edges:
  - { from: start, to: approve }
  - { from: approve, to: published, description: It is ready. }
  - { from: approve, to: dropped }
",
    good: "\
loopwright: 1
nodes:
  start: { kind: entry }
  approve: { kind: router, decided_by: person, prompt: Publish it? }
  published: { kind: end }
  dropped: { kind: end, status: failed }
edges:
  - { from: start, to: approve }
  - { from: approve, to: published, description: It is ready. }
  - { from: approve, to: dropped, description: It is beyond repair. }
",
    check,
};

fn check(Facts { graph, workflow, .. }: &Facts, findings: &mut Vec<Finding>) {
    for router in graph.of_kind(Kind::Router) {
        let decider = match graph.node(router).decided_by {
            DecidedBy::Model => "the model",
            DecidedBy::Person => "the person",
            DecidedBy::Rules => continue,
        };
        let is_bare = |route: &Link| workflow.edges[route.edge].description.trim().is_empty();
        let routes: Vec<_> = graph.outgoing(router).filter(is_bare).collect();
        if routes.is_empty() {
            continue;
        }
        let message = format!(
            "{} does not say when to go to {}, so {decider} has to guess. Describe the {}.",
            title(graph, router),
            list(routes.iter().map(|route| title(graph, route.to))),
            agree(routes.len(), "route", "routes")
        );
        let places = routes.iter().map(|route| Owner::Edge(route.edge).at("description"));
        findings.push(RULE.finding(message).on(graph, [router]).at_each(places));
    }
}
