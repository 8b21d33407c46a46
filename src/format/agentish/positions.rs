//! Agentish's positions. Its cards are smaller, so a tight drawing is spread out.

use kurbo::Point;
use serde_json::Value;

use super::{file::Drawing, nodes::Ids};
use crate::{canvas::Scene, format::Notes, model::Workflow};

const SPREADS: [f64; 5] = [1.0, 1.25, 1.5, 2.0, 2.5];

/// Agentish holds no more nodes than this, and looking for overlaps among far more is slow.
const MOST_SPREAD: usize = 1000;

pub fn add(layout: &Drawing, ids: &Ids, workflow: &mut Workflow, notes: &mut Notes) {
    if layout.has_groups {
        notes.say("The groups on Agentish's canvas are left out");
    }
    let placed =
        layout.nodes.iter().filter_map(|block| Some((ids.get(&block.id)?, point(&block.pos)?)));
    let placed: Vec<_> = placed.filter(|(id, _)| workflow.nodes.contains_key(*id)).collect();
    let spread_by = |factor: f64| Workflow {
        layout: placed
            .iter()
            .map(|&(id, at)| (id.clone(), (at.to_vec2() * factor).to_point().into()))
            .collect(),
        ..workflow.clone()
    };
    let is_judged = placed.len() == workflow.nodes.len() && placed.len() <= MOST_SPREAD;
    let is_clear = |&factor: &f64| !is_judged || !has_overlap(&Scene::new(&spread_by(factor)));
    let factor = SPREADS.into_iter().find(is_clear).unwrap_or(1.0);
    if factor > 1.0 {
        notes.about("Positions are spread out so that no cards overlap", format!("× {factor}"));
    }
    *workflow = spread_by(factor);
}

fn point(pos: &Value) -> Option<Point> {
    const FARTHEST: f64 = 1e9;
    let coordinate = |index: usize| {
        pos.get(index).or(pos.get(index.to_string()))?.as_f64().filter(|it| it.abs() < FARTHEST)
    };
    Some(Point::new(coordinate(0)?, coordinate(1)?))
}

fn has_overlap(scene: &Scene) -> bool {
    scene.cards.iter().any(|card| scene.cards_in(card.rect).nth(1).is_some())
}
