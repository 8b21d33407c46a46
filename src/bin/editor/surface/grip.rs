//! The gesture in hand, split into what the layers watch. Most of it stays the same at each step.

use kurbo::Vec2;
use leptos::prelude::*;
use loopwright::{
    canvas::{Gesture, Hit, LooseWire},
    model::Name,
};

use crate::{
    state::{Editor, set_if_changed},
    widgets::effect,
};

#[derive(Clone, Copy, Default)]
pub struct Grip {
    pub is_moving: RwSignal<bool>,
    /// How far the selection is being dragged.
    pub offset: RwSignal<Vec2>,
    /// A loose wire, and the card that it is over.
    pub aim: RwSignal<Option<(LooseWire, Name)>>,
    /// The edge that the gesture would replace or splice into, and which of the two.
    pub affected: RwSignal<Option<(usize, &'static str)>>,
    pub cursor: RwSignal<&'static str>,
}

impl Grip {
    pub fn following(editor: Editor) -> Self {
        let grip = Self::default();
        // One effect for all, since waking one costs more than anything that it works out.
        effect(move || {
            let gesture = editor.gesture.read();
            let (offset, aim, affected) = match &*gesture {
                Gesture::Moving { offset, splice, .. } => {
                    (Some(*offset), None, splice.map(|edge| (edge, "splice")))
                }
                Gesture::Wiring { wire, target, .. } => {
                    let scene = editor.scene.read();
                    let card = target.and_then(|card| scene.cards.get(card));
                    let aim = card.map(|card| (wire.clone(), card.id.clone()));
                    (None, aim, wire.replaces().map(|edge| (edge, "replaced")))
                }
                _ => (None, None, None),
            };
            set_if_changed(grip.is_moving, &offset.is_some());
            set_if_changed(grip.offset, &offset.unwrap_or_default());
            set_if_changed(grip.aim, &aim);
            set_if_changed(grip.affected, &affected);
            set_if_changed(grip.cursor, &cursor(&gesture, &editor.hover.read()));
        });
        grip
    }
}

fn cursor(gesture: &Gesture, hover: &Hit) -> &'static str {
    match (gesture, hover) {
        (Gesture::Panning { .. } | Gesture::Moving { .. }, _) => "grabbing",
        (Gesture::Wiring { .. } | Gesture::Boxing { .. }, _) | (_, Hit::Port(..)) => "crosshair",
        (_, Hit::Wire(_) | Hit::Card(_) | Hit::Note(_)) => "pointer",
        (_, Hit::Nothing) => "default",
    }
}
