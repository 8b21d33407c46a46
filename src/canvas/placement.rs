//! Finding room for cards that have no position, without moving those that have one.

use kurbo::{Point, Rect, Vec2};

use super::{Scene, arrange, card::GAP};
use crate::{
    edit::Edit,
    model::{Kind, Name, Position, Workflow},
    order::Order,
};

/// More than this are arranged as a block of their own, not fitted in one by one.
const MOST_FITTED_IN: usize = 24;
const BREATHING_ROOM: f64 = 24.0;

/// The workflow with a position for every node.
pub fn with_positions(mut workflow: Workflow) -> Workflow {
    let positions = place_missing(&workflow);
    if !positions.is_empty() {
        Edit::Move(positions).apply(&mut workflow);
    }
    workflow
}

fn place_missing(workflow: &Workflow) -> Vec<(Name, Position)> {
    let is_placed = |id: &Name| workflow.layout.contains_key(id);
    let missing: Vec<&Name> = workflow.nodes.keys().filter(|id| !is_placed(id)).collect();
    if missing.is_empty() {
        return Vec::new();
    }
    if missing.len() == workflow.nodes.len() {
        return arrange(workflow);
    }
    let scene = Scene::new(workflow);
    let mut taken: Vec<(&Name, Rect)> =
        scene.cards.iter().filter(|card| is_placed(&card.id)).map(|c| (&c.id, c.rect)).collect();
    let bounds = taken.iter().fold(taken[0].1, |all, (_, rect)| all.union(*rect));
    let below_all = Point::new(bounds.x0, bounds.y1 + GAP);
    if missing.len() > MOST_FITTED_IN {
        let arranged = arrange(workflow).into_iter().filter(|(id, _)| !is_placed(id));
        return arranged
            .map(|(id, at)| (id, (below_all + Point::from(at).to_vec2()).into()))
            .collect();
    }
    let mut placed = Vec::new();
    for card in missing.into_iter().filter_map(|id| scene.card(id)) {
        let rect_of = |id: &Name| taken.iter().find(|(other, _)| *other == id).map(|found| found.1);
        let size = card.rect.size();
        let edges = || workflow.edges.iter();
        let source = edges().filter(|edge| edge.to == card.id).find_map(|edge| rect_of(&edge.from));
        let target = edges().filter(|edge| edge.from == card.id).find_map(|edge| rect_of(&edge.to));
        let wish = match (source, target) {
            (Some(source), _) => beside(source, card.node.kind),
            (None, Some(target)) => target.origin() - Vec2::new(size.width + GAP, 0.0),
            (None, None) => below_all,
        };
        let rect = free_spot_for(
            card.node.kind,
            Rect::from_origin_size(wish, size),
            taken.iter().map(|found| found.1),
        );
        taken.push((&card.id, rect));
        placed.push((card.id.clone(), rect.origin().into()));
    }
    placed
}

/// Where a card that follows `source` goes.
pub(super) fn beside(source: Rect, kind: Kind) -> Point {
    match kind {
        Kind::Worker => Point::new(source.x0, source.y1 + GAP),
        _ => Point::new(source.x1 + GAP, source.y0),
    }
}

/// Room for a card that follows another. Workers stand side by side, or they would look like a chain.
pub(super) fn free_spot_for(kind: Kind, wish: Rect, taken: impl Iterator<Item = Rect>) -> Rect {
    let transposed = |rect: Rect| Rect::new(rect.y0, rect.x0, rect.y1, rect.x1);
    match kind {
        Kind::Worker => transposed(free_spot(transposed(wish), taken.map(transposed))),
        _ => free_spot(wish, taken),
    }
}

/// The wished box, moved down until it is clear of the others.
pub(super) fn free_spot(wish: Rect, taken: impl Iterator<Item = Rect>) -> Rect {
    let mut in_the_way: Vec<Rect> = taken
        .map(|rect| rect.inflate(BREATHING_ROOM - 1.0, BREATHING_ROOM))
        .filter(|rect| rect.x0 < wish.x1 && rect.x1 > wish.x0)
        .collect();
    in_the_way.order_by(|a, b| a.y0.total_cmp(&b.y0));
    in_the_way.into_iter().fold(wish, |spot, rect| {
        if rect.y0 < spot.y1 && rect.y1 > spot.y0 {
            spot.with_origin((spot.x0, rect.y1))
        } else {
            spot
        }
    })
}
