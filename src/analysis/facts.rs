//! What the rules need to know about a workflow, gathered once for a check.

use std::cell::OnceCell;

use foldhash::HashSet;

use super::{Access, Graph, Loops, Reach, accesses};
use crate::model::{Name, Workflow, fresh_name};

pub struct Facts<'a> {
    pub workflow: &'a Workflow,
    pub graph: Graph<'a>,
    pub reach: Reach,
    pub loops: Loops,
    /// The loops that remain when capped routes are left out.
    pub uncapped_loops: Loops,
    pub accesses: Vec<Access<'a>>,
    awaited_ids: OnceCell<HashSet<&'a str>>,
    fresh_end: OnceCell<Name>,
}

impl<'a> Facts<'a> {
    pub fn new(workflow: &'a Workflow) -> Self {
        let graph = Graph::new(workflow);
        let reach = Reach::new(&graph);
        let loops = Loops::new(&graph, &reach, |_| true);
        let uncapped_loops =
            Loops::new(&graph, &reach, |link| link.cap.is_none() && loops.holds(link));
        Self {
            workflow,
            accesses: accesses(&graph),
            graph,
            reach,
            loops,
            uncapped_loops,
            awaited_ids: OnceCell::new(),
            fresh_end: OnceCell::new(),
        }
    }

    /// Whether a node has this id, or a dangling edge is waiting for it.
    pub fn is_id_taken(&self, id: &str) -> bool {
        let awaited = self.awaited_ids.get_or_init(|| {
            let edges = self.graph.refused.iter().map(|&(edge, _)| &self.workflow.edges[edge]);
            edges.flat_map(|edge| [&*edge.from, &*edge.to]).collect()
        });
        self.workflow.nodes.contains_key(id) || awaited.contains(id)
    }

    /// An id for an end that a fix adds. Such fixes are applied singly, so they can all share it.
    pub fn fresh_end(&self) -> &Name {
        self.fresh_end.get_or_init(|| fresh_name("end", "end", |id| self.is_id_taken(id)))
    }
}
