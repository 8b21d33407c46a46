use crate::{
    analysis::Facts,
    model::Kind,
    order::Order,
    rules::{
        Finding, Fix, Rule, Severity,
        evidence::Witness,
        repair,
        wording::{agree, titles},
    },
};

pub static RULE: Rule = Rule {
    id: "unreachable-node",
    severity: Severity::Error,
    summary: "No path leads from the entry to a node.",
    explanation: "A node that no path reaches never runs, even if other nodes lead to it. Usually an \
        edge is missing. Nodes that are cut off together are reported together.\n\n\
        Connect them to the flow, or delete them.",
    bad: "\
loopwright: 1
nodes:
  start: { kind: entry }
  draft: { kind: agent, prompt: Write a slogan. }
  translate: { kind: agent, prompt: Write a French slogan. }
edges:
  - { from: start, to: draft }
",
    good: "\
loopwright: 1
nodes:
  start: { kind: entry }
  draft: { kind: agent, prompt: Write a slogan. }
  translate: { kind: agent, prompt: Write a French slogan. }
edges:
  - { from: start, to: draft }
  - { from: draft, to: translate }
",
    check,
};

fn check(Facts { graph, reach, .. }: &Facts, findings: &mut Vec<Finding>) {
    let is_cut_off = |node| !reach.is_reached(node) && graph.kind(node) != Kind::Worker;
    let mut unlisted: Vec<bool> = graph.indices().map(is_cut_off).collect();
    for first in graph.indices() {
        let mut island = Vec::new();
        let mut claim = |node: usize| std::mem::take(&mut unlisted[node]);
        if !claim(first) {
            continue;
        }
        let mut pending = vec![first];
        while let Some(node) = pending.pop() {
            island.push(node);
            let links = graph.outgoing(node).chain(graph.incoming(node));
            pending.extend(links.flat_map(|link| [link.from, link.to]).filter(|&end| claim(end)));
        }
        // Those that nothing leads to come first, since that is where an edge is missing.
        island.order_by_key(|&node| (graph.incoming(node).next().is_some(), node));

        let (they, them) = (agree(island.len(), "it", "they"), agree(island.len(), "it", "them"));
        let message = format!(
            "No path leads from the entry to {}, so {they} would never run. Connect or delete {them}.",
            titles(graph, &island)
        );
        let fix = Fix::offer(format!("Delete {them}"), repair::delete(graph, &island));
        findings.push(
            RULE.finding(message).at_nodes(graph, &island).shown_by(Witness::Links).fixed_by([fix]),
        );
    }
}
