//! What the rules need to know about a workflow, gathered once for a check.

use std::cell::OnceCell;

use foldhash::HashSet;

use super::{
    Access, BranchWrites, Budget, Coverage, Forks, Graph, Loops, Mode, Reach, accesses,
    groups::Groups,
};
use crate::model::{Name, Variable, Workflow, fresh_name};

pub struct Facts<'a> {
    pub workflow: &'a Workflow,
    pub graph: Graph<'a>,
    pub reach: Reach,
    pub loops: Loops,
    /// The loops that remain when capped routes are left out.
    pub uncapped_loops: Loops,
    pub forks: Forks,
    pub branch_writes: BranchWrites,
    /// Sorted by variable, the undeclared first, and then by node.
    pub accesses: Vec<Access<'a>>,
    /// One for each router that decides by rules.
    pub coverage: Vec<Coverage>,
    /// Filled in once the workflow is known to have no errors.
    pub budget: Option<Budget>,
    awaited_ids: OnceCell<HashSet<Name>>,
    fresh_end: OnceCell<Name>,
}

/// A declared variable with everything that reads or writes it.
#[derive(Clone, Copy)]
pub struct Used<'a> {
    pub name: &'a Name,
    pub variable: &'a Variable,
    pub accesses: &'a [Access<'a>],
}

impl<'a> Used<'a> {
    /// Its position in the workflow's `state`.
    pub fn index(self) -> usize {
        self.accesses[0].variable.expect("a used variable is declared")
    }

    pub fn by(self, mode: Mode) -> impl Iterator<Item = &'a Access<'a>> {
        self.accesses.iter().filter(move |access| access.mode == mode)
    }
}

impl<'a> Facts<'a> {
    pub fn new(workflow: &'a Workflow) -> Self {
        let graph = Graph::new(workflow);
        let reach = Reach::new(&graph);
        let loops = Loops::new(&graph, &reach, |_| true);
        let uncapped_loops =
            Loops::new(&graph, &reach, |link| link.cap.is_none() && loops.holds(link));
        let group = |access: &Access| access.variable.map_or(0, |variable| variable + 1);
        let accesses = Groups::by_key(&accesses(&graph), workflow.state.len() + 1, group).items;
        let forks = Forks::new(&graph);
        Self {
            workflow,
            branch_writes: BranchWrites::new(&graph, &forks, &accesses),
            forks,
            accesses,
            coverage: Coverage::of_all(&graph),
            graph,
            reach,
            loops,
            uncapped_loops,
            budget: None,
            awaited_ids: OnceCell::new(),
            fresh_end: OnceCell::new(),
        }
    }

    /// The declared variables that something reads or writes.
    pub fn used_variables(&self) -> impl Iterator<Item = Used<'_>> {
        self.accesses.chunk_by(|a, b| a.variable == b.variable).filter_map(|accesses| {
            let (name, variable) = self.workflow.state.get_index(accesses[0].variable?)?;
            Some(Used { name, variable, accesses })
        })
    }

    /// Whether a node has this id, or a dangling edge is waiting for it.
    pub fn is_id_taken(&self, id: &str) -> bool {
        let awaited = self.awaited_ids.get_or_init(|| {
            let edges = self.graph.refused.iter().map(|&(edge, _)| &self.workflow.edges[edge]);
            edges.flat_map(|edge| [edge.from.clone(), edge.to.clone()]).collect()
        });
        self.workflow.nodes.contains_key(id) || awaited.contains(id)
    }

    /// An id for an end that a fix adds. Such fixes are applied singly, so they can all share it.
    pub fn fresh_end(&self) -> &Name {
        self.fresh_end.get_or_init(|| fresh_name("end", "end", |id| self.is_id_taken(id)))
    }
}
