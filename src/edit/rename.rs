//! Renaming something together with every use of it.

use std::sync::Arc;

use foldhash::HashSet;

use super::scenario_names;
use crate::model::{
    DEFAULT_MODEL, Name, Namespace, Node, Prompt, Table, Workflow, change_texts, template,
};

/// Given a name in use, the name to put in its place, if any.
type Replace<'a> = &'a mut dyn FnMut(&str) -> Option<Name>;

/// Carries out any number of renames in one pass. An old name may be the path of a field.
pub(crate) fn rename(workflow: &mut Workflow, namespace: Namespace, pairs: &[(Name, Name)]) {
    if pairs.is_empty() {
        return;
    }
    pairs.iter().for_each(|(from, to)| rename_definition(workflow, namespace, from, to));
    let new_names: Table<Name> = pairs.iter().cloned().collect();
    replace_uses(workflow, namespace, &mut |name| new_names.get(name).cloned());
}

fn rename_definition(workflow: &mut Workflow, namespace: Namespace, from: &str, to: &Name) {
    scenario_names::follow(workflow, namespace, from, to);
    match namespace {
        Namespace::Variable => _ = rename_row(&mut workflow.state, from, to),
        Namespace::Model => _ = rename_row(&mut workflow.models, from, to),
        Namespace::Tool => {
            // An MCP server still knows the tool by its old name.
            if let Some(tool) = rename_row(&mut workflow.tools, from, to)
                && let Some(mcp) = Arc::make_mut(tool).mcp.as_mut()
                && mcp.tool.is_empty()
            {
                mcp.tool = from.to_owned();
            }
        }
    }
}

/// Gives each node its new id, unless that is taken.
pub(crate) fn rename_nodes(workflow: &mut Workflow, pairs: &[(Name, Name)]) {
    let mut new_ids = Table::default();
    for (from, to) in pairs {
        if rename_row(&mut workflow.nodes, from, to).is_some() {
            rename_row(&mut workflow.layout, from, to);
            scenario_names::follow_node(workflow, from, to);
            new_ids.rows_mut().insert(from.clone(), to.clone());
        }
    }
    if new_ids.is_empty() {
        return;
    }
    for edge in Arc::make_mut(&mut workflow.edges) {
        if new_ids.contains_key(&edge.from) || new_ids.contains_key(&edge.to) {
            let edge = Arc::make_mut(edge);
            names([&mut edge.from, &mut edge.to], &mut |id| new_ids.get(id).cloned());
        }
    }
}

/// Every name of a namespace that the workflow uses, defined or not.
pub fn mentioned(workflow: &Workflow, namespace: Namespace) -> HashSet<Name> {
    let mut found = HashSet::default();
    replace_uses(&mut workflow.clone(), namespace, &mut |name| {
        let is_path = namespace == Namespace::Variable && name.contains('.');
        found.extend((!is_path).then(|| Name::from(name)));
        None
    });
    found
}

/// Renames a definition where it stands, unless the new name has one already.
pub(super) fn rename_row<'a, V: Clone>(
    table: &'a mut Table<V>,
    from: &str,
    to: &Name,
) -> Option<&'a mut V> {
    let index = table.get_index_of(from)?;
    table.rows_mut().replace_index(index, to.clone()).ok()?;
    Some(&mut table.rows_mut()[index])
}

fn replace_uses(workflow: &mut Workflow, namespace: Namespace, replace: Replace) {
    let nodes = workflow.nodes.rows_mut().values_mut();
    match namespace {
        Namespace::Variable => {
            update(nodes, |node| variables_in(node, replace));
            let edges = Arc::make_mut(&mut workflow.edges).iter_mut();
            update(edges.filter(|edge| !edge.when.is_empty()), |edge| {
                for path in edge.when.iter_mut().map(|condition| &mut condition.variable) {
                    if let Some(renamed) = template::rename_path(path, &mut *replace) {
                        *path = renamed;
                    }
                }
            });
        }
        Namespace::Tool => {
            update(nodes, |node| {
                list(&mut node.tools, replace);
                names(&mut node.tool, replace);
            });
            let tools = workflow.tools.rows_mut().values_mut();
            update(tools, |tool| names(&mut tool.fallback, replace));
        }
        Namespace::Model => {
            // A router that a person or rules decide may remember a model, but has no default one.
            let users =
                nodes.filter(|node| node.calls_a_model() || *node.model.0 != *DEFAULT_MODEL);
            update(users, |node| names([&mut node.model.0], replace));
        }
    }
}

fn variables_in(node: &mut Node, replace: Replace) {
    list(&mut node.reads, replace);
    list(&mut node.writes, replace);
    names(node.loop_feedback.iter_mut().chain(&mut node.r#as), replace);
    if let Some(list) = &mut node.for_each
        && let Some(renamed) = template::rename_path(list, &mut *replace)
    {
        *list = renamed.into();
    }
    for Prompt { text_mut, own_placeholders, .. } in Prompt::ALL {
        let text = text_mut(node);
        *text = template::rename(text, |path| {
            if own_placeholders.contains(&template::root(path)) { None } else { replace(path) }
        });
    }
    change_texts(node.arguments.values_mut(), &mut |text| template::rename(text, &mut *replace));
}

fn names<'a>(names: impl IntoIterator<Item = &'a mut Name>, replace: Replace) {
    for name in names {
        if let Some(other) = replace(name) {
            *name = other;
        }
    }
}

/// A name that is replaced by one already in the list is not listed twice.
fn list(list: &mut Vec<Name>, replace: Replace) {
    let before = list.clone();
    names(&mut *list, replace);
    if *list != before {
        let mut seen = HashSet::default();
        list.retain(|name| seen.insert(name.clone()));
    }
}

/// Changes each item, and keeps sharing those that come out the same.
pub(super) fn update<'a, T: Clone + PartialEq + 'a>(
    items: impl Iterator<Item = &'a mut Arc<T>>,
    mut change: impl FnMut(&mut T),
) {
    for item in items {
        let mut changed = T::clone(item);
        change(&mut changed);
        if changed != **item {
            *item = Arc::new(changed);
        }
    }
}
