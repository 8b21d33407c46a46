//! The workflow as a graph.

use petgraph::{
    Direction,
    algo::kosaraju_scc,
    graph::DiGraph,
    visit::{DfsPostOrder, EdgeFiltered},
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

pub struct Graph<'a> {
    pub workflow: &'a Workflow,
    /// Edges from agents to their workers, sorted by agent.
    pub bindings: Vec<Link>,
    /// Edges that join nothing, by their index in the workflow.
    pub refused: Vec<(usize, Refusal)>,
    flow: DiGraph<(&'a Name, &'a Node), Link>,
    /// Each node's index, in file order.
    indices: Vec<NodeIndex>,
}

impl<'a> Graph<'a> {
    pub fn new(workflow: &'a Workflow) -> Self {
        let mut sorted: Vec<_> = workflow.nodes.iter().enumerate().collect();
        sorted.sort_unstable_by_key(|&(_, (id, _))| id);
        let mut graph = Self {
            workflow,
            bindings: Vec::new(),
            refused: Vec::new(),
            flow: DiGraph::with_capacity(sorted.len(), workflow.edges.len()),
            indices: vec![0; sorted.len()],
        };
        for (position, (id, node)) in sorted {
            graph.indices[position] = graph.flow.add_node((id, node)).index();
        }

        let mut links = Vec::with_capacity(workflow.edges.len());
        for (index, edge) in workflow.edges.iter().enumerate() {
            match graph.link(index, edge) {
                Ok(link) => links.push(link),
                Err(refusal) => graph.refused.push((index, refusal)),
            }
        }
        links.sort_unstable_by_key(|link| (link.from, link.to, link.role as u8, link.edge));
        graph.bindings = links.extract_if(.., |link| link.role == Role::Binding).collect();
        // Petgraph lists a node's edges newest first.
        for link in links.into_iter().rev() {
            graph.flow.add_edge(key(link.from), key(link.to), link);
        }
        graph
    }

    fn link(&self, index: usize, edge: &Edge) -> Result<Link, Refusal> {
        let from = self.index_of(&edge.from).ok_or(Refusal::MissingSource)?;
        let to = self.index_of(&edge.to).ok_or(Refusal::MissingTarget)?;
        let role = edge.role(Some(self.kind(from)), Some(self.kind(to)))?;
        let cap = edge.max_times.filter(|_| role == Role::Route).map(|cap| cap.count());
        Ok(Link { edge: index, from, to, role, cap })
    }

    /// The same nodes, with each link changed or left out.
    pub fn rewired(&self, change: impl Fn(Link) -> Option<Link>) -> Self {
        let mut flow = self.flow.clone();
        flow.clear_edges();
        for link in self.links().filter_map(change) {
            flow.add_edge(key(link.from), key(link.to), link);
        }
        let (bindings, refused) = (self.bindings.clone(), self.refused.clone());
        Self { workflow: self.workflow, bindings, refused, flow, indices: self.indices.clone() }
    }

    pub fn indices(&self) -> std::ops::Range<NodeIndex> {
        0..self.flow.node_count()
    }

    pub fn index_of(&self, id: &str) -> Option<NodeIndex> {
        Some(self.indices[self.workflow.nodes.get_index_of(id)?])
    }

    pub fn id(&self, index: NodeIndex) -> &'a Name {
        self.flow[key(index)].0
    }

    pub fn node(&self, index: NodeIndex) -> &'a Node {
        self.flow[key(index)].1
    }

    pub fn kind(&self, index: NodeIndex) -> Kind {
        self.node(index).kind
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = NodeIndex> {
        self.indices().filter(move |&index| self.kind(index) == kind)
    }

    /// The edges along which a run can leave a node, sorted by target.
    pub fn outgoing(&self, index: NodeIndex) -> impl Iterator<Item = Link> {
        self.flow.edges(key(index)).map(|edge| *edge.weight())
    }

    /// The edges along which a run can enter a node, sorted by source.
    pub fn incoming(&self, index: NodeIndex) -> impl Iterator<Item = Link> {
        self.flow.edges_directed(key(index), Direction::Incoming).map(|edge| *edge.weight())
    }

    /// Every edge along which a run can move.
    pub fn links(&self) -> impl Iterator<Item = Link> {
        self.flow.edge_weights().copied()
    }

    pub fn bindings_of(&self, agent: NodeIndex) -> impl Iterator<Item = &Link> {
        let first = self.bindings.partition_point(|link| link.from < agent);
        self.bindings[first..].iter().take_while(move |link| link.from == agent)
    }

    pub fn workers_of(&self, agent: NodeIndex) -> impl Iterator<Item = NodeIndex> {
        self.bindings_of(agent).map(|link| link.to)
    }

    /// Whether the node's model has any tool or worker to call.
    pub fn offers_tools(&self, index: NodeIndex) -> bool {
        let node = self.node(index);
        node.kind.has("tools")
            && (!node.tools.is_empty() || self.workers_of(index).next().is_some())
    }

    /// Whether a run that gets through this node is over: an end, or a step with no next step.
    pub fn ends_the_run(&self, index: NodeIndex) -> bool {
        let kind = self.kind(index);
        kind == Kind::End
            || (kind.is_step() && self.outgoing(index).all(|link| link.role != Role::Next))
    }

    /// The nodes that the roots reach, each before its successors unless a cycle forbids it.
    pub fn reverse_postorder(&self, roots: &[NodeIndex]) -> Vec<NodeIndex> {
        let mut search = DfsPostOrder::empty(&self.flow);
        let mut order = Vec::with_capacity(self.flow.node_count());
        for &root in roots {
            search.move_to(key(root));
            order.extend(std::iter::from_fn(|| search.next(&self.flow)).map(|node| node.index()));
        }
        order.reverse();
        order
    }

    /// The strongly connected components over the links that pass `keep`, last to run first.
    pub fn components(&self, keep: impl Fn(Link) -> bool) -> Vec<Vec<NodeIndex>> {
        let kept = EdgeFiltered::from_fn(&self.flow, |edge| keep(*edge.weight()));
        let indices = |members: Vec<petgraph::graph::NodeIndex>| {
            members.into_iter().map(|member| member.index()).collect()
        };
        kosaraju_scc(&kept).into_iter().map(indices).collect()
    }
}

fn key(index: NodeIndex) -> petgraph::graph::NodeIndex {
    petgraph::graph::NodeIndex::new(index)
}
