//! Edits that the fixes of several rules are made of.

use std::sync::Arc;

use crate::{
    analysis::{Facts, Graph, Mode, NodeIndex, Used},
    edit::Edit,
    model::{Edge, EndStatus, Kind, Merge, Name, Node, Object, Tool, Variable},
    rules::Fix,
    types::Kinds,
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

/// A way out for the sources, which stand beside `node`: to the join of its branch, or a new end.
pub fn add_exit<'a>(
    facts: &Facts,
    node: NodeIndex,
    sources: impl IntoIterator<Item = &'a Name>,
) -> Edit {
    let Some(join) = join_after(facts, node) else {
        // Or a run that has only spent its cap would count as answered.
        let is_capped = facts.graph.outgoing(node).any(|route| route.cap.is_some());
        let status = if is_capped { EndStatus::Incomplete } else { EndStatus::default() };
        return add_end(facts, sources, status);
    };
    let edge = |from: &Name| Edit::AddEdge(Edge::new(from.clone(), facts.graph.id(join).clone()));
    Edit::All(sources.into_iter().map(edge).collect())
}

/// Where `add_exit` leads, as a button says it.
pub fn exit_in_words(facts: &Facts, node: NodeIndex) -> &'static str {
    if join_after(facts, node).is_some() { "the join" } else { "a new end" }
}

/// A join that is itself trapped is no way out.
pub fn join_after(Facts { forks, reach, .. }: &Facts, node: NodeIndex) -> Option<NodeIndex> {
    forks.fork_of(forks.branch_of(node)?).join.filter(|&join| !reach.is_trapped(join))
}

/// Adds an end, with an edge to it from each source.
pub fn add_end<'a>(
    facts: &Facts,
    sources: impl IntoIterator<Item = &'a Name>,
    status: EndStatus,
) -> Edit {
    let end = facts.fresh_end();
    let edges = sources.into_iter().map(|from| Edit::AddEdge(Edge::new(from.clone(), end.clone())));
    let node = Edit::put_node(end.clone(), Node { status, ..Node::new(Kind::End, "End") });
    Edit::All([node].into_iter().chain(edges).collect())
}

pub fn merge_by_append(facts: &Facts, used: Used) -> Fix {
    let Used { name, variable, .. } = used;
    let is_list = Kinds::of(&variable.schema) == Kinds::LIST;
    let label = if is_list { "Merge by append" } else { "Make it a list and merge by append" };
    let is_repeated = used.by(Mode::Write).any(|write| facts.loops.contains(write.node));
    let label = [label, if is_repeated { ", keeping every pass" } else { "" }].concat();
    let append = change_variable(name, variable, |variable| {
        variable.merge = Merge::Append;
        if !is_list {
            make_list(variable);
        }
    });
    Fix::offer(label, append)
}

fn make_list(variable: &mut Variable) {
    let mut item = std::mem::take(&mut variable.schema);
    let description = item.shift_remove_entry("description");
    let default = item.shift_remove_entry("default").map(|(key, value)| (key, vec![value].into()));
    let list = [("type".into(), "array".into()), ("items".into(), item.into())];
    variable.schema = Object::from_iter(list.into_iter().chain(description).chain(default));
}
