//! Lining a dragged card up with its neighbours.

use kurbo::{Line, Rect, Vec2};

/// The nudge that lines `moving` up with the nearest sides within `reach`, and guides to show it.
pub(super) fn snap(moving: Rect, others: &[Rect], reach: f64) -> (Vec2, Vec<Line>) {
    let nearest = |marks: fn(Rect) -> [f64; 3]| {
        (others.iter())
            .flat_map(|&other| {
                (0..3).map(move |mark| (other, marks(other)[mark], marks(moving)[mark]))
            })
            .map(|(other, there, here)| (there - here, there, other))
            .filter(|(nudge, ..)| nudge.abs() <= reach)
            .min_by(|a, b| a.0.abs().total_cmp(&b.0.abs()))
    };
    let across = nearest(|rect| [rect.x0, rect.center().x, rect.x1]);
    let down = nearest(|rect| [rect.y0, rect.center().y, rect.y1]);
    let nudge = Vec2::new(across.map_or(0.0, |found| found.0), down.map_or(0.0, |found| found.0));
    let both = |other: Rect| other.union(moving + nudge).inflate(16.0, 16.0);
    let upright = across.map(|(_, x, other)| Line::new((x, both(other).y0), (x, both(other).y1)));
    let level = down.map(|(_, y, other)| Line::new((both(other).x0, y), (both(other).x1, y)));
    (nudge, upright.into_iter().chain(level).collect())
}
