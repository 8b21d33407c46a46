//! A fork as one step, worth what its branches are worth together.

use super::Measure;
use crate::{
    analysis::{Fork, Forks, Graph, Link, NodeIndex},
    model::Role,
    order::Order,
};

pub(super) struct Parallel {
    /// The first link of each branch.
    pub starts: Vec<Link>,
    pub join: NodeIndex,
    /// How often its branch can run in one pass, if it is run for each item.
    pub items: Option<u64>,
    /// How many turns its branches or items take when each lane is full.
    turns: u64,
}

impl Parallel {
    pub fn new(graph: &Graph, forks: &Forks, fork: &Fork) -> Option<Self> {
        let node = graph.node(fork.node);
        let items = node.for_each.is_some().then(|| node.max_items.count());
        let count = items.unwrap_or(fork.branches.len() as u64);
        Some(Self {
            starts: fork.branches.iter().map(|&branch| forks.branches[branch].start).collect(),
            join: fork.join?,
            items,
            turns: count.div_ceil(node.lanes(count)),
        })
    }

    /// The branches that count in a measure, each with how often it counts.
    pub fn counted(&self, measure: Measure, worth: impl Fn(Link) -> u64) -> Vec<(Link, u64)> {
        let mut starts = self.starts.clone();
        if measure != Measure::Seconds {
            return starts.into_iter().map(|start| (start, self.items.unwrap_or(1))).collect();
        }
        // Whatever the order, the last to finish has waited for fewer than `turns` of the longest.
        starts.order_by_key(|&start| std::cmp::Reverse(worth(start)));
        let (counted, times) = if self.items.is_some() { (1, self.turns) } else { (self.turns, 1) };
        starts.into_iter().take(counted as usize).map(|start| (start, times)).collect()
    }

    /// Whether the time is only a bound, because unequal branches wait for a lane.
    pub fn queues_branches(&self) -> bool {
        self.items.is_none() && self.turns > 1
    }

    /// What stands for one of the fork's links once its branches are folded into it.
    pub fn folded(&self, link: Link) -> Option<Link> {
        match link.role {
            Role::Next => (link == self.starts[0]).then_some(Link { to: self.join, ..link }),
            _ => Some(link),
        }
    }
}
