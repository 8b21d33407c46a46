//! Every place where a node reads or writes a variable.

use super::{Graph, NodeIndex};
use crate::model::{BUILT_IN_VARIABLES, Kind, Node, Owner, Place, Prompt, template, texts_in};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Read,
    /// Read only when a loop comes back to the node.
    Feedback,
    Write,
}

#[derive(Clone, Copy, Debug)]
pub struct Access<'a> {
    pub node: NodeIndex,
    pub mode: Mode,
    /// The variable's name.
    pub name: &'a str,
    /// The name as written, with any fields after it.
    pub path: &'a str,
    /// The variable's position in the workflow's `state`, if it is declared there and not built in.
    pub variable: Option<usize>,
    /// The setting that holds it.
    pub key: &'static str,
    /// The route whose condition this is.
    edge: Option<usize>,
}

impl<'a> Access<'a> {
    pub fn place(&self, graph: &Graph) -> Place {
        self.edge.map_or_else(|| Owner::Node(graph.id(self.node).clone()), Owner::Edge).at(self.key)
    }

    /// The path below the variable: `priority` of `ticket.priority`.
    pub fn fields(&self) -> &'a str {
        self.path.get(self.name.len() + 1..).unwrap_or_default()
    }
}

/// All accesses, sorted by node. Settings that a node does not use hold none.
pub fn accesses<'a>(graph: &Graph<'a>) -> Vec<Access<'a>> {
    let mut found =
        Collector { graph, node: 0, all: Vec::with_capacity(3 * graph.indices().len()) };
    for node in graph.indices() {
        found.node = node;
        found.in_node(graph.node(node));
    }
    found.all
}

struct Collector<'g, 'a> {
    graph: &'g Graph<'a>,
    node: NodeIndex,
    all: Vec<Access<'a>>,
}

impl<'a> Collector<'_, 'a> {
    fn in_node(&mut self, node: &'a Node) {
        if node.follows_rules() {
            return self.in_conditions();
        }
        if node.kind == Kind::Fork {
            return self.in_fork(node);
        }
        for prompt in Prompt::ALL.iter().filter(|prompt| (prompt.is_used)(node)) {
            self.in_template((prompt.text)(node), prompt.key, prompt.own_placeholders);
        }
        if !node.arguments.is_empty() {
            self.in_arguments(node);
        }
        for name in &node.reads {
            self.add(Mode::Read, name, name, "reads", None);
        }
        if let Some(name) = &node.loop_feedback {
            self.add(Mode::Feedback, name, name, "loop_feedback", None);
        }
        for name in &node.writes {
            self.add(Mode::Write, name, name, "writes", None);
        }
    }

    fn in_fork(&mut self, fork: &'a Node) {
        if let Some(path) = &fork.for_each {
            self.add(Mode::Read, template::root(path), path, "for_each", None);
        }
        if let Some(name) = fork.r#as.as_ref().filter(|name| template::is_identifier(name)) {
            self.add(Mode::Write, name, name, "as", None);
        }
    }

    fn in_conditions(&mut self) {
        let graph = self.graph;
        for route in graph.outgoing(self.node) {
            for path in graph.workflow.edges[route.edge].when.iter().map(|test| &test.variable) {
                self.add(Mode::Read, template::root(path), path, "when", Some(route.edge));
            }
        }
    }

    fn in_arguments(&mut self, node: &'a Node) {
        for text in texts_in(node.arguments.values()) {
            self.in_template(text, "arguments", &[]);
        }
    }

    fn in_template(&mut self, text: &'a str, key: &'static str, own_placeholders: &[&str]) {
        if text.is_empty() {
            return;
        }
        for found in template::placeholders(text) {
            let name = found.variable();
            if !own_placeholders.contains(&name) {
                self.add(Mode::Read, name, found.path, key, None);
            }
        }
    }

    fn add(
        &mut self,
        mode: Mode,
        name: &'a str,
        path: &'a str,
        key: &'static str,
        edge: Option<usize>,
    ) {
        if self.graph.kind(self.node).has(key) {
            let variable = self
                .graph
                .workflow
                .state
                .get_index_of(name)
                .filter(|_| !BUILT_IN_VARIABLES.contains(&name));
            self.all.push(Access { node: self.node, mode, name, path, variable, key, edge });
        }
    }
}
