//! Where a figure of the budget comes from, so that a designer sees which limit to lower.

use super::{Measure, circuit::Circuit, tariff::Tariff, walk::Stages};
use crate::{
    analysis::{Graph, NodeIndex},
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
    /// How often it takes each of `edges`.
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
    pub nodes: Vec<Name>,
    /// The most visits to any of its nodes.
    pub passes: u64,
    pub total: f64,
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
        let share = |node: NodeIndex, visits: u64| Share {
            node: graph.id(node).clone(),
            visits,
            per_visit: measure.figure(visit[node]),
        };
        let stages = Stages::new(&graph);
        let solution = stages.solve(visit);
        let mut breakdown = Self::default();
        let mut next = stages.entry;
        while let Some(mut node) = next {
            if let Some((circuit, entry, tour)) = solution.tour(node) {
                let visits = circuit.visits(entry, &tour.takes);
                let shares = circuit.nodes.iter().zip(&visits).map(|(&node, &n)| share(node, n));
                let shares = shares.filter(|share| share.visits > 0).collect();
                breakdown.add_loop(circuit, &tour.takes, &visits, shares);
                node = circuit.nodes[tour.last];
            } else {
                breakdown.shares.push(share(node, 1));
            }
            breakdown.last = Some(graph.id(node).clone());
            let exit = solution.exit(node);
            exit.inspect(|link| breakdown.add_edge(link.edge, 1));
            next = exit.map(|link| link.to);
        }
        breakdown.shares.retain(|share| share.per_visit > 0.0);
        breakdown.shares.order_by(|a, b| b.total().total_cmp(&a.total()));
        breakdown.loops.order_by(|a, b| b.total.total_cmp(&a.total));
        breakdown
    }

    fn add_edge(&mut self, edge: usize, times: u64) {
        self.edges.push(edge);
        self.times.push(times);
    }

    fn add_loop(&mut self, circuit: &Circuit, takes: &[u64], visits: &[u64], shares: Vec<Share>) {
        let taken = || circuit.links.iter().zip(takes).filter(|&(_, &times)| times > 0);
        taken().for_each(|(link, &times)| self.add_edge(link.edge, times));
        let mut limits = circuit.visit_limits.iter().zip(visits);
        let runs_out_of_visits = limits.any(|(limit, &n)| limit.is_some_and(|limit| n >= limit));
        let busiest =
            taken().filter(|(link, _)| link.cap.is_some()).max_by_key(|&(_, times)| times);
        let passes = visits.iter().copied().max().unwrap_or(0);
        if passes > 1 {
            self.loops.push(LoopShare {
                edge: busiest.filter(|_| !runs_out_of_visits).map(|(link, _)| link.edge),
                nodes: shares.iter().map(|share| share.node.clone()).collect(),
                passes,
                total: shares.iter().map(Share::total).sum(),
            });
        }
        self.shares.extend(shares);
    }
}
