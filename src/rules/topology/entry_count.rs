use super::{MOST_OPTIONS, entry_not_connected::only_head};
use crate::{
    analysis::Facts,
    edit::Edit,
    model::{Edge, Kind, Node, Owner, fresh_name},
    order::Order,
    rules::{
        Finding, Fix, Rule, Severity, repair,
        wording::{title, titles},
    },
};

pub static RULE: Rule = Rule {
    id: "entry-count",
    severity: Severity::Error,
    summary: "A workflow has no entry, or several.",
    explanation: "A run starts at the entry. With none there is nowhere to start, and with several \
        nothing says which one is meant.\n\n\
        Keep exactly one. To start in different ways, lead the entry to a router.",
    bad: "\
loopwright: 1
nodes:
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
    match facts.reach.entries.len() {
        0 => findings.push(none(facts)),
        1 => {}
        _ => findings.push(several(facts)),
    }
}

fn none(facts: &Facts) -> Finding {
    let id = fresh_name("start", "start", |id| facts.is_id_taken(id));
    let mut edits = vec![Edit::put_node(id.clone(), Node::new(Kind::Entry, "Start"))];
    let head = only_head(facts).map(|head| facts.graph.id(head).clone());
    edits.extend(head.map(|head| Edit::AddEdge(Edge::new(id, head))));
    RULE.finding("There is no entry, so a run has nowhere to start. Add one.")
        .at(Owner::Workflow.at("nodes"))
        .fixed_by([Fix::offer("Add an entry", Edit::All(edits))])
}

fn several(Facts { graph, reach, .. }: &Facts) -> Finding {
    let mut entries = reach.entries.clone();
    entries.order_by_key(|&entry| graph.outgoing(entry).next().is_none());
    let keep = |&kept| {
        let others: Vec<_> = entries.iter().copied().filter(|&entry| entry != kept).collect();
        Fix::offer(format!("Keep only {}", title(graph, kept)), repair::delete(graph, &others))
    };
    let names = titles(graph, &entries);
    RULE.finding(format!(
        "{names} are each an entry, but a run can start at only one. Delete the rest."
    ))
    .at_nodes(graph, &entries)
    .fixed_by(entries.iter().take(MOST_OPTIONS).map(keep))
}
