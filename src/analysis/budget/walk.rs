//! The dearest walk through the whole graph, put together from its loops and the steps between.

use std::cell::LazyCell;

use foldhash::HashMap;

use super::{
    Worth,
    circuit::{Circuit, Stakes, Tour},
    flow::Effort,
    passes::{Ceiling, OneCap},
    search,
};
use crate::{
    analysis::{Graph, Link, Loops, NodeIndex},
    model::{Kind, Role},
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
}

enum Stage {
    Step(NodeIndex),
    Loop(Box<Circuit>),
}

/// What the rest of a run is worth on entering each stage at each node, in one measure.
pub(super) struct Solution<'a> {
    stages: &'a Stages,
    visit: &'a [u64],
    worth: Vec<Worth>,
    /// The tours that were found by search, by the node that they start at.
    found: HashMap<NodeIndex, Tour>,
}

impl Stages {
    pub fn new(graph: &Graph) -> Self {
        let is_open = |link: Link| link.cap != Some(0);
        let components = graph.components(is_open);
        let size = graph.indices().len();
        let mut seats = vec![(0, 0); size];
        for (stage, nodes) in components.iter().enumerate() {
            nodes.iter().enumerate().for_each(|(number, &node)| seats[node] = (stage, number));
        }
        let uncapped = LazyCell::new(|| Loops::uncapped(graph));
        let max_visits = graph.workflow.limits.max_visits.count().max(1);
        let (mut exits, mut exit_ranges) = (Vec::with_capacity(size), vec![0..0; size]);
        let mut is_entered = vec![false; size];
        let stages = components.into_iter().map(|nodes| {
            let mut inside = Vec::new();
            for &node in &nodes {
                let first_exit = exits.len();
                for link in graph.outgoing(node).filter(|&link| is_open(link)) {
                    let ((stage, from), (next_stage, to)) = (seats[node], seats[link.to]);
                    if stage == next_stage {
                        inside.push(Link { from, to, ..link });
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
            let mut circuit = Circuit::new(nodes, inside);
            if circuit.has_uncapped_cycle() {
                circuit.limit_visits(|node| uncapped.contains(node).then_some(max_visits));
            }
            Stage::Loop(Box::new(circuit))
        });
        let (stages, entry) = (stages.collect(), graph.of_kind(Kind::Entry).next());
        Self { entry, stages, seats, exits, exit_ranges, is_entered }
    }

    /// `visit` is what one visit to each node is worth.
    pub fn solve<'a>(&'a self, visit: &'a [u64]) -> Solution<'a> {
        let worth = vec![Worth::NOTHING; visit.len()];
        let mut solution = Solution { stages: self, visit, worth, found: HashMap::default() };
        let mut effort = Effort(SHARED_EFFORT);
        let mut scratch = Default::default();
        for stage in &self.stages {
            match stage {
                &Stage::Step(node) => {
                    let after = solution.after(node).unwrap_or(Worth::NOTHING);
                    solution.worth[node] = after.plus(visit[node]);
                }
                Stage::Loop(circuit) => {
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
        self.stages.entry.map_or(Worth::NOTHING, |entry| self.worth[entry])
    }

    /// The dearest link from a node to a later stage. Among equals, one that is no failure edge.
    pub fn exit(&self, node: NodeIndex) -> Option<&'a Link> {
        let exits = &self.stages.exits[self.stages.exit_ranges[node].clone()];
        exits.iter().max_by_key(|link| (self.worth[link.to], link.role != Role::Failure))
    }

    /// If a node is in a loop: the loop, the node's number in it, and the dearest tour from there.
    pub fn tour(&self, node: NodeIndex) -> Option<(&'a Circuit, usize, Tour)> {
        let (stage, entry) = self.stages.seats[node];
        let Stage::Loop(circuit) = &self.stages.stages[stage] else { return None };
        let mut scratch = Default::default();
        let stakes = self.stakes(circuit, &mut scratch);
        let tour = match (OneCap::new(circuit, &stakes), self.found.get(&node)) {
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
                    self.found.insert(node, tour);
                    worth
                }
                None => ceiling.worth(entry),
            };
        }
    }
}
