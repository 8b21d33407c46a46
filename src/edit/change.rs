//! The edits themselves.

use std::sync::Arc;

use foldhash::HashSet;

use super::rename::{rename, rename_nodes, rename_row};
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
            Self::PutEdge(index, edge) => {
                if let Some(slot) = Arc::make_mut(&mut workflow.edges).get_mut(index) {
                    *slot = Arc::new(edge);
                }
            }
            Self::RemoveEdges(indices) => {
                let mut slots: Vec<_> = workflow.edges.iter().map(Some).collect();
                for index in indices {
                    slots.get_mut(index).map(Option::take);
                }
                workflow.edges = Arc::new(slots.into_iter().flatten().cloned().collect());
            }
            Self::SwapEdges(a, b) => {
                if a.max(b) < workflow.edges.len() {
                    Arc::make_mut(&mut workflow.edges).swap(a, b);
                }
            }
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
