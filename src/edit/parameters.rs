//! Arguments follow their tool's parameters.

use std::sync::Arc;

use super::{
    Edit,
    scenario_names::rename_key,
    variable_type::{field_names, renamed_field},
};
use crate::model::{Name, Node, Object, Tool, Workflow, template};

/// Replaces a tool. If that renames or removes a parameter, so it does every argument for it.
pub fn put_tool(workflow: &Workflow, name: Name, tool: Arc<Tool>) -> Edit {
    let Some((from, to)) = workflow.tools.get(&name).and_then(|old| changed(old, &tool)) else {
        return Edit::PutTool(name, tool);
    };
    let follow = |arguments: &mut Object| match to {
        Some(to) => rename_key(arguments, from, to),
        None => _ = arguments.shift_remove(from),
    };
    let mut tool = Tool::clone(&tool);
    tool.retry_with.iter_mut().for_each(follow);
    if let (Some(http), Some(to)) = (&mut tool.http, to) {
        http.url = if template::is_identifier(from) {
            template::rename(&http.url, |it| (it == from).then(|| to.into()))
        } else {
            // On its way to a new name, it may have been empty, and so no placeholder.
            http.url.replace(&format!("{{{from}}}"), &format!("{{{to}}}"))
        };
    }
    let steps = workflow.nodes.iter().filter(|(_, node)| node.tool.as_ref() == Some(&name));
    let followed = steps.map(|(id, node)| {
        let mut node = Node::clone(node);
        follow(&mut node.arguments);
        Edit::put_node(id.clone(), node)
    });
    Edit::All(followed.chain([Edit::PutTool(name.clone(), tool.into())]).collect())
}

/// The one parameter that has been renamed or removed, and its new name if it has one.
fn changed<'a>(old: &'a Tool, new: &'a Tool) -> Option<(&'a str, Option<&'a str>)> {
    if let Some((from, to)) = renamed_field(&old.parameters, &new.parameters) {
        return Some((from, Some(to)));
    }
    let (mut old, new) = (field_names(&old.parameters), field_names(&new.parameters));
    let gone = old.remove(old.iter().position(|name| !new.contains(name))?);
    (old == new).then_some((gone, None))
}
