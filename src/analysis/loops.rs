//! The loops of a graph, or of the part of it that a rule looks at.

use super::{
    Graph, Link, NodeIndex, Reach,
    traversal::{Keep, components},
};

/// The strongly connected components that hold a cycle and that a run can reach.
pub struct Loops {
    /// Each loop's nodes, in the order in which a run meets them.
    pub members: Vec<Vec<NodeIndex>>,
    /// Each node's loop, and its position among the members. Empty if there is no loop.
    seats: Vec<Option<(usize, usize)>>,
}

impl Loops {
    pub fn new(graph: &Graph, reach: &Reach, keep: impl Fn(Link) -> bool) -> Self {
        Self::over(graph, reach, &|link| reach.is_reached(link.from) && keep(*link))
    }

    fn over(graph: &Graph, reach: &Reach, keep: Keep) -> Self {
        let mut loops = Self { members: Vec::new(), seats: Vec::new() };
        if !graph.links().any(|link| reach.is_way_back(link) && keep(&link)) {
            return loops;
        }
        let components = components(graph, keep);
        let mut component_of = vec![0; graph.indices().len()];
        for component in 0..components.count() {
            components.get(component).iter().for_each(|&node| component_of[node] = component);
        }
        let mut loop_of = vec![None; components.count()];
        loops.seats = vec![None; component_of.len()];
        for &node in &reach.order {
            let size = components.get(component_of[node]).len();
            if size > 1 || graph.outgoing(node).any(|link| link.to == node && keep(&link)) {
                let index = *loop_of[component_of[node]].get_or_insert_with(|| {
                    loops.members.push(Vec::with_capacity(size));
                    loops.members.len() - 1
                });
                loops.seats[node] = Some((index, loops.members[index].len()));
                loops.members[index].push(node);
            }
        }
        loops
    }

    /// The loops that cross no capped route, whose nodes `max_visits` limits.
    pub fn uncapped(graph: &Graph) -> Self {
        Self::new(graph, &Reach::new(graph), |link| link.cap.is_none())
    }

    pub fn contains(&self, node: NodeIndex) -> bool {
        self.seat(node).is_some()
    }

    /// The position in `members` of the node's loop.
    pub fn index_of(&self, node: NodeIndex) -> Option<usize> {
        Some(self.seat(node)?.0)
    }

    /// Whether both ends of the link lie in one loop.
    pub fn holds(&self, link: Link) -> bool {
        matches!((self.seat(link.from), self.seat(link.to)), (Some(from), Some(to)) if from.0 == to.0)
    }

    /// Where a node of a loop stands among its `members`.
    pub fn position(&self, member: NodeIndex) -> usize {
        self.seat(member).expect("a member has a seat").1
    }

    fn seat(&self, node: NodeIndex) -> Option<(usize, usize)> {
        *self.seats.get(node)?
    }
}
