//! The dearest walk through the whole graph, put together from its loops and the steps between.

use std::{borrow::Cow, cell::LazyCell};

use super::{
    Measure, Worth,
    circuit::{Circuit, Stakes, Tour},
    flow::Effort,
    parallel::{Parallel, asking},
    passes::{Ceiling, OneCap},
    search,
};
use crate::{
    analysis::{Forks, Graph, Link, Loops, NodeIndex, traversal::components},
    model::{Kind, Role},
    order::Order,
};

/// The search steps that each link of a tangled loop brings with it, which keeps time linear.
const EFFORT_PER_LINK: usize = 64;
/// Further steps that all loops share, enough to finish the search in loops of ordinary size.
const SHARED_EFFORT: usize = 800_000;

/// The graph as a run meets it: loops and single steps, none of which it ever comes back to.
pub(super) struct Stages {
    pub entry: Option<NodeIndex>,
    /// Last to run first.
    stages: Vec<Stage>,
    /// Each node's stage, and its number within it.
    seats: Vec<(usize, usize)>,
    /// The links between stages, and each node's range of them.
    exits: Vec<Link>,
    exit_ranges: Vec<std::ops::Range<usize>>,
    is_entered: Vec<bool>,
    /// By node. Empty if there is no fork.
    parallel: Vec<Option<Parallel>>,
    /// Where a branch's last link leads. It is no node, and is worth nothing.
    branch_end: NodeIndex,
    /// Whether a walk's worth may be out of a run's reach, because of how a fork is counted.
    is_loose: bool,
}

enum Stage {
    Step(NodeIndex),
    Loop(Box<Circuit>),
}

/// What the rest of a run is worth on entering each stage at each node, in one measure.
pub(super) struct Solution<'a> {
    stages: &'a Stages,
    /// What one visit to each node is worth. That of a fork is found on the way.
    pub visit: Cow<'a, [u64]>,
    worth: Vec<Worth>,
    /// The tours that were found by search, by the node that they start at.
    found: Vec<Option<Tour>>,
    is_loose: bool,
}

impl Stages {
    pub fn new(whole: &Graph) -> Self {
        let forks = Forks::new(whole);
        let size = whole.indices().len();
        let mut parallel = Vec::new();
        for (fork, asks) in forks.all.iter().zip(asking(whole, &forks)) {
            parallel.resize_with(size, || None);
            parallel[fork.node] = Parallel::new(whole, &forks, fork, asks);
        }
        let fold =
            |link: Link| parallel[link.from].as_ref().map_or(Some(link), |it| it.folded(link));
        let folded = (!parallel.is_empty()).then(|| whole.rewired(fold));
        let graph = folded.as_ref().unwrap_or(whole);
        let is_open = |link: &Link| link.cap != Some(0);
        let components = components(graph, &is_open);
        let mut components: Vec<_> = (0..components.count()).map(|it| components.get(it)).collect();
        if folded.is_some() {
            components.order_by_key(|nodes| std::cmp::Reverse(forks.depth(nodes[0])));
        }
        let mut seats = vec![(0, 0); size];
        for (stage, nodes) in components.iter().enumerate() {
            nodes.iter().enumerate().for_each(|(number, &node)| seats[node] = (stage, number));
        }
        let uncapped = LazyCell::new(|| Loops::uncapped(whole));
        let max_visits = graph.workflow.limits.max_visits.count().max(1);
        let (mut exits, mut exit_ranges) = (Vec::with_capacity(size), vec![0..0; size]);
        let mut is_entered = vec![false; size];
        let starts = parallel.iter().flatten().flat_map(|fork| &fork.starts);
        starts.for_each(|start| is_entered[start.to] = true);
        let stages = components.into_iter().map(|nodes| {
            let mut inside = Vec::new();
            for &node in nodes {
                let first_exit = exits.len();
                for link in graph.outgoing(node).filter(is_open) {
                    let ((stage, from), (next_stage, to)) = (seats[node], seats[link.to]);
                    if stage == next_stage {
                        inside.push(Link { from, to, ..link });
                    } else if forks.depth(link.to) < forks.depth(node) {
                        exits.push(Link { to: size, ..link });
                    } else {
                        is_entered[link.to] = true;
                        exits.push(link);
                    }
                }
                exit_ranges[node] = first_exit..exits.len();
            }
            if inside.is_empty() {
                return Stage::Step(nodes[0]);
            }
            let mut circuit = Circuit::new(nodes.to_vec(), inside);
            if circuit.has_uncapped_cycle() {
                circuit.limit_visits(|node| uncapped.contains(node).then_some(max_visits));
            }
            Stage::Loop(Box::new(circuit))
        });
        let (stages, entry) = (stages.collect(), graph.of_kind(Kind::Entry).next());
        let (branch_end, is_loose) = (size, false);
        let mut stages = Self {
            entry,
            stages,
            seats,
            exits,
            exit_ranges,
            is_entered,
            parallel,
            branch_end,
            is_loose,
        };
        stages.is_loose = folded.is_some() && stages.has_loose_fork(whole, &forks, &uncapped);
        stages
    }

    pub fn fork_at(&self, node: NodeIndex) -> Option<&Parallel> {
        self.parallel.get(node)?.as_ref()
    }

    /// A fork is counted as if its branches did their worst on every pass and could then fail.
    fn has_loose_fork(&self, graph: &Graph, forks: &Forks, uncapped: &Loops) -> bool {
        let circuit = |node: NodeIndex| match &self.stages[self.seats[node].0] {
            Stage::Loop(circuit) => Some(circuit),
            Stage::Step(_) => None,
        };
        let shares_caps = |branch| {
            let fork = forks.fork_of(branch).node;
            let counts_afresh = graph.node(fork).for_each.is_some() && !uncapped.contains(fork);
            circuit(fork).is_some() && !counts_afresh
        };
        let can_run_out = |node| {
            let limits = circuit(node).map(|it| it.visit_limits[self.seats[node].1]);
            forks.depth(node) > 0 && limits.flatten().is_some()
        };
        self.parallel.iter().flatten().any(Parallel::queues_branches)
            || graph.links().any(|link| {
                (link.role == Role::Failure && graph.kind(link.from) == Kind::Fork)
                    || (link.cap.is_some() && forks.around(link.from).any(shares_caps))
                    || can_run_out(link.from)
            })
    }

    /// `visit` is what one visit to each node is worth.
    pub fn solve<'a>(&'a self, measure: Measure, visit: &'a [u64]) -> Solution<'a> {
        let (worth, visit) = (vec![Worth::NOTHING; self.branch_end + 1], Cow::Borrowed(visit));
        let mut solution =
            Solution { stages: self, visit, worth, found: Vec::new(), is_loose: self.is_loose };
        let mut effort = Effort(SHARED_EFFORT);
        let mut scratch = Default::default();
        for stage in &self.stages {
            match stage {
                &Stage::Step(node) => {
                    solution.fold_fork(node, measure);
                    let after = solution.after(node).unwrap_or(Worth::NOTHING);
                    solution.worth[node] = after.plus(solution.visit[node]);
                }
                Stage::Loop(circuit) => {
                    circuit.nodes.iter().for_each(|&node| solution.fold_fork(node, measure));
                    let stakes = solution.stakes(circuit, &mut scratch);
                    solution.solve_loop(circuit, &stakes, &mut effort);
                }
            }
        }
        solution
    }
}

impl<'a> Solution<'a> {
    pub fn total(&self) -> Worth {
        let worth = self.stages.entry.map_or(Worth::NOTHING, |entry| self.worth[entry]);
        Worth { exact: worth.exact && !self.is_loose, ..worth }
    }

    /// The first link of each branch that counts towards a fork's worth, and how often it counts.
    pub fn branches(&self, fork: &Parallel, measure: Measure) -> Vec<(Link, u64)> {
        fork.counted(measure, |start| self.branch(fork, start).amount)
    }

    fn branch(&self, fork: &Parallel, start: Link) -> Worth {
        if start.to == fork.join { Worth::NOTHING } else { self.worth[start.to] }
    }

    /// If the node is a fork, makes a visit to it worth what its branches are.
    #[inline]
    fn fold_fork(&mut self, node: NodeIndex, measure: Measure) {
        let Some(fork) = self.stages.fork_at(node) else { return };
        let mut total = 0_u64;
        for (start, times) in self.branches(fork, measure) {
            let Worth { amount, exact } = self.branch(fork, start);
            total = total.saturating_add(amount.saturating_mul(times));
            self.is_loose |= !exact;
        }
        self.visit.to_mut()[node] = total;
    }

    /// The dearest link from a node to a later stage. Among equals, one that is no failure edge.
    pub fn exit(&self, node: NodeIndex) -> Option<&'a Link> {
        let exits = &self.stages.exits[self.stages.exit_ranges[node].clone()];
        match exits {
            [only] => Some(only),
            _ => exits.iter().max_by_key(|link| (self.worth[link.to], link.role != Role::Failure)),
        }
    }

    /// If a node is in a loop: the loop, the node's number in it, and the dearest tour from there.
    pub fn tour(&self, node: NodeIndex) -> Option<(&'a Circuit, usize, Tour)> {
        let (stage, entry) = self.stages.seats[node];
        let Stage::Loop(circuit) = &self.stages.stages[stage] else { return None };
        let mut scratch = Default::default();
        let stakes = self.stakes(circuit, &mut scratch);
        let tour =
            match (OneCap::new(circuit, &stakes), self.found.get(node).and_then(Option::as_ref)) {
                (Some(one_cap), _) => one_cap.tour(entry),
                (None, Some(found)) => found.clone(),
                (None, None) => Ceiling::new(circuit, &stakes).tour(entry),
            };
        Some((circuit, entry, tour))
    }

    fn after(&self, node: NodeIndex) -> Option<Worth> {
        self.exit(node).map(|link| self.worth[link.to])
    }

    fn stakes<'s>(
        &self,
        circuit: &Circuit,
        (visit, exit): &'s mut (Vec<u64>, Vec<Option<Worth>>),
    ) -> Stakes<'s> {
        visit.clear();
        visit.extend(circuit.nodes.iter().map(|&node| self.visit[node]));
        exit.clear();
        exit.extend(circuit.nodes.iter().map(|&node| self.after(node)));
        Stakes { visit, exit }
    }

    fn solve_loop(&mut self, circuit: &Circuit, stakes: &Stakes, effort: &mut Effort) {
        // Only a loop that no run reaches is left with a cycle that nothing limits.
        if circuit.has_uncapped_cycle() {
            return;
        }
        let nodes = circuit.nodes.iter().copied().enumerate();
        let entries = nodes.filter(|&(_, node)| self.stages.is_entered[node]);
        if let Some(one_cap) = OneCap::new(circuit, stakes) {
            entries.for_each(|(entry, node)| self.worth[node] = one_cap.worth(entry));
            return;
        }
        effort.0 += EFFORT_PER_LINK * circuit.links.len();
        let ceiling = LazyCell::new(|| Ceiling::new(circuit, stakes));
        for (entry, node) in entries {
            let found = search::at_the_ceiling(circuit, stakes, entry, &ceiling, effort)
                .or_else(|| search::dearest(circuit, stakes, entry, effort));
            self.worth[node] = match found {
                Some((worth, tour)) => {
                    self.found.resize(self.worth.len(), None);
                    self.found[node] = Some(tour);
                    worth
                }
                None => ceiling.worth(entry),
            };
        }
    }
}
