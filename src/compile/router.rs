//! A router's routes, in order and each with a name of its own.

use std::sync::Arc;

use super::opening::unmentioned_reads;
use crate::{
    analysis::{Graph, NodeIndex},
    model::{Edge, Name, route_names},
    order::Order,
};

#[derive(Clone, Debug)]
pub struct Router {
    /// The variables appended to the prompt.
    pub reads: Vec<Name>,
    pub routes: Vec<Route>,
}

#[derive(Clone, Debug)]
pub struct Route {
    /// What a model or person answers to take it: the target's id, numbered if routes share it.
    pub name: Name,
    /// Its index in the workflow's `edges`.
    pub index: usize,
    pub edge: Arc<Edge>,
}

impl Router {
    /// The routes as rules try them: in order, with every "otherwise" last.
    pub fn in_order_of_trial(&self) -> impl Iterator<Item = &Route> {
        let group = |last| self.routes.iter().filter(move |it| it.edge.when.is_empty() == last);
        group(false).chain(group(true))
    }

    pub(super) fn new(graph: &Graph, index: NodeIndex) -> Self {
        let mut links: Vec<_> = graph.outgoing(index).collect();
        links.order_by_key(|link| link.edge);
        let targets: Vec<_> = links.iter().map(|link| graph.id(link.to)).collect();
        let routes = links.iter().zip(route_names(&targets)).map(|(link, name)| Route {
            name,
            index: link.edge,
            edge: graph.workflow.edges[link.edge].clone(),
        });
        Self { reads: unmentioned_reads(graph.node(index)), routes: routes.collect() }
    }
}
