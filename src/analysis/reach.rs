//! Where a run can go, and from where it can end.

use super::{Graph, Link, NodeIndex, traversal::reverse_postorder};
use crate::{
    model::{Kind, Role},
    order::Order,
};

const NEVER: usize = usize::MAX;

pub struct Reach {
    pub entries: Vec<NodeIndex>,
    /// Whether an entry leads anywhere. If none does, every flow node counts as reached.
    pub is_known: bool,
    /// The reached nodes, each before its successors except along a way back.
    pub order: Vec<NodeIndex>,
    ranks: Vec<usize>,
    steps_to_end: Vec<usize>,
    has_refused_edge: Vec<bool>,
}

impl Link {
    /// Whether a run can count on it: no cap closes it, and it needs no failure.
    pub fn is_dependable(self) -> bool {
        self.cap.is_none() && self.role != Role::Failure
    }
}

impl Reach {
    pub fn new(graph: &Graph) -> Self {
        let entries: Vec<_> = graph.of_kind(Kind::Entry).collect();
        let is_known = entries.iter().any(|&entry| graph.outgoing(entry).next().is_some());
        let mut roots = entries.clone();
        if !is_known {
            roots.extend(graph.indices().filter(|&node| graph.kind(node) != Kind::Worker));
            roots.order_by_key(|&node| graph.incoming(node).next().is_some());
        }
        let order = reverse_postorder(graph, &roots);
        let mut ranks = vec![NEVER; graph.indices().len()];
        for (rank, &node) in order.iter().enumerate() {
            ranks[node] = rank;
        }

        let mut has_refused_edge = vec![false; ranks.len()];
        for &(edge, _) in &graph.refused {
            if let Some(source) = graph.index_of(&graph.workflow.edges[edge].from) {
                has_refused_edge[source] = graph.kind(source) != Kind::Worker;
            }
        }
        let steps_to_end =
            steps_to(graph, |node| has_refused_edge[node] || graph.ends_the_run(node));
        Self { entries, is_known, order, ranks, steps_to_end, has_refused_edge }
    }

    pub fn is_reached(&self, node: NodeIndex) -> bool {
        self.ranks[node] != NEVER
    }

    /// A reached node's position in `order`.
    pub fn rank(&self, node: NodeIndex) -> usize {
        self.ranks[node]
    }

    /// Every cycle holds at least one such link.
    pub fn is_way_back(&self, link: Link) -> bool {
        self.ranks[link.to] <= self.ranks[link.from]
    }

    /// Whether a refused edge leaves the node. Once mended it may be a way out, so it counts as one.
    pub fn has_refused_edge(&self, node: NodeIndex) -> bool {
        self.has_refused_edge[node]
    }

    /// The fewest dependable links from the node to a way out.
    pub fn steps_to_end(&self, node: NodeIndex) -> Option<usize> {
        Some(self.steps_to_end[node]).filter(|&steps| steps != NEVER)
    }

    pub fn is_trapped(&self, node: NodeIndex) -> bool {
        self.steps_to_end(node).is_none()
    }
}

fn steps_to(graph: &Graph, is_goal: impl Fn(NodeIndex) -> bool) -> Vec<usize> {
    let mut steps: Vec<_> = graph.indices().map(|n| if is_goal(n) { 0 } else { NEVER }).collect();
    let mut queue: Vec<_> = graph.indices().filter(|&node| steps[node] == 0).collect();
    let mut done = 0;
    while let Some(&node) = queue.get(done) {
        done += 1;
        for link in graph.incoming(node).filter(|link| link.is_dependable()) {
            if steps[link.from] == NEVER {
                steps[link.from] = steps[node] + 1;
                queue.push(link.from);
            }
        }
    }
    steps
}
