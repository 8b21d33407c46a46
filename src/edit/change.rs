//! The edits themselves.

use std::sync::Arc;

use foldhash::HashSet;

use super::{
    rename::{rename, rename_nodes, rename_row},
    routes::keeping_cues,
};
use crate::model::{
    Edge, Model, Name, Namespace, Node, Note, Position, RunLimits, Scenario, Table, Tool, Variable,
    Workflow,
};

/// A change to a workflow. `Put…` adds or replaces; an edit of something absent does nothing.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    SetName(String),
    SetDescription(String),
    SetLimits(RunLimits),
    PutNode(Name, Arc<Node>),
    /// Takes their edges and positions with them.
    RemoveNodes(Vec<Name>),
    /// Gives a node another id, unless that is taken.
    RenameNode {
        from: Name,
        to: Name,
    },
    Move(Vec<(Name, Position)>),
    AddEdge(Edge),
    PutEdge(usize, Edge),
    RemoveEdges(Vec<usize>),
    SwapEdges(usize, usize),
    PutNote(Name, Note),
    RemoveNotes(Vec<Name>),
    PutScenario(Name, Arc<Scenario>),
    RemoveScenario(Name),
    RenameScenario {
        from: Name,
        to: Name,
    },
    PutVariable(Name, Arc<Variable>),
    PutTool(Name, Arc<Tool>),
    PutModel(Name, Arc<Model>),
    /// Leaves the uses in place, for the checker to flag.
    Remove(Namespace, Name),
    /// Points every use of `from` at `to`, and renames its definition unless `to` has one.
    Rename {
        namespace: Namespace,
        from: Name,
        to: Name,
    },
    Replace(Box<Workflow>),
    /// Several edits in order, as one.
    All(Vec<Edit>),
}

impl Edit {
    pub fn put_node(id: impl Into<Name>, node: Node) -> Self {
        Self::PutNode(id.into(), Arc::new(node))
    }

    pub fn applied_to(self, workflow: &Workflow) -> Workflow {
        let mut changed = workflow.clone();
        self.apply(&mut changed);
        changed
    }

    pub fn apply(self, workflow: &mut Workflow) {
        match self {
            Self::SetName(name) => workflow.name = name,
            Self::SetDescription(description) => workflow.description = description,
            Self::SetLimits(limits) => workflow.limits = limits,
            Self::PutNode(id, node) => put(&mut workflow.nodes, id, node),
            Self::RemoveNodes(ids) => remove_nodes(workflow, &ids),
            Self::RenameNode { from, to } => rename_nodes(workflow, &[(from, to)]),
            Self::Move(positions) => workflow.layout.rows_mut().extend(positions),
            Self::AddEdge(edge) => Arc::make_mut(&mut workflow.edges).push(Arc::new(edge)),
            Self::PutEdge(index, edge) => put_edge(workflow, index, edge.into()),
            Self::RemoveEdges(indices) => remove_edges(workflow, &indices),
            Self::SwapEdges(a, b) => swap_edges(workflow, a, b),
            Self::PutNote(id, note) => put(&mut workflow.notes, id, Arc::new(note)),
            Self::RemoveNotes(ids) => remove(&mut workflow.notes, &ids),
            Self::PutScenario(name, scenario) => put(&mut workflow.scenarios, name, scenario),
            Self::RemoveScenario(name) => remove(&mut workflow.scenarios, &[name]),
            Self::RenameScenario { from, to } => {
                _ = rename_row(&mut workflow.scenarios, &from, &to)
            }
            Self::PutVariable(name, variable) => put(&mut workflow.state, name, variable),
            Self::PutTool(name, tool) => put(&mut workflow.tools, name, tool),
            Self::PutModel(name, model) => put(&mut workflow.models, name, model),
            Self::Remove(Namespace::Variable, name) => remove(&mut workflow.state, &[name]),
            Self::Remove(Namespace::Tool, name) => remove(&mut workflow.tools, &[name]),
            Self::Remove(Namespace::Model, name) => remove(&mut workflow.models, &[name]),
            Self::Rename { namespace, from, to } => rename(workflow, namespace, &[(from, to)]),
            Self::Replace(other) => *workflow = *other,
            Self::All(edits) => edits.into_iter().for_each(|edit| edit.apply(workflow)),
        }
    }
}

fn put<V: Clone>(table: &mut Table<V>, name: Name, value: V) {
    table.rows_mut().insert(name, value);
}

fn remove<V: Clone>(table: &mut Table<V>, names: &[Name]) {
    if !names.is_empty() {
        let gone: HashSet<Name> = names.iter().cloned().collect();
        table.rows_mut().retain(|name, _| !gone.contains(name));
    }
}

fn put_edge(workflow: &mut Workflow, index: usize, edge: Arc<Edge>) {
    let Some(old) = workflow.edges.get(index) else { return };
    let touched = ((&old.from, &old.to) != (&edge.from, &edge.to)).then_some(index);
    keeping_cues(workflow, touched.as_slice(), &Some, &|workflow| {
        Arc::make_mut(&mut workflow.edges)[index] = edge.clone();
    });
}

fn remove_edges(workflow: &mut Workflow, indices: &[usize]) {
    let gone: HashSet<usize> = indices.iter().copied().collect();
    let kept: Vec<usize> = (0..workflow.edges.len()).filter(|it| !gone.contains(it)).collect();
    keeping_cues(workflow, indices, &|index| kept.binary_search(&index).ok(), &|workflow| {
        workflow.edges = Arc::new(kept.iter().map(|&it| workflow.edges[it].clone()).collect());
    });
}

fn swap_edges(workflow: &mut Workflow, a: usize, b: usize) {
    if a.max(b) < workflow.edges.len() {
        let moved = |index| Some(if [a, b].contains(&index) { a + b - index } else { index });
        keeping_cues(workflow, &[a, b], &moved, &|it| Arc::make_mut(&mut it.edges).swap(a, b));
    }
}

fn remove_nodes(workflow: &mut Workflow, ids: &[Name]) {
    if ids.is_empty() {
        return;
    }
    remove(&mut workflow.nodes, ids);
    remove(&mut workflow.layout, ids);
    let gone: HashSet<Name> = ids.iter().cloned().collect();
    Arc::make_mut(&mut workflow.edges)
        .retain(|edge| !gone.contains(&edge.from) && !gone.contains(&edge.to));
}
