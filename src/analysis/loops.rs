//! The loops of a graph, or of the part of it that a rule looks at.

use super::{Graph, Link, NodeIndex, Reach};
use crate::order::Order;

/// The strongly connected components that hold a cycle and that a run can reach.
pub struct Loops {
    /// Each loop's nodes, in the order in which a run meets them.
    pub members: Vec<Vec<NodeIndex>>,
    loop_of: Vec<Option<usize>>,
}

impl Loops {
    pub fn new(graph: &Graph, reach: &Reach, keep: impl Fn(Link) -> bool) -> Self {
        let keep = |link: Link| reach.is_reached(link.from) && keep(link);
        let is_cyclic = |members: &Vec<NodeIndex>| {
            members.len() > 1
                || graph.outgoing(members[0]).any(|link| link.to == link.from && keep(link))
        };
        let mut members = Vec::new();
        if graph.links().any(|link| reach.is_way_back(link) && keep(link)) {
            members.extend(graph.components(keep).into_iter().filter(is_cyclic));
        }
        for nodes in &mut members {
            nodes.order_by_key(|&node| reach.rank(node));
        }
        members.order_by_key(|nodes| reach.rank(nodes[0]));

        let mut loop_of = vec![None; graph.indices().len()];
        for (index, nodes) in members.iter().enumerate() {
            nodes.iter().for_each(|&node| loop_of[node] = Some(index));
        }
        Self { members, loop_of }
    }

    /// The loops that cross no capped route, whose nodes `max_visits` limits.
    pub fn uncapped(graph: &Graph) -> Self {
        Self::new(graph, &Reach::new(graph), |link| link.cap.is_none())
    }

    pub fn contains(&self, node: NodeIndex) -> bool {
        self.loop_of[node].is_some()
    }

    /// Whether both ends of the link lie in one loop.
    pub fn holds(&self, link: Link) -> bool {
        self.contains(link.from) && self.loop_of[link.from] == self.loop_of[link.to]
    }
}
