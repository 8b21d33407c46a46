//! Arguments follow the names of their tool's parameters.

use std::sync::Arc;

use super::{Edit, scenario_names::rename_key, variable_type::renamed_field};
use crate::model::{Name, Node, Tool, Workflow, template};

/// Replaces a tool. If that renames a parameter, every argument for it is renamed too.
pub fn put_tool(workflow: &Workflow, name: Name, mut tool: Arc<Tool>) -> Edit {
    let old = workflow.tools.get(&name);
    let renamed = old.and_then(|old| renamed_field(&old.parameters, &tool.parameters));
    let Some((from, to)) = renamed else {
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
