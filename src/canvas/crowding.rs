//! Keeping a card that grows from sliding under its neighbours.

use std::sync::Arc;

use kurbo::{Rect, Vec2};

use super::Scene;
use crate::model::{Name, Position};

const BREATHING_ROOM: f64 = 24.0;
/// A longer chain of shoves is a job for arranging.
const MOST_SHOVES: usize = 64;

/// Moves down whatever a card has grown into, and whatever that is then in the way of.
pub fn make_room(before: &Scene, after: &Scene) -> Vec<(Name, Position)> {
    if Arc::ptr_eq(&before.wires, &after.wires) {
        return Vec::new();
    }
    let grown = after.cards.iter().filter_map(|card| {
        let old = before.card(&card.id)?.rect;
        (old.origin() == card.rect.origin() && old.y1 < card.rect.y1).then_some((old, card.rect))
    });
    let mut pushing: Vec<(Rect, Rect)> = grown.collect();
    let mut moved: Vec<(usize, Rect)> = Vec::new();
    while let Some((old, new)) = pushing.pop().filter(|_| moved.len() < MOST_SHOVES) {
        for index in after.cards_in(Rect { y0: old.y1, ..new }) {
            let rect = after.cards[index].rect;
            if rect.y0 >= old.y1 && moved.iter().all(|&(other, _)| other != index) {
                let shoved = rect + Vec2::new(0.0, new.y1 + BREATHING_ROOM - rect.y0);
                moved.push((index, shoved));
                pushing.push((rect, shoved));
            }
        }
    }
    moved.into_iter().map(|(at, rect)| (after.cards[at].id.clone(), rect.origin().into())).collect()
}
