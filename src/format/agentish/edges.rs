//! Agentish's links as edges. A route's description is filed under its target's title.

use std::{collections::VecDeque, sync::Arc};

use foldhash::HashMap;

use super::{
    file::{Drawing, RouteRow},
    nodes::Ids,
};
use crate::{
    format::Notes,
    model::{Edge, Workflow},
};

pub fn add(drawing: &Drawing, ids: &Ids, workflow: &mut Workflow, notes: &mut Notes) {
    let mut edges: Vec<Edge> = drawing
        .links
        .iter()
        .map(|(from, to)| Edge::new(ids[from].clone(), ids[to].clone()))
        .collect();
    // By source and the target's title, which is `None` if the target is missing.
    let mut undescribed: HashMap<_, VecDeque<&mut Edge>> = HashMap::default();
    for edge in &mut edges {
        let title = workflow.nodes.get(&edge.to).map(|node| node.title.as_str());
        undescribed.entry((edge.from.clone(), title)).or_default().push_back(edge);
    }
    for block in &drawing.nodes {
        for RouteRow { node: target, description } in &block.config.router_values {
            let mut take =
                |title| undescribed.get_mut(&(ids[&block.id].clone(), title))?.pop_front();
            match take(Some(target.as_str())).or_else(|| take(None)) {
                Some(edge) => edge.description.clone_from(description),
                None => notes.about(
                    "Left out, as no edge goes with the route",
                    format!("“{}” to “{target}” ({description})", block.title()),
                ),
            }
        }
    }
    workflow.edges = Arc::new(edges.into_iter().map(Arc::new).collect());
}
