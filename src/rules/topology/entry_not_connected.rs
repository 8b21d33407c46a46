use crate::{
    analysis::{Facts, NodeIndex},
    edit::Edit,
    model::{Edge, Kind},
    rules::{Finding, Fix, Rule, Severity, wording::title},
};

pub static RULE: Rule = Rule {
    id: "entry-not-connected",
    severity: Severity::Error,
    summary: "The entry has no edge out.",
    explanation: "A run leaves the entry along its one edge. Without that edge, none of the workflow \
        ever runs.\n\n\
        Connect the entry to the first step.",
    bad: "\
loopwright: 1
nodes:
  start: { kind: entry }
  answer: { kind: agent, prompt: Greet the visitor. }
",
    good: "\
loopwright: 1
nodes:
  start: { kind: entry }
  answer: { kind: agent, prompt: Greet the visitor. }
edges:
  - { from: start, to: answer }
",
    check,
};

fn check(facts: &Facts, findings: &mut Vec<Finding>) {
    let Facts { graph, reach, .. } = facts;
    let [entry] = reach.entries[..] else { return };
    if reach.is_known || reach.has_refused_edge(entry) {
        return;
    }
    let connect = |head| {
        let edge = Edge::new(graph.id(entry).clone(), graph.id(head).clone());
        Fix::offer(format!("Connect it to {}", title(graph, head)), Edit::AddEdge(edge))
    };
    let name = title(graph, entry);
    let message =
        format!("{name} leads nowhere, so nothing would run. Connect it to the first step.");
    findings.push(
        RULE.finding(message).at_nodes(graph, &[entry]).fixed_by(only_head(facts).map(connect)),
    );
}

/// The node at which the flow plainly starts: the only one that nothing leads to, or else the first
/// step of the only loop that nothing leads to.
pub(super) fn only_head(Facts { graph, loops, .. }: &Facts) -> Option<NodeIndex> {
    let is_head = |&node: &NodeIndex| {
        !matches!(graph.kind(node), Kind::Entry | Kind::Worker)
            && graph.incoming(node).next().is_none()
    };
    let mut heads: Vec<_> = graph.indices().filter(is_head).collect();
    for members in &loops.members {
        if members.iter().flat_map(|&node| graph.incoming(node)).all(|link| loops.holds(link)) {
            let follows_a_router = |&&node: &&NodeIndex| {
                graph.kind(node).is_step()
                    && graph.incoming(node).any(|link| graph.kind(link.from) == Kind::Router)
            };
            heads.push(*members.iter().find(follows_a_router).unwrap_or(&members[0]));
        }
    }
    if heads.len() > 1 {
        heads.retain(|&head| graph.kind(head) != Kind::End);
    }
    heads.pop().filter(|_| heads.is_empty())
}
