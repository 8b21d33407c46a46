//! The states that the pointer can be in.

use kurbo::{Line, Point, Rect, Vec2};

use super::{Hit, LooseWire, Selection};

/// Points are in the world, unless they say otherwise.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Gesture {
    #[default]
    Idle,
    /// Down, but not yet moved far enough to be a drag.
    Pressed {
        at: Point,
        hit: Hit,
        extends: bool,
    },
    /// The point that stays under the pointer.
    Panning {
        held: Point,
    },
    Pinching,
    Boxing {
        from: Point,
        area: Rect,
        kept: Selection,
    },
    /// The selection is shown displaced by `offset`; the workflow changes only on release.
    Moving {
        from: Point,
        bounds: Rect,
        offset: Vec2,
        guides: Vec<Line>,
        splice: Option<usize>,
    },
    /// `target` is the index of the card under the pointer.
    Wiring {
        wire: LooseWire,
        to: Point,
        target: Option<usize>,
    },
}

impl Gesture {
    /// Whether holding the pointer at the border should pan the view.
    pub fn carries_something(&self) -> bool {
        matches!(self, Self::Boxing { .. } | Self::Moving { .. } | Self::Wiring { .. })
    }
}
