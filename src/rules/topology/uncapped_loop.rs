use crate::{
    analysis::{Facts, Link, NodeIndex},
    edit::Edit,
    model::{Kind, Owner, Place, Whole},
    order::Order,
    rules::{
        Finding, Fix, Rule, Severity,
        evidence::Witness,
        repair,
        wording::{agree, grouped, titles},
    },
};

pub static RULE: Rule = Rule {
    id: "uncapped-loop",
    severity: Severity::Warning,
    summary: "A loop has a router and an exit, but some cycle in it crosses no capped route.",
    explanation: "Nothing makes the router ever take the exit. A reviewer that is never satisfied sends \
        the work round until `limits.max_visits` stops the run as incomplete, and the \
        worst-case budget has to allow for every one of those visits.\n\n\
        Set `max_times` on the way back. Once that is used up the run takes another route and \
        carries on.",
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
  - { from: review, to: draft, description: Try again. }
  - { from: review, to: done, description: Accept it. }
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
    let Facts { graph, reach, workflow, .. } = facts;
    for members in &facts.uncapped_loops.members {
        let has_router = members.iter().any(|&node| graph.kind(node) == Kind::Router);
        if !has_router || members.iter().all(|&node| reach.is_trapped(node)) {
            continue;
        }
        let routes = routes_to_cap(facts, members);
        let fix = breaks_every_cycle(facts, members, &routes).then(|| {
            let cap = |route: &Link| {
                repair::change_edge(graph, route.edge, |edge| {
                    edge.max_times = Some(Whole(repair::CAP))
                })
            };
            let label =
                format!("Cap the {} back at {}", agree(routes.len(), "way", "ways"), repair::CAP);
            Fix::offer(label, Edit::All(routes.iter().map(cap).collect()))
        });
        let message = format!(
            "The loop through {} has no cap, so it can repeat until the run is stopped after {} visits. Cap the way back.",
            titles(graph, members),
            grouped(&workflow.limits.max_visits.0)
        );
        let finding = RULE.finding(message).on(graph, members.iter().copied());
        let places = cap_fields(facts, members, &routes);
        findings.push(finding.at_each(places).shown_by(Witness::UncappedLinks).fixed_by(fix));
    }
}

/// Where a loop's caps belong.
pub fn places(facts: &Facts, members: &[NodeIndex]) -> Vec<Place> {
    cap_fields(facts, members, &routes_to_cap(facts, members))
}

fn cap_fields(facts: &Facts, members: &[NodeIndex], routes: &[Link]) -> Vec<Place> {
    if routes.is_empty() {
        return vec![Owner::Node(facts.graph.id(members[0]).clone()).into()];
    }
    routes.iter().map(|route| Owner::Edge(route.edge).at("max_times")).collect()
}

fn inner_links(facts: &Facts, node: NodeIndex) -> impl Iterator<Item = Link> {
    facts
        .graph
        .outgoing(node)
        .filter(|&link| link.cap.is_none() && facts.uncapped_loops.holds(link))
}

/// The routes at which a run commits to going round again.
///
/// A router that has no other way out keeps its shortest ways to an end open, and the routes that
/// lead to it are capped in their place.
fn routes_to_cap(facts: &Facts, members: &[NodeIndex]) -> Vec<Link> {
    let Facts { graph, reach, uncapped_loops, .. } = facts;
    let mut is_committed = vec![false; members.len()];
    let mut routes = Vec::new();
    for (position, &node) in members.iter().enumerate().rev() {
        let goes_back = |link: &Link| {
            uncapped_loops.holds(*link)
                && (reach.is_way_back(*link) || is_committed[uncapped_loops.position(link.to)])
        };
        let is_exit =
            |link: Link| link.is_dependable() && !goes_back(&link) && !reach.is_trapped(link.to);
        let mut back: Vec<Link> = inner_links(facts, node).filter(goes_back).collect();
        if back.is_empty() {
            continue;
        }
        if graph.kind(node) != Kind::Router {
            is_committed[position] = true;
            continue;
        }
        if !reach.has_refused_edge(node) && !graph.outgoing(node).any(is_exit) {
            let steps = reach.steps_to_end(node);
            back.retain(|route| reach.steps_to_end(route.to).map(|left| left + 1) != steps);
            is_committed[position] = true;
        }
        routes.append(&mut back);
    }
    routes
}

/// A cycle through a failure edge may cross only routes that have to stay open.
fn breaks_every_cycle(facts: &Facts, members: &[NodeIndex], routes: &[Link]) -> bool {
    let mut capped: Vec<usize> = routes.iter().map(|route| route.edge).collect();
    capped.order();
    let targets = |position: usize| {
        let links = inner_links(facts, members[position]);
        let open = links.filter(|link| capped.binary_search(&link.edge).is_err());
        open.map(|link| facts.uncapped_loops.position(link.to))
    };
    let mut ways_in = vec![0_usize; members.len()];
    (0..members.len()).flat_map(targets).for_each(|target| ways_in[target] += 1);
    let mut free: Vec<_> = (0..members.len()).filter(|&member| ways_in[member] == 0).collect();
    while let Some(member) = free.pop() {
        for target in targets(member) {
            ways_in[target] -= 1;
            free.extend((ways_in[target] == 0).then_some(target));
        }
    }
    ways_in.iter().all(|&left| left == 0)
}
