//! The dearest flow through a loop: one path, and any cycles that the caps and visit limits allow.
//!
//! Every walk is such a flow, so none is dearer. A flow is a walk if its cycles all touch its path.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::circuit::{Circuit, Stakes, Tour};

/// More room than the limits of a file can add up to.
const UNLIMITED: u64 = u64::MAX;
/// More than any path is worth, so that a flow takes a required link whenever it can.
const REQUIRED: i128 = 1 << 100;

/// Narrows the walks that a flow stands for.
#[derive(Clone, Default)]
pub(super) struct Terms {
    pub avoided_nodes: Vec<usize>,
    pub required_links: Vec<usize>,
}

/// How many more steps a search may take before it settles for a looser bound.
pub(super) struct Effort(pub usize);

pub(super) struct OutOfEffort;

impl Effort {
    pub fn spend(&mut self, steps: usize) -> Result<(), OutOfEffort> {
        self.0 = self.0.checked_sub(steps).ok_or(OutOfEffort)?;
        Ok(())
    }
}

/// The dearest flow from `entry`, or `None` if no flow meets the terms.
pub(super) fn dearest(
    circuit: &Circuit,
    stakes: &Stakes,
    entry: usize,
    terms: &Terms,
    effort: &mut Effort,
) -> Result<Option<Tour>, OutOfEffort> {
    let (nodes, links) = (circuit.nodes.len(), circuit.links.len());
    effort.spend(nodes + links)?;
    let (order, ranks) = depth_first_order(circuit, entry);
    let (way_in, way_out) = (|node: usize| 2 * ranks[node], |node: usize| 2 * ranks[node] + 1);

    // Arc `n` is the visit to node `n`. The links follow, and then the required links once more.
    let mut network = Network::new(2 * nodes, nodes + links + terms.required_links.len());
    let mut rooms: Vec<_> = circuit.visit_limits.iter().map(|n| n.unwrap_or(UNLIMITED)).collect();
    terms.avoided_nodes.iter().for_each(|&node| rooms[node] = 0);
    let mut is_head = vec![false; nodes];
    circuit.links.iter().for_each(|link| is_head[link.to] |= ranks[link.to] <= ranks[link.from]);
    for node in 0..nodes {
        let room = if is_head[node] { 0 } else { rooms[node] };
        network.add(way_in(node), way_out(node), room, stakes.visit[node].into());
    }
    for (index, link) in circuit.links.iter().enumerate() {
        let room = link.cap.unwrap_or(UNLIMITED) - u64::from(terms.required_links.contains(&index));
        network.add(way_out(link.from), way_in(link.to), room, 0);
    }
    for link in terms.required_links.iter().map(|&index| circuit.links[index]) {
        network.add(way_out(link.from), way_in(link.to), 1, REQUIRED);
    }

    // With the heads of the cycles shut there is no cycle. Opening them one at a time, and filling
    // the cycles that each one closes, keeps it so that no cycle with room left gains anything.
    for &head in order.iter().filter(|&&node| is_head[node]) {
        network.open(head, rooms[head], effort)?;
    }

    network.explore(way_in(entry), effort)?;
    let ending = |node: usize| {
        let gain = network.gains[way_out(node)]? + i128::from(stakes.after(node).amount);
        Some((gain, stakes.exit[node].is_some()))
    };
    let Some(last) = (0..nodes).filter(|&node| ending(node).is_some()).max_by_key(|&n| ending(n))
    else {
        return Ok(None);
    };
    network.fill(way_out(last), 1);

    let mut takes: Vec<u64> = (nodes..nodes + links).map(|arc| network.flow(arc)).collect();
    for (offset, &link) in terms.required_links.iter().enumerate() {
        takes[link] = takes[link].saturating_add(network.flow(nodes + links + offset));
    }
    let meets_terms = terms.required_links.iter().all(|&link| takes[link] > 0);
    Ok(meets_terms.then_some(Tour { takes, last }))
}

/// The nodes in reverse postorder, in which only ways back run backwards, and each node's rank.
fn depth_first_order(circuit: &Circuit, entry: usize) -> (Vec<usize>, Vec<usize>) {
    let mut is_seen = vec![false; circuit.nodes.len()];
    is_seen[entry] = true;
    let (mut path, mut order) = (vec![(entry, circuit.links_from(entry))], Vec::new());
    while let Some((node, links)) = path.last_mut() {
        if let Some(next) = links.map(|link| circuit.links[link].to).find(|&to| !is_seen[to]) {
            is_seen[next] = true;
            path.push((next, circuit.links_from(next)));
        } else {
            order.push(*node);
            path.pop();
        }
    }
    order.reverse();
    let mut ranks = vec![0; order.len()];
    order.iter().enumerate().for_each(|(rank, &node)| ranks[node] = rank);
    (order, ranks)
}

/// One direction of an arc. Half `2n` is arc `n`, and half `2n + 1` takes its flow back.
struct Half {
    to: usize,
    room: u64,
    gain: i128,
    /// The next half that leaves the same vertex.
    sibling: Option<usize>,
}

/// A residual network, with the dearest paths from the vertex that was explored last.
struct Network {
    halves: Vec<Half>,
    first_halves: Vec<Option<usize>>,
    gains: Vec<Option<i128>>,
    arrivals: Vec<Option<usize>>,
    reached: Vec<usize>,
}

impl Network {
    fn new(vertices: usize, arcs: usize) -> Self {
        Self {
            halves: Vec::with_capacity(2 * arcs),
            first_halves: vec![None; vertices],
            gains: vec![None; vertices],
            arrivals: vec![None; vertices],
            reached: Vec::new(),
        }
    }

    fn add(&mut self, from: usize, to: usize, room: u64, gain: i128) {
        for (from, to, room, gain) in [(from, to, room, gain), (to, from, 0, -gain)] {
            let sibling = self.first_halves[from].replace(self.halves.len());
            self.halves.push(Half { to, room, gain, sibling });
        }
    }

    fn flow(&self, arc: usize) -> u64 {
        self.halves[2 * arc + 1].room
    }

    /// Gives a shut arc room, and fills the cycles through it, dearest first, while they gain.
    fn open(&mut self, arc: usize, mut room: u64, effort: &mut Effort) -> Result<(), OutOfEffort> {
        let Half { to, gain, .. } = self.halves[2 * arc];
        let from = self.halves[2 * arc + 1].to;
        while room > 0 {
            self.explore(to, effort)?;
            if self.gains[from].is_none_or(|back| back + gain <= 0) {
                break;
            }
            let times = self.fill(from, room);
            self.halves[2 * arc + 1].room += times;
            room -= times;
        }
        self.halves[2 * arc].room = room;
        Ok(())
    }

    /// Bellman and Ford's search, lowest vertex first, which settles most vertices at once.
    fn explore(&mut self, start: usize, effort: &mut Effort) -> Result<(), OutOfEffort> {
        self.reached.drain(..).for_each(|vertex| self.gains[vertex] = None);
        self.reached.push(start);
        (self.gains[start], self.arrivals[start]) = (Some(0), None);
        let mut pending = BinaryHeap::from([(Reverse(start), 0)]);
        while let Some((Reverse(vertex), so_far)) = pending.pop() {
            let mut next = self.first_halves[vertex].filter(|_| self.gains[vertex] == Some(so_far));
            while let Some(index) = next {
                effort.spend(1)?;
                let Half { to, room, gain, sibling } = self.halves[index];
                if room > 0 && self.gains[to] < Some(so_far + gain) {
                    if self.gains[to].replace(so_far + gain).is_none() {
                        self.reached.push(to);
                    }
                    self.arrivals[to] = Some(index);
                    pending.push((Reverse(to), so_far + gain));
                }
                next = sibling;
            }
        }
        Ok(())
    }

    /// Sends as much as fits, up to `most`, along the dearest path to `end`.
    fn fill(&mut self, end: usize, most: u64) -> u64 {
        let earlier = |&half: &usize| self.arrivals[self.halves[half ^ 1].to];
        let path: Vec<usize> = std::iter::successors(self.arrivals[end], earlier).collect();
        let times = path.iter().map(|&half| self.halves[half].room).fold(most, u64::min);
        for half in path {
            self.halves[half].room -= times;
            self.halves[half ^ 1].room += times;
        }
        times
    }
}
