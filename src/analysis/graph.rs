//! The workflow as a graph.

use super::{
    groups::Groups,
    traversal::{self, Direction},
};
use crate::model::{Edge, Kind, Name, Node, Refusal, Role, Workflow};

/// A node's rank among the sorted ids, so that no result can depend on the order in the file.
pub type NodeIndex = usize;

/// An edge between two nodes that may be joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// Its index in the workflow's `edges`.
    pub edge: usize,
    pub from: NodeIndex,
    pub to: NodeIndex,
    pub role: Role,
    /// How often a route may be taken.
    pub cap: Option<u64>,
}

#[derive(Clone)]
pub struct Graph<'a> {
    pub workflow: &'a Workflow,
    /// Edges that join nothing, by their index in the workflow.
    pub refused: Vec<(usize, Refusal)>,
    nodes: Vec<(&'a Name, &'a Node)>,
    /// Apart from `nodes`, so that looking for one kind does not pull every node into the cache.
    kinds: Vec<Kind>,
    outgoing: Groups<Link>,
    incoming: Groups<Link>,
    bindings: Groups<Link>,
    /// Each node's index, in file order.
    indices: Vec<NodeIndex>,
}

impl<'a> Graph<'a> {
    pub fn new(workflow: &'a Workflow) -> Self {
        let count = workflow.nodes.len();
        let mut sorted = Vec::with_capacity(count);
        for (position, (id, node)) in workflow.nodes.iter().enumerate() {
            sorted.push((leading_bytes(id), id, position, node));
        }
        sorted.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| a.1.cmp(b.1)));
        let no_links = Groups::with_capacity(0);
        let mut graph = Self {
            workflow,
            refused: Vec::new(),
            nodes: Vec::with_capacity(count),
            kinds: Vec::with_capacity(count),
            outgoing: no_links.clone(),
            incoming: no_links.clone(),
            bindings: no_links,
            indices: vec![0; count],
        };
        for (_, id, position, node) in sorted {
            graph.indices[position] = graph.nodes.len();
            graph.nodes.push((id, node));
            graph.kinds.push(node.kind);
        }

        let mut links = Vec::with_capacity(workflow.edges.len());
        let (mut failures, mut bindings) = (Vec::new(), Vec::new());
        for (index, edge) in workflow.edges.iter().enumerate() {
            match graph.link(index, edge) {
                Ok(link) if link.role == Role::Binding => bindings.push(link),
                Ok(link) if link.role == Role::Failure => failures.push(link),
                Ok(link) => links.push(link),
                Err(refusal) => graph.refused.push((index, refusal)),
            }
        }
        // Between the same two nodes, a next step comes before a failure edge whatever the file says.
        links.append(&mut failures);
        graph.set_links(&links);
        graph.bindings = by_source(&bindings, count);
        graph
    }

    fn set_links(&mut self, links: &[Link]) {
        self.outgoing = by_source(links, self.nodes.len());
        self.incoming = Groups::by_key(&self.outgoing.items, self.nodes.len(), |link| link.to);
    }

    fn link(&self, index: usize, edge: &Edge) -> Result<Link, Refusal> {
        let from = self.index_of(&edge.from).ok_or(Refusal::MissingSource)?;
        let to = self.index_of(&edge.to).ok_or(Refusal::MissingTarget)?;
        let role = edge.role(Some(self.kind(from)), Some(self.kind(to)))?;
        let cap = edge.max_times.filter(|_| role == Role::Route).map(|cap| cap.count());
        Ok(Link { edge: index, from, to, role, cap })
    }

    /// The same nodes, with each link changed or left out.
    pub(super) fn rewired(&self, change: impl Fn(Link) -> Option<Link>) -> Self {
        let mut graph = self.clone();
        graph.set_links(&self.links().filter_map(change).collect::<Vec<_>>());
        graph
    }

    pub fn indices(&self) -> std::ops::Range<NodeIndex> {
        0..self.nodes.len()
    }

    pub fn index_of(&self, id: &str) -> Option<NodeIndex> {
        Some(self.indices[self.workflow.nodes.get_index_of(id)?])
    }

    pub fn id(&self, index: NodeIndex) -> &'a Name {
        self.nodes[index].0
    }

    pub fn node(&self, index: NodeIndex) -> &'a Node {
        self.nodes[index].1
    }

    pub fn kind(&self, index: NodeIndex) -> Kind {
        self.kinds[index]
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = NodeIndex> {
        self.indices().filter(move |&index| self.kind(index) == kind)
    }

    /// The edges along which a run can leave a node, sorted by target.
    pub fn outgoing(&self, index: NodeIndex) -> impl Iterator<Item = Link> {
        self.outgoing.get(index).iter().copied()
    }

    /// The edges along which a run can enter a node, sorted by source.
    pub fn incoming(&self, index: NodeIndex) -> impl Iterator<Item = Link> {
        self.incoming.get(index).iter().copied()
    }

    /// The links that a search in this direction can follow from a node.
    #[inline]
    pub(super) fn links_at(&self, index: NodeIndex, direction: Direction) -> &[Link] {
        match direction {
            Direction::Forwards => self.outgoing.get(index),
            Direction::Backwards => self.incoming.get(index),
        }
    }

    /// Every edge along which a run can move, sorted by source and then by target.
    pub fn links(&self) -> impl Iterator<Item = Link> {
        self.outgoing.items.iter().copied()
    }

    /// The edges from agents to their workers, sorted by agent and then by worker.
    pub fn bindings(&self) -> &[Link] {
        &self.bindings.items
    }

    pub fn bindings_of(&self, agent: NodeIndex) -> impl Iterator<Item = &Link> {
        self.bindings.get(agent).iter()
    }

    pub fn workers_of(&self, agent: NodeIndex) -> impl Iterator<Item = NodeIndex> {
        self.bindings_of(agent).map(|link| link.to)
    }

    /// Whether the node's model has any tool or worker to call.
    pub fn offers_tools(&self, index: NodeIndex) -> bool {
        !self.bindings.get(index).is_empty()
            || (!self.node(index).tools.is_empty() && self.kind(index).has("tools"))
    }

    /// Whether a run that gets through this node is over: an end, or a step with no next step.
    pub fn ends_the_run(&self, index: NodeIndex) -> bool {
        let kind = self.kind(index);
        kind == Kind::End
            || (kind.is_step() && self.outgoing(index).all(|link| link.role != Role::Next))
    }

    /// The strongly connected components over the links that pass `keep`, last to run first.
    pub fn components(&self, keep: fn(&Link) -> bool) -> Vec<Vec<NodeIndex>> {
        let components = traversal::components(self, &keep);
        (0..components.count()).map(|index| components.get(index).to_vec()).collect()
    }
}

/// A number that orders ids as their text does, unless they start with the same eight bytes.
fn leading_bytes(id: &str) -> u64 {
    let mut bytes = [0; 8];
    let length = id.len().min(bytes.len());
    bytes[..length].copy_from_slice(&id.as_bytes()[..length]);
    u64::from_be_bytes(bytes)
}

/// Each node's links, sorted by target.
fn by_source(links: &[Link], nodes: usize) -> Groups<Link> {
    let by_target = Groups::by_key(links, nodes, |link| link.to);
    Groups::by_key(&by_target.items, nodes, |link| link.from)
}
