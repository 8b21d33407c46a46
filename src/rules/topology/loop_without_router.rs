use foldhash::HashSet;

use crate::{
    analysis::{Facts, Link, Loops, NodeIndex},
    edit::Edit,
    model::{Edge, Kind, Name, Node, Role, Whole, fresh_name},
    rules::{Finding, Fix, Rule, Severity, evidence::Witness, repair, wording::titles},
};

pub static RULE: Rule = Rule {
    id: "loop-without-router",
    severity: Severity::Error,
    summary: "A cycle holds no router.",
    explanation: "Only a router can decide to leave a loop or count how often it has gone round. Without \
        one the steps repeat, and spend, until the limit on visits stops the run. That holds \
        for a cycle through a failure edge too.\n\n\
        Put a router on the way back, with a cap on that route and another route out.",
    bad: "\
loopwright: 1
nodes:
  start: { kind: entry }
  guess: { kind: agent, prompt: Guess my number., loop_mode: fresh }
edges:
  - { from: start, to: guess }
  - { from: guess, to: guess, failure: true }
",
    good: "\
loopwright: 1
nodes:
  start: { kind: entry }
  guess: { kind: agent, prompt: Guess my number., loop_mode: fresh }
  retry: { kind: router, decided_by: person, prompt: Try again? }
  stop: { kind: end, status: failed }
edges:
  - { from: start, to: guess }
  - { from: guess, to: retry, failure: true }
  - { from: retry, to: guess, description: Try again., max_times: 3 }
  - { from: retry, to: stop, description: Give up. }
",
    check,
};

fn check(facts: &Facts, findings: &mut Vec<Finding>) {
    let Facts { graph, reach, uncapped_loops, .. } = facts;
    let loops =
        Loops::new(graph, reach, |link| link.role != Role::Route && uncapped_loops.holds(link));
    for members in &loops.members {
        let message = format!(
            "The loop through {} has no router, so nothing can decide to leave it. Put a router on the way back.",
            titles(graph, members)
        );
        let fix =
            Fix::offer("Insert a router with an exit", insert_routers(facts, &loops, members));
        findings.push(
            RULE.finding(message).at_nodes(graph, members).shown_by(Witness::Links).fixed_by([fix]),
        );
    }
}

/// Puts a router before each node that a way back leads to.
fn insert_routers(facts: &Facts, loops: &Loops, members: &[NodeIndex]) -> Edit {
    let Facts { graph, reach, .. } = facts;
    let mut edits = Vec::new();
    let mut routers: Vec<Name> = Vec::new();
    let mut added = HashSet::default();
    for &node in members {
        let is_way_back = |&link: &Link| loops.holds(link) && reach.is_way_back(link);
        let mut ways_back = graph.incoming(node).filter(is_way_back).peekable();
        if ways_back.peek().is_none() {
            continue;
        }
        let target = graph.id(node);
        let is_taken = |id: &str| facts.is_id_taken(id) || added.contains(id);
        let router = fresh_name(&format!("repeat {target}"), "router", is_taken);
        edits.push(Edit::put_node(router.clone(), Node::new(Kind::Router, "Go round again?")));
        edits
            .extend(ways_back.map(|link| {
                repair::change_edge(graph, link.edge, |edge| edge.to = router.clone())
            }));
        let max_times = Some(Whole(repair::CAP));
        edits.push(Edit::AddEdge(Edge { max_times, ..Edge::new(router.clone(), target.clone()) }));
        added.insert(router.clone());
        routers.push(router);
    }
    edits.push(repair::add_exit(facts, members[0], &routers));
    Edit::All(edits)
}
