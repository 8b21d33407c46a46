//! Which fork each join closes, and which branch each node lies in.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{Graph, Link, NodeIndex, traversal::reverse_postorder};
use crate::{
    model::{Kind, Role},
    order::Order,
};

/// How deeply forks may nest. Runs recurse that far.
pub const DEEPEST_FORK: usize = 16;

#[derive(Default)]
pub struct Forks {
    /// Each before the forks in its branches.
    pub all: Vec<Fork>,
    pub branches: Vec<Branch>,
    /// The joins that a run can reach outside any branch.
    pub stray_joins: Vec<NodeIndex>,
    /// By node. Empty if there is no fork or join, so that such workflows pay nothing.
    seats: Vec<Option<Seat>>,
}

pub struct Fork {
    pub node: NodeIndex,
    pub join: Option<NodeIndex>,
    /// Indices into `branches`, in the order of their edges.
    pub branches: Vec<usize>,
    /// One thing that is wrong with it, if a run can reach it.
    pub flaw: Option<Flaw>,
}

pub struct Branch {
    /// An index into `all`.
    pub fork: usize,
    pub start: Link,
    /// How many forks enclose it.
    pub depth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The run ends at this node of a branch.
    Ends(NodeIndex),
    /// The link joins one of its branches to a node outside that branch.
    Crosses(Link),
    /// The link leads to a second join, or to the join of another fork.
    WrongJoin(Link),
    TooDeep,
}

#[derive(Clone, Copy)]
struct Seat {
    /// The innermost branch that holds the node.
    branch: Option<usize>,
    /// The fork that the node is, or is the join of.
    fork: Option<usize>,
}

impl Forks {
    pub fn new(graph: &Graph) -> Self {
        let mut forks = Self::default();
        if graph.indices().any(|node| matches!(graph.kind(node), Kind::Fork | Kind::Join)) {
            forks.seats = vec![None; graph.indices().len()];
            let mut survey = Survey { graph, forks, pending: BinaryHeap::new(), is_live: true };
            graph.of_kind(Kind::Entry).for_each(|entry| survey.explore(entry));
            // The canvas shades a fork that is not connected yet, too.
            survey.is_live = false;
            let roots: Vec<_> = graph.of_kind(Kind::Fork).collect();
            let order = reverse_postorder(graph, &roots).into_iter();
            order.filter(|&it| graph.kind(it) == Kind::Fork).for_each(|it| survey.explore(it));
            forks = survey.forks;
        }
        forks
    }

    /// The innermost branch that holds a node.
    pub fn branch_of(&self, node: NodeIndex) -> Option<usize> {
        self.seats.get(node)?.as_ref()?.branch
    }

    /// The index of the fork that a node is, or is the join of.
    pub fn index_at(&self, node: NodeIndex) -> Option<usize> {
        self.seats.get(node)?.as_ref()?.fork
    }

    pub fn at(&self, node: NodeIndex) -> Option<&Fork> {
        Some(&self.all[self.index_at(node)?])
    }

    pub fn fork_of(&self, branch: usize) -> &Fork {
        &self.all[self.branches[branch].fork]
    }

    /// Every branch that holds a node, innermost first.
    pub fn around(&self, node: NodeIndex) -> impl Iterator<Item = usize> {
        std::iter::successors(self.branch_of(node), |&it| self.branch_of(self.fork_of(it).node))
    }

    pub fn depth(&self, node: NodeIndex) -> usize {
        self.depth_in(self.branch_of(node))
    }

    /// The branch that a link brings to its join.
    pub fn closed_by(&self, link: Link) -> Option<usize> {
        let fork = self.at(link.to).filter(|fork| fork.join == Some(link.to))?;
        if link.from == fork.node {
            let place = fork.branches.binary_search_by_key(&link.edge, |&it| self.edge_of(it));
            return Some(fork.branches[place.ok()?]);
        }
        self.branch_of(link.from).filter(|&branch| self.fork_of(branch).node == fork.node)
    }

    fn edge_of(&self, branch: usize) -> usize {
        self.branches[branch].start.edge
    }

    fn depth_in(&self, branch: Option<usize>) -> usize {
        branch.map_or(0, |branch| self.branches[branch].depth)
    }
}

/// Seats nodes from the outside in, so that a node which a branch strays to keeps its own seat.
struct Survey<'a> {
    graph: &'a Graph<'a>,
    forks: Forks,
    pending: BinaryHeap<Reverse<(usize, NodeIndex)>>,
    is_live: bool,
}

impl Survey<'_> {
    fn explore(&mut self, root: NodeIndex) {
        if self.forks.seats[root].is_none() {
            self.seat(root, Seat { branch: None, fork: None });
        }
        let graph = self.graph;
        while let Some(Reverse((_, node))) = self.pending.pop() {
            let branch = self.forks.branch_of(node);
            if graph.kind(node) == Kind::Fork {
                self.open(node, branch);
            } else {
                graph.outgoing(node).for_each(|link| self.follow(link, branch));
            }
            if graph.ends_the_run(node) {
                self.blame(branch, Flaw::Ends(node));
            }
        }
    }

    fn open(&mut self, node: NodeIndex, outer: Option<usize>) {
        let (graph, fork) = (self.graph, self.forks.all.len());
        let depth = self.forks.depth_in(outer) + 1;
        self.forks.seats[node] = Some(Seat { branch: outer, fork: Some(fork) });
        let flaw = (depth > DEEPEST_FORK && self.is_live).then_some(Flaw::TooDeep);
        self.forks.all.push(Fork { node, join: None, branches: Vec::new(), flaw });
        let links = |role| graph.outgoing(node).filter(move |link| link.role == role);
        links(Role::Failure).for_each(|link| self.follow(link, outer));
        let mut branches = Vec::new();
        for start in links(Role::Next).filter(|_| depth <= DEEPEST_FORK) {
            branches.push(self.forks.branches.len());
            self.forks.branches.push(Branch { fork, start, depth });
            self.follow(start, branches.last().copied());
        }
        branches.order_by_key(|&branch| self.forks.edge_of(branch));
        self.forks.all[fork].branches = branches;
    }

    fn follow(&mut self, link: Link, branch: Option<usize>) {
        match (self.forks.seats[link.to], self.graph.kind(link.to)) {
            (seat, Kind::Join) => self.meet(link, branch, seat),
            (None, _) => self.seat(link.to, Seat { branch, fork: None }),
            (Some(seat), _) if seat.branch != branch => {
                let inner = [seat.branch, branch].into_iter();
                let inner = inner.max_by_key(|&branch| self.forks.depth_in(branch));
                self.blame(inner.flatten(), Flaw::Crosses(link));
            }
            (Some(_), _) => {}
        }
    }

    fn meet(&mut self, link: Link, branch: Option<usize>, seat: Option<Seat>) {
        let fork = branch.map(|branch| self.forks.branches[branch].fork);
        match (fork, seat.map(|seat| seat.fork)) {
            (None, None) => {
                self.forks.stray_joins.extend(self.is_live.then_some(link.to));
                self.seat(link.to, Seat { branch: None, fork: None });
            }
            (Some(fork), None) if self.forks.all[fork].join.is_none() => {
                self.forks.all[fork].join = Some(link.to);
                let branch = self.forks.branch_of(self.forks.all[fork].node);
                self.seat(link.to, Seat { branch, fork: Some(fork) });
            }
            (fork, Some(owner)) if fork == owner => {}
            (None, Some(owner)) => self.blame_fork(owner, Flaw::Crosses(link)),
            (Some(_), Some(None)) => {
                // Something outside the fork got there first, so the join is not at fault.
                self.forks.stray_joins.retain(|&join| join != link.to || !self.is_live);
                self.blame_fork(fork, Flaw::WrongJoin(link));
            }
            (Some(_), _) => self.blame_fork(fork, Flaw::WrongJoin(link)),
        }
    }

    fn seat(&mut self, node: NodeIndex, seat: Seat) {
        self.forks.seats[node] = Some(seat);
        self.pending.push(Reverse((self.forks.depth_in(seat.branch), node)));
    }

    fn blame(&mut self, branch: Option<usize>, flaw: Flaw) {
        self.blame_fork(branch.map(|branch| self.forks.branches[branch].fork), flaw);
    }

    fn blame_fork(&mut self, fork: Option<usize>, flaw: Flaw) {
        if let Some(fork) = fork.filter(|_| self.is_live) {
            let known = &mut self.forks.all[fork].flaw;
            // A branch that has strayed comes to an end too, but that is not its mistake.
            known.take_if(|known| matches!((known, flaw), (Flaw::Ends(_), Flaw::Crosses(_))));
            known.get_or_insert(flaw);
        }
    }
}
