use crate::{
    analysis::{Facts, Link, NodeIndex},
    edit::Edit,
    model::{Edge, Kind, Node, Owner, Role, fresh_name},
    rules::{
        Finding, Fix, Rule, Severity,
        wording::{title, titles},
    },
};

pub static RULE: Rule = Rule {
    id: "several-next-steps",
    severity: Severity::Error,
    summary: "A node that is no router has two next steps, or two failure edges.",
    explanation: "A run is at one node at a time, and only a router can choose between edges. With two \
        next steps, nothing says which comes next.\n\n\
        Put a router between the node and its next steps, or run the steps one after the \
        other.",
    bad: "\
loopwright: 1
nodes:
  start: { kind: entry }
  name: { kind: agent, prompt: Name a new tea. }
  slogan: { kind: agent, prompt: Write a slogan for tea. }
edges:
  - { from: start, to: name }
  - { from: start, to: slogan }
",
    good: "\
loopwright: 1
nodes:
  start: { kind: entry }
  name: { kind: agent, prompt: Name a new tea. }
  slogan: { kind: agent, prompt: Write a slogan for tea. }
edges:
  - { from: start, to: name }
  - { from: name, to: slogan }
",
    check,
};

fn check(facts: &Facts, findings: &mut Vec<Finding>) {
    let graph = &facts.graph;
    for node in graph.indices().filter(|&node| graph.outgoing(node).nth(1).is_some()) {
        for role in [Role::Next, Role::Failure] {
            let links = || graph.outgoing(node).filter(|link| link.role == role);
            if links().nth(1).is_some() {
                findings.push(finding(facts, &links().collect::<Vec<_>>()));
            }
        }
    }
}

fn finding(facts: &Facts, links: &[Link]) -> Finding {
    let graph = &facts.graph;
    let Link { from, role, .. } = links[0];
    let mut targets: Vec<_> = links.iter().map(|link| link.to).collect();
    targets.dedup();
    let (advice, fix) = if targets.len() == 1 {
        let repeats = links[1..].iter().map(|link| link.edge).collect();
        ("Keep one", Fix::offer("Keep one edge", Edit::RemoveEdges(repeats)))
    } else {
        ("Let a router choose, or keep one", insert_router(facts, links, &targets))
    };
    let message = format!(
        "{} has {} {}, to {}, but a run can follow only one. {advice}.",
        title(graph, from),
        links.len(),
        if role == Role::Failure { "failure edges" } else { "next steps" },
        titles(graph, &targets),
    );
    let edges = links.iter().map(|link| Owner::Edge(link.edge).into());
    RULE.finding(message).at_nodes(graph, &[from]).at_each(edges).fixed_by([fix])
}

fn insert_router(facts: &Facts, links: &[Link], targets: &[NodeIndex]) -> Fix {
    let source = facts.graph.id(links[0].from);
    let router = fresh_name(&format!("after {source}"), "router", |id| facts.is_id_taken(id));
    let failure = links[0].role == Role::Failure;
    let mut edits = vec![
        Edit::RemoveEdges(links.iter().map(|link| link.edge).collect()),
        Edit::put_node(router.clone(), Node::new(Kind::Router, "Choose")),
        Edit::AddEdge(Edge { failure, ..Edge::new(source.clone(), router.clone()) }),
    ];
    let route = |&target| Edit::AddEdge(Edge::new(router.clone(), facts.graph.id(target).clone()));
    edits.extend(targets.iter().map(route));
    Fix::offer("Insert a router", Edit::All(edits))
}
