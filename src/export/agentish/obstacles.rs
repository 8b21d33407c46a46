//! What Agentish cannot express without changing where a run goes.

use crate::{
    analysis::Graph,
    format::{Notes, agentish::KINDS},
    model::{DecidedBy, Kind, Role},
};

const MOST_NODES: usize = 1000;

pub fn find(graph: &Graph) -> Vec<String> {
    let mut found = Notes::default();
    if graph.indices().filter(|&node| graph.kind(node) != Kind::End).count() > MOST_NODES {
        return vec!["Agentish holds at most 1,000 nodes.".to_owned()];
    }
    let mut refuse = |sentence, node| {
        found.about(sentence, format!("“{}”", graph.node(node).title_or(graph.id(node))));
    };
    for node in graph.indices() {
        let kind = graph.kind(node);
        if matches!(kind, Kind::Fork | Kind::Join) {
            refuse("Agentish cannot run branches in parallel", node);
        } else if kind != Kind::End && KINDS.iter().all(|row| row.0 != kind) {
            refuse("Agentish has only agents, routers and workers", node);
        }
        if graph.node(node).decided_by != DecidedBy::Model {
            refuse("In Agentish a model decides every route", node);
        }
    }
    let mut is_entered = vec![false; graph.indices().len()];
    let mut previous_ends = None;
    for link in graph.links().chain(graph.bindings().iter().copied()) {
        let (from, to) = (graph.kind(link.from), graph.kind(link.to));
        if link.role == Role::Failure {
            refuse("Agentish has no failure edges", link.from);
        }
        if from == Kind::Entry && to != Kind::Agent {
            refuse("In Agentish an agent must come first, not", link.to);
        }
        let ends = (link.from, link.to);
        if previous_ends.replace(ends) == Some(ends) && from == Kind::Router {
            refuse("In Agentish no two routes of a router lead to the same node", link.from);
        }
        if matches!(to, Kind::Router | Kind::Worker)
            && std::mem::replace(&mut is_entered[link.to], true)
        {
            refuse("In Agentish only one edge leads into a router or worker", link.to);
        }
    }
    found.into_sentences()
}
