//! The first messages that a model is sent. Rehearsal and the editor's preview both build them here.

use std::sync::Arc;

use foldhash::HashMap;

use super::{Agent, Answer, Route, Router, compact, say};
use crate::{
    analysis::Graph,
    model::{Kind, Name, Table, Variable, Workflow},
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
        if graph.kind(index) == Kind::Router {
            return Some(Router::new(&graph, index).opening(value_of));
        }
        let variable = |name: &Name| {
            let declared = workflow.state.get(name).cloned();
            (name.clone(), declared.unwrap_or_else(|| Arc::new(Variable::text())))
        };
        let written: Table<_> = graph.node(index).writes.iter().map(variable).collect();
        let workers: HashMap<_, _> =
            graph.workers_of(index).map(|worker| (worker, graph.id(worker).clone())).collect();
        let agent = Agent::new(&graph, index, &written, &workers);
        let is_worker = graph.kind(index) == Kind::Worker;
        let prompt = if is_worker { value_of("task") } else { agent.prompt.render(value_of) };
        Some(Self {
            system: agent.system(value_of),
            user: with_reads(prompt, &agent.reads, value_of),
        })
    }
}

impl Agent {
    /// Its system prompt, and the schema that its answer must fit.
    pub fn system(&self, value_of: ValueOf) -> String {
        let instruction = match &self.answer {
            Answer::Text(_) => String::new(),
            Answer::Json { schema, .. } => {
                say("prompt.schema", &[("schema", &compact(&schema.clone().into()))])
            }
        };
        paragraphs([self.system_prompt.render(value_of), instruction])
    }
}

impl Router {
    pub fn opening(&self, value_of: ValueOf) -> Opening {
        let line = |Route { name, edge, .. }: &Route| {
            let description = if edge.description.is_empty() { name } else { &*edge.description };
            say("prompt.route", &[("route", name), ("description", description)])
        };
        let routes = self.routes.iter().map(line).collect::<Vec<_>>().join("\n");
        let choices = say("prompt.routes", &[("routes", &routes)]);
        Opening {
            system: paragraphs([self.system_prompt.render(value_of), choices]),
            user: with_reads(self.prompt.render(value_of), &self.reads, value_of),
        }
    }
}

/// A prompt with a labelled block for each variable. It is never empty.
pub fn with_reads(prompt: String, reads: &[Name], value_of: ValueOf) -> String {
    let block = |name: &Name| say("prompt.read", &[("name", name), ("value", &value_of(name))]);
    let whole = paragraphs(std::iter::once(prompt).chain(reads.iter().map(block)));
    if whole.is_empty() { say("prompt.begin", &[]) } else { whole }
}

/// What counts as white space in a run, whatever the language's own idea of it.
pub const WHITESPACE: [char; 4] = [' ', '\t', '\r', '\n'];

pub fn is_blank(text: &str) -> bool {
    text.trim_matches(WHITESPACE).is_empty()
}

pub fn paragraphs(texts: impl IntoIterator<Item = String>) -> String {
    texts.into_iter().filter(|text| !is_blank(text)).collect::<Vec<_>>().join("\n\n")
}
