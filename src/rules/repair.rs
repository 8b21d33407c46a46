//! Edits that the fixes of several rules are made of.

use std::sync::Arc;

use crate::{
    analysis::{Facts, Graph, NodeIndex},
    edit::Edit,
    model::{Edge, Kind, Name, Node, Tool, Variable},
};

/// The cap that fixes put on a way back.
pub const CAP: i64 = 3;

pub fn change_node(graph: &Graph, node: NodeIndex, change: impl FnOnce(&mut Node)) -> Edit {
    Edit::PutNode(graph.id(node).clone(), changed(graph.node(node), change))
}

pub fn change_tool(name: &Name, tool: &Tool, change: impl FnOnce(&mut Tool)) -> Edit {
    Edit::PutTool(name.clone(), changed(tool, change))
}

pub fn change_variable(name: &Name, old: &Variable, change: impl FnOnce(&mut Variable)) -> Edit {
    Edit::PutVariable(name.clone(), changed(old, change))
}

pub fn change_edge(graph: &Graph, index: usize, change: impl FnOnce(&mut Edge)) -> Edit {
    let mut edge = Edge::clone(&graph.workflow.edges[index]);
    change(&mut edge);
    Edit::PutEdge(index, edge)
}

fn changed<T: Clone>(old: &T, change: impl FnOnce(&mut T)) -> Arc<T> {
    let mut new = old.clone();
    change(&mut new);
    Arc::new(new)
}

pub fn delete(graph: &Graph, nodes: &[NodeIndex]) -> Edit {
    Edit::RemoveNodes(nodes.iter().map(|&node| graph.id(node).clone()).collect())
}

/// Adds an end, with an edge to it from each source.
pub fn add_end<'a>(facts: &Facts, sources: impl IntoIterator<Item = &'a Name>) -> Edit {
    let end = facts.fresh_end();
    let edges = sources.into_iter().map(|from| Edit::AddEdge(Edge::new(from.clone(), end.clone())));
    let node = Edit::put_node(end.clone(), Node::new(Kind::End, "End"));
    Edit::All([node].into_iter().chain(edges).collect())
}
