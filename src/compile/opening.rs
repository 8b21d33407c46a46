//! The first messages that a model is sent. Rehearsal and the editor's preview both build them here.

use std::sync::Arc;

use foldhash::HashSet;

use super::{Agent, Answer, Route, Router, add_paragraph, agent::Agents, is_blank, say};
use crate::{
    analysis::Graph,
    model::{Kind, Name, Node, Table, Variable, Workflow, template},
};

/// The text that a variable, or a path into one, puts in a prompt.
pub type ValueOf<'a> = &'a dyn Fn(&str) -> String;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    pub system: String,
    pub user: String,
}

impl Opening {
    /// For a node that calls a model, in a workflow that may still have errors.
    pub fn of(workflow: &Workflow, id: &str, value_of: ValueOf) -> Option<Self> {
        let graph = Graph::new(workflow);
        let index = graph.index_of(id).filter(|&index| graph.node(index).calls_a_model())?;
        let node = graph.node(index);
        if node.kind == Kind::Router {
            return Some(Router::new(&graph, index).opening(node, value_of));
        }
        let variable = |name: &Name| {
            let declared = workflow.state.get(name).cloned();
            (name.clone(), declared.unwrap_or_else(|| Arc::new(Variable::text())))
        };
        let written: Table<_> = node.writes.iter().map(variable).collect();
        let agent = Agents::new(&graph, &written).compile(index);
        let user = match node.kind {
            Kind::Worker => with_reads(value_of("task"), &agent.reads, value_of),
            _ => agent.first_message(node, value_of),
        };
        Some(Self { system: agent.system(node, value_of), user })
    }
}

impl Agent {
    pub fn first_message(&self, node: &Node, value_of: ValueOf) -> String {
        with_reads(render(&node.prompt, value_of), &self.reads, value_of)
    }

    /// Its system prompt, and the schema that its answer must fit.
    pub fn system(&self, node: &Node, value_of: ValueOf) -> String {
        let mut system = String::new();
        add_paragraph(&mut system, &render(&node.system_prompt, value_of));
        if let Answer::Json(form) = &self.answer {
            add_paragraph(&mut system, &form.instruction);
        }
        system
    }
}

impl Router {
    pub fn opening(&self, node: &Node, value_of: ValueOf) -> Opening {
        let line = |Route { name, edge, .. }: &Route| {
            let description = if edge.description.is_empty() { name } else { &*edge.description };
            say("prompt.route", &[("route", name), ("description", description)])
        };
        let routes = self.routes.iter().map(line).collect::<Vec<_>>().join("\n");
        let mut system = String::new();
        add_paragraph(&mut system, &render(&node.system_prompt, value_of));
        add_paragraph(&mut system, &say("prompt.routes", &[("routes", &routes)]));
        Opening { system, user: with_reads(render(&node.prompt, value_of), &self.reads, value_of) }
    }
}

/// One copy of `template::render` for all of a run's texts.
pub fn render(source: &str, value_of: ValueOf) -> String {
    template::render(source, value_of)
}

/// A prompt with a labelled block for each variable. It is never empty.
pub fn with_reads(prompt: String, reads: &[Name], value_of: ValueOf) -> String {
    let mut whole = if is_blank(&prompt) { String::new() } else { prompt };
    for name in reads {
        add_paragraph(
            &mut whole,
            &say("prompt.read", &[("name", name), ("value", &value_of(name))]),
        );
    }
    if whole.is_empty() { say("prompt.begin", &[]) } else { whole }
}

/// The variables in `reads` that no placeholder in either prompt mentions, each once.
pub(super) fn unmentioned_reads(node: &Node) -> Vec<Name> {
    if node.reads.is_empty() {
        return Vec::new();
    }
    let mut seen = HashSet::<&str>::default();
    for prompt in [&node.system_prompt, &node.prompt] {
        template::placeholders(prompt).for_each(|found| _ = seen.insert(found.variable()));
    }
    node.reads.iter().filter(|name| seen.insert(name)).cloned().collect()
}
