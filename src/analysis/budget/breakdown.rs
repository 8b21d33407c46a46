//! Where a figure of the budget comes from, so that a designer sees which limit to lower.

use super::{
    Measure,
    circuit::Circuit,
    tariff::Tariff,
    walk::{Solution, Stages},
};
use crate::{
    analysis::{Graph, NodeIndex, Reach},
    model::{Name, Workflow},
    order::Order,
};

/// The dearest walk in one measure. Where the budget is not exact, it is what the bound counts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Breakdown {
    /// The nodes that add to the figure, dearest first.
    pub shares: Vec<Share>,
    /// The loops that the walk goes round, dearest first.
    pub loops: Vec<LoopShare>,
    /// The edges that the walk takes, by their index in the workflow.
    pub edges: Vec<usize>,
    /// How often it takes each of `edges`. Under `for_each`, that is for one item.
    pub times: Vec<u64>,
    /// The node at which it ends.
    pub last: Option<Name>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Share {
    pub node: Name,
    pub visits: u64,
    /// With the work of the node's workers.
    pub per_visit: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LoopShare {
    /// The capped route that is taken most, or `None` if `max_visits` is what stops the loop.
    pub edge: Option<usize>,
    /// In the order in which a run meets them, as in findings.
    pub nodes: Vec<Name>,
    /// The most visits to any of its nodes.
    pub passes: u64,
    pub total: f64,
}

/// The whole walk, or a branch of it.
#[derive(Clone, Copy)]
struct Stretch {
    start: NodeIndex,
    runs: u64,
    /// How often it is run for one item of the nearest `for_each`.
    passes: u64,
}

fn share(
    graph: &Graph,
    solution: &Solution,
    measure: Measure,
    node: NodeIndex,
    visits: u64,
) -> Share {
    Share { node: graph.id(node).clone(), visits, per_visit: measure.figure(solution.visit[node]) }
}

impl Share {
    pub fn total(&self) -> f64 {
        self.visits as f64 * self.per_visit
    }
}

impl Breakdown {
    pub fn of(workflow: &Workflow, measure: Measure) -> Self {
        let graph = Graph::new(workflow);
        let visit = &Tariff::new(&graph).visits()[measure as usize];
        let stages = Stages::new(&graph);
        let solution = stages.solve(measure, visit);
        let mut breakdown = Self::default();
        let whole = |start| Stretch { start, runs: 1, passes: 1 };
        let mut pending: Vec<_> = stages.entry.map(whole).into_iter().collect();
        while let Some(stretch) = pending.pop() {
            let (visited, last) = breakdown.follow(&graph, &solution, measure, stretch);
            breakdown.last.get_or_insert_with(|| graph.id(last).clone());
            for (node, visits) in visited {
                let runs = stretch.runs.saturating_mul(visits);
                let Some(fork) = stages.fork_at(node) else {
                    breakdown.shares.push(share(&graph, &solution, measure, node, runs));
                    continue;
                };
                let passes = fork.items.map_or(stretch.passes.saturating_mul(visits), |_| 1);
                for (start, times) in solution.branches(fork, measure) {
                    if start != fork.starts[0] {
                        breakdown.add_edge(start.edge, passes);
                    }
                    let runs = runs.saturating_mul(times);
                    let branch = Stretch { start: start.to, runs, passes };
                    pending.extend((start.to != fork.join).then_some(branch));
                }
            }
        }
        if !breakdown.loops.is_empty() {
            let reach = Reach::new(&graph);
            for circuit in &mut breakdown.loops {
                circuit.nodes.order_by_key(|id| graph.index_of(id).map(|node| reach.rank(node)));
            }
        }
        breakdown.shares.retain(|share| share.per_visit > 0.0);
        breakdown.shares.order_by(|a, b| b.total().total_cmp(&a.total()));
        breakdown.loops.order_by(|a, b| b.total.total_cmp(&a.total));
        breakdown
    }

    /// Adds the edges and loops of a stretch. Returns the visits in one run of it, and its last node.
    fn follow(
        &mut self,
        graph: &Graph,
        solution: &Solution,
        measure: Measure,
        Stretch { start: mut node, runs, passes }: Stretch,
    ) -> (Vec<(NodeIndex, u64)>, NodeIndex) {
        let mut visited = Vec::new();
        loop {
            if let Some((circuit, entry, tour)) = solution.tour(node) {
                let visits = circuit.visits(entry, &tour.takes);
                let met = circuit.nodes.iter().copied().zip(visits.clone()).filter(|it| it.1 > 0);
                let in_all =
                    |(node, n)| share(graph, solution, measure, node, runs.saturating_mul(n));
                let shares: Vec<_> = met.clone().map(in_all).collect();
                self.add_loop(circuit, &tour.takes, &visits, &shares);
                for (link, &times) in circuit.links.iter().zip(&tour.takes).filter(|it| *it.1 > 0) {
                    self.add_edge(link.edge, times.saturating_mul(passes));
                }
                visited.extend(met);
                node = circuit.nodes[tour.last];
            } else {
                visited.push((node, 1));
            }
            let exit = solution.exit(node).inspect(|link| self.add_edge(link.edge, passes));
            match exit.filter(|link| graph.indices().contains(&link.to)) {
                Some(link) => node = link.to,
                None => return (visited, node),
            }
        }
    }

    fn add_edge(&mut self, edge: usize, times: u64) {
        self.edges.push(edge);
        self.times.push(times);
    }

    fn add_loop(&mut self, circuit: &Circuit, takes: &[u64], visits: &[u64], shares: &[Share]) {
        let taken = circuit.links.iter().zip(takes).filter(|&(_, &times)| times > 0);
        let mut limits = circuit.visit_limits.iter().zip(visits);
        let runs_out_of_visits = limits.any(|(limit, &n)| limit.is_some_and(|limit| n >= limit));
        let busiest = taken.filter(|(link, _)| link.cap.is_some()).max_by_key(|&(_, times)| times);
        let passes = visits.iter().copied().max().unwrap_or(0);
        if passes > 1 {
            self.loops.push(LoopShare {
                edge: busiest.filter(|_| !runs_out_of_visits).map(|(link, _)| link.edge),
                nodes: shares.iter().map(|share| share.node.clone()).collect(),
                passes,
                total: shares.iter().map(Share::total).sum(),
            });
        }
    }
}
