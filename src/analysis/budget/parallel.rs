//! A fork as one step, worth what its branches are worth together.

use std::sync::Arc;

use super::Measure;
use crate::{
    analysis::{Fork, Forks, Graph, Link, NodeIndex},
    model::{DecidedBy, OnError, Role, Table, Tool},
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
    /// Whether a branch can ask a person. Branches that have asked are resumed one at a time.
    asks: bool,
}

impl Parallel {
    pub fn new(graph: &Graph, forks: &Forks, fork: &Fork, asks: bool) -> Option<Self> {
        let node = graph.node(fork.node);
        let items = node.for_each.is_some().then(|| node.max_items.count());
        let count = items.unwrap_or(fork.branches.len() as u64);
        Some(Self {
            starts: fork.branches.iter().map(|&branch| forks.branches[branch].start).collect(),
            join: fork.join?,
            items,
            turns: if asks { count.max(1) } else { count.div_ceil(node.lanes(count)) },
            asks,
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

    /// Whether the time is only a bound, because unequal branches wait for a lane or an answer.
    pub fn queues_branches(&self) -> bool {
        (self.items.is_none() || self.asks) && self.turns > 1
    }

    /// What stands for one of the fork's links once its branches are folded into it.
    pub fn folded(&self, link: Link) -> Option<Link> {
        match link.role {
            Role::Next => (link == self.starts[0]).then_some(Link { to: self.join, ..link }),
            _ => Some(link),
        }
    }
}

/// For each fork, whether some node in its branches can stop the run to ask a person.
pub(super) fn asking(graph: &Graph, forks: &Forks) -> Vec<bool> {
    let asks = |tool: &Tool| tool.asks_approval() || tool.on_error == OnError::AskPerson;
    let has_asking_tool = |node: NodeIndex| {
        let mut tools = graph.node(node).tools.iter().chain(&graph.node(node).tool);
        tools.any(|name| with_fallbacks(&graph.workflow.tools, name).any(|it| asks(it)))
    };
    let mut asking = vec![false; forks.all.len()];
    for node in graph.indices().filter(|&node| forks.branch_of(node).is_some()) {
        if graph.node(node).decided_by == DecidedBy::Person
            || graph.workers_of(node).chain([node]).any(has_asking_tool)
        {
            forks.around(node).for_each(|branch| asking[forks.branches[branch].fork] = true);
        }
    }
    asking
}

fn with_fallbacks<'a>(
    tools: &'a Table<Arc<Tool>>,
    name: &str,
) -> impl Iterator<Item = &'a Arc<Tool>> {
    std::iter::successors(tools.get(name), |tool| tools.get(tool.fallback.as_ref()?))
        .take(tools.len())
}
