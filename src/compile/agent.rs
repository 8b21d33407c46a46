//! What an agent or worker is offered, and the shape of its answer.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde_json::{Value, json};

use super::{Scope, Text, text::unmentioned_reads};
use crate::{
    analysis::{Graph, NodeIndex},
    model::{Kind, Merge, Name, Object, Table, Variable},
};

/// The limits stay on the node, whose methods resolve their defaults.
#[derive(Clone, Debug)]
pub struct Agent {
    pub system_prompt: Text,
    pub prompt: Text,
    /// The variables appended to the prompt.
    pub reads: Vec<Name>,
    pub warning: Text,
    /// Its tools as written, then its workers by id.
    pub offers: Vec<Offer>,
    pub answer: Answer,
}

/// Something that a model can call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Offer {
    Tool(Name),
    /// `name` is what the model calls it: the id, unless providers would refuse that.
    Worker {
        id: Name,
        name: Name,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// Plain text, and the variable that takes it.
    Text(Option<Name>),
    /// A JSON object with these variables.
    Json { writes: Vec<Name>, schema: Object },
}

impl Agent {
    /// The index of the offer with this name or id.
    pub fn offer_named(&self, name: &Name) -> Option<usize> {
        self.offers.iter().position(|offer| offer.name() == name || offer.id() == name)
    }

    pub(super) fn new(
        graph: &Graph,
        index: NodeIndex,
        variables: &Table<Arc<Variable>>,
        worker_names: &HashMap<NodeIndex, Name>,
    ) -> Self {
        let node = graph.node(index);
        let mut workers: Vec<NodeIndex> = graph.workers_of(index).collect();
        workers.dedup();
        let workers = workers.into_iter().map(|worker| Offer::Worker {
            id: graph.id(worker).clone(),
            name: worker_names[&worker].clone(),
        });
        Self {
            system_prompt: Text::new(&node.system_prompt),
            prompt: Text::new(&node.prompt),
            reads: unmentioned_reads(node),
            warning: Text::new(node.warning_message()),
            offers: distinct(&node.tools).into_iter().map(Offer::Tool).chain(workers).collect(),
            answer: Answer::new(distinct(&node.writes), variables),
        }
    }
}

impl Offer {
    /// What the workflow calls it.
    pub fn id(&self) -> &Name {
        match self {
            Self::Tool(id) | Self::Worker { id, .. } => id,
        }
    }

    pub fn name(&self) -> &Name {
        match self {
            Self::Tool(name) | Self::Worker { name, .. } => name,
        }
    }
}

impl Answer {
    fn new(writes: Vec<Name>, variables: &Table<Arc<Variable>>) -> Self {
        match writes.as_slice() {
            [] => Self::Text(None),
            [only] if is_plain_string(&variables[only]) => Self::Text(Some(only.clone())),
            _ => {
                let property = |name: &Name| (name.to_string(), write_schema(&variables[name]));
                let properties: Object = writes.iter().map(property).collect();
                let schema = Object::from_iter([
                    ("type".into(), "object".into()),
                    ("properties".into(), properties.into()),
                    ("required".into(), json!(writes)),
                ]);
                Self::Json { writes, schema }
            }
        }
    }
}

fn is_plain_string(variable: &Variable) -> bool {
    let constraints = ["enum", "anyOf", "minLength", "maxLength"];
    variable.schema.get("type").is_some_and(|name| name == "string")
        && !constraints.iter().any(|&keyword| variable.schema.contains_key(keyword))
}

/// What one write must fit. These bounds speak of the total where writes add up.
fn write_schema(variable: &Variable) -> Value {
    let of_the_total =
        ["enum", "minItems", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];
    let mut schema = variable.schema.clone();
    schema.retain(|keyword, _| {
        keyword != "default"
            && (variable.merge == Merge::Replace || !of_the_total.contains(&keyword.as_str()))
    });
    schema.into()
}

fn distinct(names: &[Name]) -> Vec<Name> {
    let mut seen = HashSet::default();
    names.iter().filter(|&name| seen.insert(name)).cloned().collect()
}

/// Each worker's name as a tool, distinct from every other worker's and every tool's.
pub(super) fn worker_names(graph: &Graph) -> HashMap<NodeIndex, Name> {
    let mut scope = Scope::holding(graph.workflow.tools.keys().cloned());
    let (plain, odd): (Vec<_>, Vec<_>) = graph.of_kind(Kind::Worker).partition(|&worker| {
        is_safe_tool_name(graph.id(worker)) && scope.claim(graph.id(worker).clone())
    });
    let renamed =
        odd.into_iter().map(|worker| (worker, scope.fresh(graph.id(worker), "worker", |_| true)));
    plain.into_iter().map(|worker| (worker, graph.id(worker).clone())).chain(renamed).collect()
}

fn is_safe_tool_name(name: &str) -> bool {
    name.len() <= 64
        && name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_'))
}
