//! The shaded ground under a fork, its branches and its join.

use kurbo::Rect;

use super::Card;
use crate::{
    analysis::{Forks, Graph, NodeIndex},
    model::{Kind, Name, Workflow},
};

/// Around the cards of a region, and around a region within it.
const MARGIN: f64 = 16.0;
pub const RADIUS: f64 = 20.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    pub fork: Name,
    pub join: Name,
    pub rect: Rect,
}

/// One for each fork that has a join, each before those within it.
pub(super) fn regions(workflow: &Workflow, cards: &[Card]) -> Vec<Region> {
    if cards.iter().all(|card| card.node.kind != Kind::Fork) {
        return Vec::new();
    }
    let graph = Graph::new(workflow);
    let forks = Forks::new(&graph);
    let mut contents: Vec<Option<Rect>> = vec![None; forks.all.len()];
    let around = |node: NodeIndex| Some(forks.branches[forks.branch_of(node)?].fork);
    let include = |content: &mut Option<Rect>, rect: Rect| {
        *content = Some(content.map_or(rect, |content| content.union(rect)));
    };
    for (card, node) in cards.iter().filter_map(|card| Some((card, graph.index_of(&card.id)?))) {
        let forks = forks.index_at(node).into_iter().chain(around(node));
        forks.for_each(|fork| include(&mut contents[fork], card.rect));
    }
    let mut regions = Vec::new();
    for (index, fork) in forks.all.iter().enumerate().rev() {
        let (Some(join), Some(content)) = (fork.join, contents[index]) else { continue };
        let rect = content.inflate(MARGIN, MARGIN);
        around(fork.node).inspect(|&outer| include(&mut contents[outer], rect));
        let [fork, join] = [fork.node, join].map(|node| graph.id(node).clone());
        regions.push(Region { fork, join, rect });
    }
    regions.reverse();
    regions
}
