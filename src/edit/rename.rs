//! Renaming a variable, tool or model together with every use of it.

use std::sync::Arc;

use serde_json::Value;

use crate::model::{Edge, Name, Namespace, Node, Table, Workflow, template};

pub(super) fn rename(workflow: &mut Workflow, namespace: Namespace, from: &str, to: &Name) {
    let renaming = Renaming { from, to };
    Arc::make_mut(&mut workflow.comments).rename(namespace, from, to);
    let nodes = workflow.nodes.rows_mut().values_mut();
    match namespace {
        Namespace::Variable => {
            renaming.row(&mut workflow.state);
            update(nodes, |node| renaming.variable_in_node(node));
            let edges = Arc::make_mut(&mut workflow.edges).iter_mut();
            update(edges, |edge| renaming.variable_in_edge(edge));
        }
        Namespace::Tool => {
            // An MCP server still knows the tool by its old name.
            if let Some(tool) = renaming.row(&mut workflow.tools)
                && let Some(mcp) = Arc::make_mut(tool).mcp.as_mut()
                && mcp.tool.is_empty()
            {
                mcp.tool = from.to_owned();
            }
            update(nodes, |node| {
                renaming.list(&mut node.tools);
                renaming.names(&mut node.tool);
            });
            let tools = workflow.tools.rows_mut().values_mut();
            update(tools, |tool| renaming.names(&mut tool.fallback));
        }
        Namespace::Model => {
            renaming.row(&mut workflow.models);
            update(nodes.filter(|node| node.kind.has("model")), |node| {
                renaming.names([&mut node.model.0]);
            });
        }
    }
}

/// Changes each item, and keeps sharing those that come out the same.
fn update<'a, T: Clone + PartialEq + 'a>(
    items: impl Iterator<Item = &'a mut Arc<T>>,
    change: impl Fn(&mut T),
) {
    for item in items {
        let mut changed = T::clone(item);
        change(&mut changed);
        if changed != **item {
            *item = Arc::new(changed);
        }
    }
}

struct Renaming<'a> {
    from: &'a str,
    to: &'a Name,
}

impl Renaming<'_> {
    /// Renames the definition where it stands, unless the new name has one already.
    fn row<'t, V: Clone>(&self, table: &'t mut Table<V>) -> Option<&'t mut V> {
        let index = table.get_index_of(self.from)?;
        table.rows_mut().replace_index(index, self.to.clone()).ok()?;
        Some(&mut table.rows_mut()[index])
    }

    fn names<'n>(&self, names: impl IntoIterator<Item = &'n mut Name>) {
        for name in names.into_iter().filter(|name| &***name == self.from) {
            *name = self.to.clone();
        }
    }

    fn list(&self, names: &mut Vec<Name>) {
        if self.from != &**self.to && names.contains(self.to) {
            names.retain(|name| &**name != self.from);
        }
        self.names(names);
    }

    fn template(&self, text: &mut String) {
        *text = template::rename(text, self.from, self.to);
    }

    fn variable_in_node(&self, node: &mut Node) {
        self.list(&mut node.reads);
        self.list(&mut node.writes);
        self.names(&mut node.loop_feedback);
        self.template(&mut node.system_prompt);
        self.template(&mut node.prompt);
        if !Node::WARNING_PLACEHOLDERS.contains(&self.from) {
            self.template(&mut node.iteration_warning_message);
        }
        let mut pending: Vec<&mut Value> = node.arguments.values_mut().collect();
        while let Some(value) = pending.pop() {
            match value {
                Value::String(text) => self.template(text),
                Value::Array(items) => pending.extend(items),
                Value::Object(fields) => pending.extend(fields.values_mut()),
                _ => {}
            }
        }
    }

    fn variable_in_edge(&self, edge: &mut Edge) {
        for path in edge.when.iter_mut().map(|condition| &mut condition.variable) {
            if template::root(path) == self.from {
                path.replace_range(..self.from.len(), self.to);
            }
        }
    }
}
