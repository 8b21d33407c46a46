//! The variables that forks declare by naming them in `as`.

use std::{borrow::Cow, sync::Arc};

use super::{DEEPEST_FORK, Forks, Graph, type_at};
use crate::{
    edit::Edit,
    model::{BUILT_IN_VARIABLES, Kind, Name, Namespace, Node, Variable, Workflow, template},
    order::Order,
    types,
};

/// The workflow with each undeclared `as` declared, with the type of its list's items.
pub fn with_items(workflow: &Workflow) -> Cow<'_, Workflow> {
    let forks = workflow.nodes.iter().filter(|(_, node)| node.kind == Kind::Fork);
    let mut items: Vec<_> =
        forks.filter_map(|(id, it)| Some((id, it.r#as.as_ref()?, &it.for_each))).collect();
    items.retain(|(_, item, _)| {
        template::is_identifier(item) && !BUILT_IN_VARIABLES.contains(&&***item)
    });
    items.order();
    let mut declared = Cow::Borrowed(workflow);
    // A list may lie in the item of an outer fork. One that is never found has items of any type.
    for is_last_pass in (0..=DEEPEST_FORK).map(|pass| pass == DEEPEST_FORK) {
        items.retain(|&(_, item, list)| {
            if declared.state.contains_key(item) {
                return false;
            }
            let list = list.as_ref().and_then(|path| type_at(&declared, path));
            let Some(list) = list.or(is_last_pass.then(types::anything)) else { return true };
            let variable = Variable { schema: types::items(list).clone(), ..Variable::default() };
            let variable = Arc::new(without_default(variable));
            declared.to_mut().state.rows_mut().insert(item.clone(), variable);
            false
        });
    }
    declared
}

/// Renames a fork's item with its uses. Another fork whose item has that name keeps it.
pub fn rename_item(workflow: &Workflow, fork: &Name, to: Name) -> Edit {
    let Some(node) = workflow.nodes.get(fork) else { return Edit::All(Vec::new()) };
    let Some(from) = node.r#as.clone() else {
        return Edit::put_node(fork.clone(), Node { r#as: Some(to), ..Node::clone(node) });
    };
    let everywhere = Edit::Rename { namespace: Namespace::Variable, from, to };
    if workflow.nodes.values().filter(|other| other.r#as == node.r#as).count() == 1 {
        return everywhere;
    }
    let (renamed, graph) = (everywhere.applied_to(workflow), Graph::new(workflow));
    let forks = Forks::new(&graph);
    let is_within = |id: &Name| {
        let mut around = graph.index_of(id).into_iter().flat_map(|node| forks.around(node));
        id == fork || around.any(|branch| graph.id(forks.fork_of(branch).node) == fork)
    };
    let nodes = renamed.nodes.iter().filter(|(id, _)| is_within(id));
    let edges = renamed.edges.iter().enumerate().filter(|(_, edge)| is_within(&edge.from));
    let nodes = nodes.map(|(id, node)| Edit::PutNode(id.clone(), node.clone()));
    let edges = edges.map(|(index, edge)| Edit::PutEdge(index, (**edge).clone()));
    Edit::All(nodes.chain(edges).collect())
}

fn without_default(mut variable: Variable) -> Variable {
    variable.schema.shift_remove("default");
    variable
}
