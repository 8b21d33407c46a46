//! One loop, cut out of the graph and numbered from zero.

use std::ops::Range;

use super::Worth;
use crate::analysis::{Link, NodeIndex};

/// A strongly connected component that has a cycle.
pub(super) struct Circuit {
    pub nodes: Vec<NodeIndex>,
    /// The links inside it, sorted by source. Their ends index `nodes`.
    pub links: Vec<Link>,
    /// Where each node's links start, and then where the last node's end.
    starts: Vec<usize>,
    /// How often each node may be entered.
    pub visit_limits: Vec<Option<u64>>,
    /// The nodes, each before every node that it reaches without using up a cap or a visit.
    pub order: Vec<usize>,
}

/// What each node of a circuit is worth in one measure.
pub(super) struct Stakes<'a> {
    pub visit: &'a [u64],
    /// What the rest of the run is worth after leaving from each node, if a link leaves there.
    pub exit: &'a [Option<Worth>],
}

/// A way through a circuit, as the number of times that it takes each link.
#[derive(Clone)]
pub(super) struct Tour {
    pub takes: Vec<u64>,
    /// The node from which it leaves, or at which the run ends.
    pub last: usize,
}

impl Circuit {
    pub fn new(nodes: Vec<NodeIndex>, links: Vec<Link>) -> Self {
        let mut starts = vec![0; nodes.len() + 1];
        // Every node of a circuit has a link inside it.
        links.iter().enumerate().for_each(|(index, link)| starts[link.from + 1] = index + 1);
        let visit_limits = vec![None; nodes.len()];
        let mut circuit = Self { nodes, links, starts, visit_limits, order: Vec::new() };
        circuit.sort();
        circuit
    }

    pub fn has_uncapped_cycle(&self) -> bool {
        self.order.len() < self.nodes.len()
    }

    pub fn limit_visits(&mut self, limit: impl Fn(NodeIndex) -> Option<u64>) {
        self.visit_limits = self.nodes.iter().map(|&node| limit(node)).collect();
        self.sort();
    }

    pub fn links_from(&self, node: usize) -> Range<usize> {
        self.starts[node]..self.starts[node + 1]
    }

    /// Whether taking a link uses up neither a cap nor a visit.
    pub fn is_free(&self, link: usize) -> bool {
        let link = &self.links[link];
        link.cap.is_none() && self.visit_limits[link.to].is_none()
    }

    /// The capped route, if there is only one and every cycle crosses it.
    pub fn only_cap(&self) -> Option<(usize, u64)> {
        let mut limited = (0..self.links.len()).filter(|&link| !self.is_free(link));
        let (link, None) = (limited.next()?, limited.next()) else { return None };
        Some((link, self.links[link].cap?))
    }

    /// How often a tour that starts at `entry` visits each node.
    pub fn visits(&self, entry: usize, takes: &[u64]) -> Vec<u64> {
        let mut visits = vec![0_u64; self.nodes.len()];
        visits[entry] = 1;
        for (link, &times) in self.links.iter().zip(takes) {
            visits[link.to] = visits[link.to].saturating_add(times);
        }
        visits
    }

    /// Whether a tour keeps to every limit, and leaves each node as often as it comes there.
    pub fn allows(&self, entry: usize, tour: &Tour) -> bool {
        let mut takes = self.links.iter().zip(&tour.takes);
        takes.all(|(link, &times)| link.cap.is_none_or(|cap| times <= cap))
            && self.visits(entry, &tour.takes).into_iter().enumerate().all(|(node, visits)| {
                let departures = self.links_from(node).map(|link| tour.takes[link]);
                visits == departures.fold(u64::from(node == tour.last), u64::saturating_add)
                    && self.visit_limits[node].is_none_or(|limit| visits <= limit)
            })
    }

    /// Kahn's algorithm over the free links. It leaves out whatever a free cycle leads to.
    fn sort(&mut self) {
        let mut waiting = vec![0; self.nodes.len()];
        for link in (0..self.links.len()).filter(|&link| self.is_free(link)) {
            waiting[self.links[link].to] += 1;
        }
        let mut order = Vec::with_capacity(waiting.len());
        order.extend((0..waiting.len()).filter(|&node| waiting[node] == 0));
        let mut done = 0;
        while let Some(&node) = order.get(done) {
            done += 1;
            for link in self.links_from(node).filter(|&link| self.is_free(link)) {
                let to = self.links[link].to;
                waiting[to] -= 1;
                if waiting[to] == 0 {
                    order.push(to);
                }
            }
        }
        self.order = order;
    }
}

impl Stakes<'_> {
    pub fn after(&self, node: usize) -> Worth {
        self.exit[node].unwrap_or(Worth::NOTHING)
    }
}
