use super::MOST_OPTIONS;
use crate::{
    analysis::{Facts, Link, Loops, NodeIndex},
    model::Kind,
    rules::{
        Finding, Fix, Rule, Severity,
        evidence::Witness,
        repair,
        wording::{ends, title, titles},
    },
};

pub static RULE: Rule = Rule {
    id: "loop-without-exit",
    severity: Severity::Error,
    summary: "No end can be reached from a loop or a router without a capped route or a failure \
        edge.",
    explanation: "A run that enters here may never get out. A capped route is no dependable exit, \
        because it closes once it is used up, and a failure edge is followed only when \
        something goes wrong.\n\n\
        Add a route with no cap that leads towards an end, or lift the cap from one that does. \
        Caps belong on the way back.",
    bad: "\
loopwright: 1
nodes:
  start: { kind: entry }
  draft: { kind: agent, prompt: Write a slogan., loop_mode: fresh }
  review: { kind: router, decided_by: person, prompt: Good enough? }
  done: { kind: end }
edges:
  - { from: start, to: draft }
  - { from: draft, to: review }
  - { from: review, to: draft, description: Try again., max_times: 3 }
  - { from: review, to: done, description: Accept it., max_times: 1 }
",
    good: "\
loopwright: 1
nodes:
  start: { kind: entry }
  draft: { kind: agent, prompt: Write a slogan., loop_mode: fresh }
  review: { kind: router, decided_by: person, prompt: Good enough? }
  done: { kind: end }
edges:
  - { from: start, to: draft }
  - { from: draft, to: review }
  - { from: review, to: draft, description: Try again., max_times: 3 }
  - { from: review, to: done, description: Accept it. }
",
    check,
};

fn check(facts: &Facts, findings: &mut Vec<Finding>) {
    let Facts { graph, reach, .. } = facts;
    let mut trapped = reach.order.iter().filter(|&&node| reach.is_trapped(node)).peekable();
    if trapped.peek().is_none() {
        return;
    }
    // What merely leads into a trap is mended with it, so only the innermost are reported.
    let loops =
        Loops::new(graph, reach, |link| link.is_dependable() && reach.is_trapped(link.from));
    let stays = |&node: &NodeIndex| {
        graph.outgoing(node).all(|link| !link.is_dependable() || loops.holds(link))
    };
    for members in loops.members.iter().filter(|members| members.iter().all(stays)) {
        findings.extend(finding(facts, members, || {
            format!(
                "A run that enters the loop through {} has no dependable way out",
                titles(graph, members)
            )
        }));
    }
    for &node in trapped.filter(|&node| !loops.contains(*node) && stays(node)) {
        findings.extend(finding(facts, &[node], || match graph.outgoing(node).next() {
            Some(_) => format!(
                "Every route of {} is capped, so a run could find them all closed",
                title(graph, node)
            ),
            None => format!("No end can be reached from {}", title(graph, node)),
        }));
    }
}

fn finding(facts: &Facts, members: &[NodeIndex], problem: impl Fn() -> String) -> Option<Finding> {
    let Facts { graph, reach, .. } = facts;
    let routers = members.iter().rev().filter(|&&node| graph.kind(node) == Kind::Router);
    let &router = routers.min_by_key(|&&node| facts.forks.depth(node))?;
    let lift = |link: Link| {
        let edit = repair::change_edge(graph, link.edge, |edge| edge.max_times = None);
        Fix::offer(format!("Lift the cap {}", ends(graph, link)), edit)
    };
    let links = members.iter().flat_map(|&node| graph.outgoing(node));
    let capped_exits = links.filter(|link| link.cap.is_some() && !reach.is_trapped(link.to));
    let exit = repair::add_exit(facts, router, [graph.id(router)]);
    let finding = RULE
        .finding(format!("{}. Add a route with no cap that leads to an end.", problem()))
        .at_nodes(graph, members)
        .shown_by(Witness::Links)
        .fixed_by(capped_exits.take(MOST_OPTIONS).map(lift))
        .fixed_by([Fix::offer(format!("Add an exit from {}", title(graph, router)), exit)]);
    Some(finding)
}
