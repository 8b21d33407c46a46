//! What an agent or worker reads and is offered.

use std::sync::Arc;

use foldhash::HashMap;

use super::{Answer, Scope, opening::unmentioned_reads};
use crate::{
    analysis::{Graph, NodeIndex},
    model::{Kind, Name, Table, Variable},
    rules::drop_repeats,
};

/// The prompts and limits stay on the node, whose methods resolve their defaults.
#[derive(Clone, Debug)]
pub struct Agent {
    /// The variables appended to the prompt.
    pub reads: Vec<Name>,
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
        /// The binding, as an index into the workflow's `edges`.
        edge: usize,
    },
}

impl Agent {
    /// The index of the offer with this name or id.
    pub fn offer_named(&self, name: &Name) -> Option<usize> {
        self.offers.iter().position(|offer| offer.name() == name || offer.id() == name)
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

/// Compiles the agents and workers of one graph.
pub(super) struct Agents<'a> {
    graph: &'a Graph<'a>,
    variables: &'a Table<Arc<Variable>>,
    /// By node, for the workers whose ids cannot serve as the names of tools.
    renamed: Vec<Option<Name>>,
    /// Agents that write the same variables share one answer.
    answers: HashMap<&'a [Name], Answer>,
}

impl<'a> Agents<'a> {
    pub fn new(graph: &'a Graph<'a>, variables: &'a Table<Arc<Variable>>) -> Self {
        let mut scope = Scope::default();
        graph.workflow.tools.keys().for_each(|tool| _ = scope.claim(tool.clone()));
        let mut odd: Vec<NodeIndex> = graph.of_kind(Kind::Worker).collect();
        odd.retain(|&it| !(is_safe_tool_name(graph.id(it)) && scope.claim(graph.id(it).clone())));
        let mut renamed = vec![None; graph.indices().len()];
        for worker in odd {
            renamed[worker] = Some(scope.fresh(graph.id(worker), "worker", |_| true));
        }
        Self { graph, variables, renamed, answers: HashMap::default() }
    }

    pub fn compile(&mut self, index: NodeIndex) -> Agent {
        let (graph, node) = (self.graph, self.graph.node(index));
        let mut offers: Vec<Offer> = distinct(&node.tools).into_iter().map(Offer::Tool).collect();
        let mut previous = None;
        for link in graph.bindings_of(index).filter(|it| previous.replace(it.to) != Some(it.to)) {
            let id = graph.id(link.to);
            let name = self.renamed[link.to].as_ref().unwrap_or(id).clone();
            offers.push(Offer::Worker { id: id.clone(), name, edge: link.edge });
        }
        let answer = self.answers.entry(&node.writes);
        let answer = answer.or_insert_with(|| Answer::new(distinct(&node.writes), self.variables));
        Agent { reads: unmentioned_reads(node), offers, answer: answer.clone() }
    }
}

fn distinct(names: &[Name]) -> Vec<Name> {
    let mut names = names.to_vec();
    drop_repeats(&mut names);
    names
}

fn is_safe_tool_name(name: &str) -> bool {
    name.len() <= 64
        && name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_'))
}
