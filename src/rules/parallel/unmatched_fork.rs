use super::meeting::Meeting;
use crate::{
    analysis::{DEEPEST_FORK, Facts, Flaw, Fork, Link},
    edit::Edit,
    model::{Edge, Kind, Owner, Role},
    order::Order,
    rules::{
        Finding, Fix, Rule, Severity,
        wording::{ends, title},
    },
};

pub static RULE: Rule = Rule {
    id: "unmatched-fork",
    severity: Severity::Error,
    summary: "Some path from a fork misses its join, a join has no fork, or branches touch.",
    explanation: "A join runs once, when every branch of its fork has come to it. That can be promised \
        only if each branch keeps to itself: it shares no node with another, holds no end, and \
        has no edge in but the fork's and none out but to the join. Inside, it may have \
        routers, loops and further forks, to a depth of 16. A fork with `for_each` has one \
        branch.\n\n\
        Lead every path to the join. To deal with a failure in any branch, give the fork a \
        `failure` edge.",
    bad: "\
loopwright: 1
nodes:
  start: { kind: entry }
  both: { kind: fork }
  name: { kind: agent, prompt: Name a new tea. }
  slogan: { kind: agent, prompt: Write a slogan for tea. }
  done: { kind: end }
edges:
  - { from: start, to: both }
  - { from: both, to: name }
  - { from: both, to: slogan }
  - { from: name, to: done }
  - { from: slogan, to: done }
",
    good: "\
loopwright: 1
nodes:
  start: { kind: entry }
  both: { kind: fork }
  name: { kind: agent, prompt: Name a new tea. }
  slogan: { kind: agent, prompt: Write a slogan for tea. }
  meet: { kind: join }
  done: { kind: end }
edges:
  - { from: start, to: both }
  - { from: both, to: name }
  - { from: both, to: slogan }
  - { from: name, to: meet }
  - { from: slogan, to: meet }
  - { from: meet, to: done }
",
    check,
};

fn check(facts: &Facts, findings: &mut Vec<Finding>) {
    let Facts { graph, reach, forks, .. } = facts;
    let live = forks.all.iter().filter(|fork| reach.is_known && reach.is_reached(fork.node));
    // The joins past such a fork have not been looked for.
    let is_too_deep = |fork: &&Fork| fork.flaw == Some(Flaw::TooDeep);
    let has_too_deep = live.clone().any(|fork| is_too_deep(&fork));
    let live = live.filter(|fork| !has_too_deep || is_too_deep(fork));
    findings.extend(live.filter_map(|fork| finding(facts, fork)));
    for &join in &forks.stray_joins {
        let message = format!(
            "A run can reach {} with no fork open, so it has nothing to join. Put a fork before it, or delete it.",
            title(graph, join)
        );
        findings.push(RULE.finding(message).at_nodes(graph, &[join]));
    }
}

fn finding(facts: &Facts, fork: &Fork) -> Option<Finding> {
    let (graph, name) = (&facts.graph, title(&facts.graph, fork.node));
    let flaw = fork.flaw.map(|flaw| at_its_source(facts, fork, flaw));
    let message = match flaw {
        Some(Flaw::TooDeep) => {
            format!("{name} lies within {DEEPEST_FORK} other forks, and none can lie deeper.")
        }
        _ if fork.branches.is_empty() => {
            format!("{name} has no branch to run. Connect it to the first step of each.")
        }
        Some(Flaw::WrongJoin(link)) => format!(
            "The edge {} does not lead to a join that belongs to {name} alone. Lead all its branches, and nothing else, to one join.",
            ends(graph, link)
        ),
        _ if fork.join.is_none() => {
            format!(
                "The branches of {name} never meet at a join, so nothing waits for them. Add one."
            )
        }
        Some(Flaw::Ends(node)) => format!(
            "A branch of {name} stops at {}, so its join would wait for ever. Lead the branch to the join.",
            title(graph, node)
        ),
        Some(Flaw::Crosses(link)) => format!(
            "The edge {} enters or leaves a branch of {name} sideways. Branches start at the fork, share no node, and finish at the join.",
            ends(graph, link)
        ),
        None if graph.node(fork.node).for_each.is_some() && fork.branches.len() > 1 => format!(
            "{name} runs one branch for each item, but has {}. Keep one, and put a further fork in it.",
            fork.branches.len()
        ),
        None => return None,
    };
    let finding = RULE.finding(message).at_nodes(graph, &[fork.node]);
    let finding = match flaw {
        Some(Flaw::Ends(node)) => finding.at_nodes(graph, &[node]),
        Some(Flaw::Crosses(link) | Flaw::WrongJoin(link)) => finding.at(Owner::Edge(link.edge)),
        Some(Flaw::TooDeep) | None => finding,
    };
    Some(finding.fixed_by(
        [fail_the_fork(facts, fork, flaw), lead_to_join(facts, fork, flaw)].into_iter().flatten(),
    ))
}

/// Failure edges that lead to an end mean to stop the run, which leading them to the join would not.
fn fail_the_fork(
    Facts { graph, forks, .. }: &Facts,
    fork: &Fork,
    flaw: Option<Flaw>,
) -> Option<Fix> {
    let Some(Flaw::Ends(end)) = flaw else { return None };
    let is_inside = |link: &Link| forks.around(link.from).any(|it| fork.branches.contains(&it));
    let ways_in: Vec<Link> = graph.incoming(end).filter(is_inside).collect();
    let is_failure = |link: &Link| link.role == Role::Failure;
    let own = graph.outgoing(fork.node).find(is_failure);
    let applies = graph.kind(end) == Kind::End
        && !ways_in.is_empty()
        && ways_in.iter().all(is_failure)
        && own.is_none_or(|link| link.to == end);
    applies.then(|| {
        let [from, to] = [fork.node, end].map(|node| graph.id(node).clone());
        let mut edits = vec![Edit::RemoveEdges(ways_in.iter().map(|link| link.edge).collect())];
        edits.extend(
            own.is_none().then(|| Edit::AddEdge(Edge { failure: true, ..Edge::new(from, to) })),
        );
        Fix::offer("Move the failure edge to the fork", Edit::All(edits))
    })
}

/// If the flow after the join runs on into a branch, it is the branch that has skipped ahead.
fn at_its_source(
    Facts { graph, reach, loops, forks, .. }: &Facts,
    fork: &Fork,
    flaw: Flaw,
) -> Flaw {
    let (Flaw::Crosses(link), Some(join)) = (flaw, fork.join) else { return flaw };
    let runs_on = reach.rank(link.from) >= reach.rank(join) && !loops.holds(link);
    let skips = |other: &Link| forks.depth(other.from) > forks.depth(link.from);
    graph.incoming(link.to).find(skips).filter(|_| runs_on).map_or(flaw, Flaw::Crosses)
}

fn lead_to_join(facts: &Facts, fork: &Fork, flaw: Option<Flaw>) -> Option<Fix> {
    let Facts { graph, forks, .. } = facts;
    let mut starts: Vec<_> = fork.branches.iter().map(|&it| forks.branches[it].start).collect();
    starts.order_by_key(|start| start.to);
    let meeting = Meeting::of(facts, &starts, fork.join)?;
    let mends_it = match flaw {
        _ if fork.join.is_none() => true,
        Some(Flaw::Ends(node)) => meeting.closes(node),
        Some(Flaw::Crosses(link) | Flaw::WrongJoin(link)) => meeting.redirects(link),
        Some(Flaw::TooDeep) | None => false,
    };
    let label = if meeting.has_join() { "Lead it to the join" } else { "Add the join" };
    let edits = meeting.edits(facts, graph.id(fork.node));
    (mends_it && !edits.is_empty()).then(|| Fix::offer(label, Edit::All(edits)))
}
