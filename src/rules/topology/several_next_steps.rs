use crate::{
    analysis::{Facts, Link, NodeIndex},
    edit::Edit,
    model::{Edge, Kind, Node, Owner, Role, fresh_name},
    rules::{
        Finding, Fix, Rule, Severity,
        parallel::meeting::Meeting,
        wording::{title, titles},
    },
};

pub static RULE: Rule = Rule {
    id: "several-next-steps",
    severity: Severity::Error,
    summary: "A node that is no router or fork has two next steps, or two failure edges.",
    explanation: "Only a router can choose between edges, and only a fork can follow several. With two \
        next steps, nothing says which is meant.\n\n\
        Put a router or a fork between the node and its next steps, or run the steps one \
        after the other.",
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
            let are_branches = role == Role::Next && graph.kind(node) == Kind::Fork;
            if links().nth(1).is_some() && !are_branches {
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
        (
            "Let a router choose, run them in parallel, or keep one",
            insert_router(facts, links, &targets),
        )
    };
    let message = format!(
        "{} has {} {}, to {}, but a run can follow only one. {advice}.",
        title(graph, from),
        links.len(),
        if role == Role::Failure { "failure edges" } else { "next steps" },
        titles(graph, &targets),
    );
    let fork = (targets.len() > 1).then(|| insert_fork(facts, links)).flatten();
    let edges = links.iter().map(|link| Owner::Edge(link.edge).into());
    RULE.finding(message)
        .at_nodes(graph, &[from])
        .at_each(edges)
        .fixed_by([fix])
        .fixed_by(fork)
        .fixed_by(keep_either(facts, links))
}

fn keep_either(Facts { graph, .. }: &Facts, links: &[Link]) -> Vec<Fix> {
    let keep = |(kept, other): (Link, Link)| {
        let label = format!("Go only to {}", title(graph, kept.to));
        Fix::offer(label, Edit::RemoveEdges(vec![other.edge]))
    };
    match *links {
        [a, b] if a.to != b.to => [(a, b), (b, a)].map(keep).into(),
        _ => Vec::new(),
    }
}

fn insert_fork(facts: &Facts, links: &[Link]) -> Option<Fix> {
    let source = facts.graph.id(links[0].from);
    let fork = fresh_name(&format!("fork {source}"), "fork", |id| facts.is_id_taken(id));
    let mut edits = vec![Edit::put_node(fork.clone(), Node::new(Kind::Fork, "In parallel"))];
    let meeting = Meeting::of(facts, links, None)?;
    edits.extend(meeting.edits(facts, source));
    for &link in links {
        let to = meeting.target_of(facts, link, source);
        edits.push(Edit::PutEdge(link.edge, Edge::new(fork.clone(), to)));
    }
    let failure = links[0].role == Role::Failure;
    edits.push(Edit::AddEdge(Edge { failure, ..Edge::new(source.clone(), fork) }));
    Some(Fix::offer("Run them in parallel", Edit::All(edits)))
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
