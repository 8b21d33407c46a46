//! Shortest paths, which findings show as evidence.

use std::collections::VecDeque;

use super::{Graph, Link, NodeIndex};

/// The shortest walk of one link or more from any start to a goal, over the links that pass `keep`.
pub fn shortest_path(
    graph: &Graph,
    starts: &[NodeIndex],
    keep: impl Fn(Link) -> bool,
    is_goal: impl Fn(NodeIndex) -> bool,
) -> Option<Vec<Link>> {
    let mut arrival: Vec<Option<Link>> = vec![None; graph.indices().len()];
    let mut is_seen = vec![false; arrival.len()];
    starts.iter().for_each(|&start| is_seen[start] = true);
    let mut pending: VecDeque<NodeIndex> = starts.iter().copied().collect();
    while let Some(node) = pending.pop_front() {
        for link in graph.outgoing(node).filter(|&link| keep(link)) {
            if is_goal(link.to) {
                let mut path: Vec<_> =
                    std::iter::successors(Some(link), |link| arrival[link.from]).collect();
                path.reverse();
                return Some(path);
            }
            if !std::mem::replace(&mut is_seen[link.to], true) {
                arrival[link.to] = Some(link);
                pending.push_back(link.to);
            }
        }
    }
    None
}
