//! Searches of the graph. Each keeps its own stack or queue, since a chain can be 20,000 nodes long.

use super::{Graph, Link, NodeIndex, groups::Groups};

/// Which links a search follows.
pub(super) type Keep<'a> = &'a dyn Fn(&Link) -> bool;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Forwards,
    Backwards,
}

impl Link {
    /// The end at which a search in this direction arrives.
    pub(super) fn far_end(&self, direction: Direction) -> NodeIndex {
        if direction == Direction::Forwards { self.to } else { self.from }
    }
}

/// The nodes that the roots reach, each before its successors unless a cycle forbids it.
pub(super) fn reverse_postorder(graph: &Graph, roots: &[NodeIndex]) -> Vec<NodeIndex> {
    let mut order = postorder(graph, roots, Direction::Forwards, &|_| true);
    order.reverse();
    order
}

fn postorder(
    graph: &Graph,
    roots: &[NodeIndex],
    direction: Direction,
    keep: Keep,
) -> Vec<NodeIndex> {
    let mut is_seen = vec![false; graph.indices().len()];
    let mut order = Vec::with_capacity(is_seen.len());
    // Each node on the way down, with the links that it has yet to follow.
    let mut path = Vec::new();
    for &root in roots {
        if !std::mem::replace(&mut is_seen[root], true) {
            path.push((root, graph.links_at(root, direction)));
        }
        while let Some((node, links)) = path.last_mut() {
            let Some(link) = links.split_off_last() else {
                order.push(*node);
                path.pop();
                continue;
            };
            let next = link.far_end(direction);
            if !is_seen[next] && keep(link) {
                is_seen[next] = true;
                path.push((next, graph.links_at(next, direction)));
            }
        }
    }
    order
}

/// The strongly connected components, last to run first, by Kosaraju's algorithm.
pub(super) fn components(graph: &Graph, keep: Keep) -> Groups<NodeIndex> {
    let all: Vec<_> = graph.indices().collect();
    let mut components = Groups::with_capacity(all.len());
    let mut is_placed = vec![false; all.len()];
    let mut pending = Vec::new();
    for &root in postorder(graph, &all, Direction::Backwards, keep).iter().rev() {
        if is_placed[root] {
            continue;
        }
        pending.push(root);
        while let Some(node) = pending.pop() {
            if std::mem::replace(&mut is_placed[node], true) {
                continue;
            }
            components.items.push(node);
            for link in graph.links_at(node, Direction::Forwards) {
                if !is_placed[link.to] && keep(link) {
                    pending.push(link.to);
                }
            }
        }
        components.close_group();
    }
    components
}

/// The shortest walk of one link or more from any start to a goal.
pub fn shortest_path(
    graph: &Graph,
    starts: &[NodeIndex],
    keep: impl Fn(Link) -> bool,
    is_goal: impl Fn(NodeIndex) -> bool,
) -> Option<Vec<Link>> {
    breadth_first(graph, starts, &|link| keep(*link), &is_goal)
}

fn breadth_first(
    graph: &Graph,
    starts: &[NodeIndex],
    keep: Keep,
    is_goal: &dyn Fn(NodeIndex) -> bool,
) -> Option<Vec<Link>> {
    let mut arrival: Vec<Option<&Link>> = vec![None; graph.indices().len()];
    let mut is_seen = vec![false; arrival.len()];
    starts.iter().for_each(|&start| is_seen[start] = true);
    let (mut queue, mut done) = (starts.to_vec(), 0);
    while let Some(&node) = queue.get(done) {
        done += 1;
        for link in graph.links_at(node, Direction::Forwards).iter().filter(|link| keep(link)) {
            if is_goal(link.to) {
                let backwards = std::iter::successors(Some(link), |link| arrival[link.from]);
                let mut path: Vec<_> = backwards.copied().collect();
                path.reverse();
                return Some(path);
            }
            if !std::mem::replace(&mut is_seen[link.to], true) {
                arrival[link.to] = Some(link);
                queue.push(link.to);
            }
        }
    }
    None
}
