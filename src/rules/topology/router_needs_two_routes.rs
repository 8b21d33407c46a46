use crate::{
    analysis::{Facts, Graph, NodeIndex},
    edit::Edit,
    model::Kind,
    order::Order,
    rules::{
        Finding, Fix, Rule, Severity, repair,
        wording::{quoted, title},
    },
};

pub static RULE: Rule = Rule {
    id: "router-needs-two-routes",
    severity: Severity::Error,
    summary: "A router has fewer than two distinct targets.",
    explanation: "A router exists to choose. With one target it spends a model call, or a person's time, \
        on a choice that changes nothing; with none the run is stuck.\n\n\
        Add another route, or take the router out.",
    bad: "\
loopwright: 1
nodes:
  start: { kind: entry }
  approve: { kind: router, decided_by: person, prompt: Go ahead? }
  done: { kind: end }
edges:
  - { from: start, to: approve }
  - { from: approve, to: done, description: Approved. }
",
    good: "\
loopwright: 1
nodes:
  start: { kind: entry }
  approve: { kind: router, decided_by: person, prompt: Go ahead? }
  done: { kind: end }
  refused: { kind: end, status: failed }
edges:
  - { from: start, to: approve }
  - { from: approve, to: done, description: Approved. }
  - { from: approve, to: refused, description: Refused. }
",
    check,
};

fn check(facts: &Facts, findings: &mut Vec<Finding>) {
    let Facts { graph, workflow, .. } = facts;
    let refused = graph.refused.iter().map(|&(edge, _)| &*workflow.edges[edge]);
    let mut refused: Vec<_> = refused.collect();
    refused.order_by_key(|edge| &edge.from);
    for router in graph.of_kind(Kind::Router) {
        let id = graph.id(router);
        let refused = refused[refused.partition_point(|edge| edge.from < *id)..].iter();
        let refused = refused.take_while(|edge| edge.from == *id).map(|edge| &edge.to);
        let mut targets = graph.outgoing(router).map(|route| graph.id(route.to)).chain(refused);
        let only = targets.next();
        if targets.any(|target| Some(target) != only) {
            continue;
        }
        let name = title(graph, router);
        let message = match only {
            None => format!(
                "The router {name} has no routes, so a run would be stuck there. Give it two or more."
            ),
            Some(only) => format!(
                "The router {name} leads only to {}, so it has nothing to choose. Add a route, or take it out.",
                quoted(workflow.title(only))
            ),
        };
        let label = format!("Add a route to {}", repair::exit_in_words(facts, router));
        let join = repair::join_after(facts, router).map(|join| graph.id(join));
        let add = only.filter(|_| only != join);
        let add = add.map(|_| Fix::offer(label, repair::add_exit(facts, router, [id])));
        let fixes =
            add.into_iter().chain([Fix::offer("Take the router out", dissolve(graph, router))]);
        findings.push(RULE.finding(message).at_nodes(graph, &[router]).fixed_by(fixes));
    }
}

/// Deletes the router, and leads what entered it to its target.
fn dissolve(graph: &Graph, router: NodeIndex) -> Edit {
    let mut edits = Vec::new();
    if let Some(route) = graph.outgoing(router).find(|route| route.to != router) {
        edits.extend(graph.incoming(router).map(|link| {
            repair::change_edge(graph, link.edge, |edge| edge.to = graph.id(route.to).clone())
        }));
    }
    edits.push(repair::delete(graph, &[router]));
    Edit::All(edits)
}
