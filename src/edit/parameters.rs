//! Arguments follow the names of their tool's parameters.

use std::sync::Arc;

use super::{Edit, scenario_names::rename_key};
use crate::model::{Name, Node, Tool, Workflow, template};

/// Replaces a tool. If that renames a parameter, every argument for it is renamed too.
pub fn put_tool(workflow: &Workflow, name: Name, mut tool: Arc<Tool>) -> Edit {
    let Some((from, to)) = workflow.tools.get(&name).and_then(|old| renamed(old, &tool)) else {
        return Edit::PutTool(name, tool);
    };
    let Tool { http, retry_with, .. } = Arc::make_mut(&mut tool);
    retry_with.iter_mut().for_each(|arguments| rename_key(arguments, &from, &to));
    if let Some(http) = http {
        http.url = if template::is_identifier(&from) {
            template::rename(&http.url, |it| (it == from).then(|| to.as_str().into()))
        } else {
            // On its way to a new name, it may have been empty, and so no placeholder.
            http.url.replace(&format!("{{{from}}}"), &format!("{{{to}}}"))
        };
    }
    let steps = workflow.nodes.iter().filter(|(_, node)| node.tool.as_ref() == Some(&name));
    let followed = steps.map(|(id, node)| {
        let mut node = Node::clone(node);
        rename_key(&mut node.arguments, &from, &to);
        Edit::put_node(id.clone(), node)
    });
    Edit::All(followed.chain([Edit::PutTool(name.clone(), tool)]).collect())
}

/// The one parameter whose name has changed where it stands.
fn renamed(old: &Tool, new: &Tool) -> Option<(String, String)> {
    let [old, new] = [old, new].map(|tool| tool.parameters.get("properties")?.as_object());
    let (old, new) = (old?, new?);
    let mut changed = old.keys().zip(new.keys()).filter(|(old, new)| old != new);
    let (from, to) = changed.next()?;
    (old.len() == new.len() && changed.next().is_none()).then(|| (from.clone(), to.clone()))
}
