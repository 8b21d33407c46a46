//! An edge's curve.

use std::sync::OnceLock;

use kurbo::{BezPath, CubicBez, ParamCurve, Point, Rect, Vec2};

use super::{Card, Port, Scene, detour};
use crate::{
    model::{Edge, Role},
    order::Order,
};

/// How far a wire to or from a missing node sticks out.
const STUB: Vec2 = Vec2::new(56.0, 0.0);
/// A curve with less room than this doubles back on itself.
const LEAST_RUN: f64 = 16.0;
const LANES: u8 = 6;

#[derive(Debug)]
pub struct Wire {
    /// Its index in the workflow's `edges`.
    pub edge: usize,
    /// Indices of cards, unless the node is missing.
    pub from: Option<usize>,
    pub to: Option<usize>,
    pub port: Port,
    /// `None` for an edge that cannot join its ends.
    pub role: Option<Role>,
    /// Wires that go around the same cards keep apart in different lanes.
    lane: u8,
    /// Routed on first use, since most wires of a large workflow are never seen up close.
    shape: OnceLock<Option<Shape>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub path: BezPath,
    pub start: Point,
    pub end: Point,
    pub label_at: Point,
}

impl Wire {
    pub(super) fn new(
        edge: usize,
        from: Option<usize>,
        to: Option<usize>,
        port: Port,
        role: Option<Role>,
    ) -> Self {
        Self { edge, from, to, port, role, lane: 0, shape: OnceLock::new() }
    }

    /// The box around its cards.
    pub fn span(&self, cards: &[Card]) -> Option<Rect> {
        let (from, to) = (self.from.or(self.to)?, self.to.or(self.from)?);
        Some(cards[from].rect.union(cards[to].rect))
    }

    /// Its two ends, without routing it.
    pub fn ends(&self, cards: &[Card]) -> Option<(Point, Point)> {
        Some((cards[self.from?].outlet(self.port), cards[self.to?].inlet()))
    }

    /// `None` when both its nodes are missing.
    pub fn shape(&self, scene: &Scene) -> Option<&Shape> {
        self.shape.get_or_init(|| self.shape_with(scene, |_| Vec2::ZERO)).as_ref()
    }

    /// Its shape while cards are displaced by a drag.
    pub fn shape_with(&self, scene: &Scene, shift: impl Fn(usize) -> Vec2) -> Option<Shape> {
        let start = |card: usize| scene.cards[card].outlet(self.port) + shift(card);
        let end = |card: usize| scene.cards[card].inlet() + shift(card);
        let rect = |card: usize| scene.cards[card].rect + shift(card);
        let (from, to) = match (self.from, self.to) {
            (Some(from), Some(to)) => (from, to),
            (Some(from), None) => return Some(Shape::stub(start(from), STUB)),
            (None, Some(to)) => return Some(Shape::stub(end(to), -STUB)),
            (None, None) => return None,
        };
        let (start, end) = (start(from), end(to));
        let is_binding = self.role == Some(Role::Binding);
        let curve = if is_binding { hanging(rect(from), rect(to)) } else { flowing(start, end) };
        let obstacles = |area: Rect| {
            let others = scene.cards_in(area).filter(|&card| card != from && card != to);
            others.map(rect).take(detour::MOST_OBSTACLES + 1).collect::<Vec<_>>()
        };
        let is_clear =
            || !crosses(curve, &obstacles(kurbo::ParamCurveExtrema::bounding_box(&curve)));
        if is_binding || (end.x - start.x >= LEAST_RUN && is_clear()) {
            return Some(Shape::along(curve));
        }
        let around = detour::around(start, end, [rect(from), rect(to)], self.lane, obstacles);
        Some(around.unwrap_or_else(|| Shape::along(curve)))
    }

    /// The words that it carries: a cap, or why it is special.
    pub fn label(&self, edge: &Edge) -> Option<String> {
        match self.role {
            None if self.from.is_none() || self.to.is_none() => Some("missing".to_owned()),
            None => Some("not allowed".to_owned()),
            Some(Role::Route) => edge.max_times.map(|cap| format!("≤ {}×", cap.0)),
            Some(Role::Failure) => Some("fails".to_owned()),
            Some(Role::Next | Role::Binding) => None,
        }
    }
}

impl Shape {
    fn along(curve: CubicBez) -> Self {
        let path = BezPath::from_path_segments([curve.into()].into_iter());
        Self { path, start: curve.p0, end: curve.p3, label_at: curve.eval(0.5) }
    }

    /// A plain curve from left to right, as drawn under the pointer.
    pub fn direct(start: Point, end: Point) -> Self {
        Self::along(flowing(start, end))
    }

    fn stub(card_side: Point, reach: Vec2) -> Self {
        let tip = card_side + reach;
        let (start, end) = if reach.x > 0.0 { (card_side, tip) } else { (tip, card_side) };
        Self { label_at: tip + reach / 2.0, ..Self::direct(start, end) }
    }

    pub fn shifted(&self, by: Vec2) -> Self {
        let path = kurbo::Affine::translate(by) * &self.path;
        Self { path, start: self.start + by, end: self.end + by, label_at: self.label_at + by }
    }

    /// A binding has a stud at each end, in place of an arrowhead.
    pub fn studs(&self) -> BezPath {
        let stud = |at: Point| kurbo::Shape::path_elements(&kurbo::Circle::new(at, 4.0), 0.1);
        stud(self.start).chain(stud(self.end)).collect()
    }

    /// The arrowhead. Every wire but a binding arrives heading right.
    pub fn arrowhead(&self) -> BezPath {
        let mut head = BezPath::new();
        head.move_to(self.end);
        head.line_to(self.end + Vec2::new(-9.0, -4.5));
        head.line_to(self.end + Vec2::new(-9.0, 4.5));
        head.close_path();
        head
    }
}

fn flowing(start: Point, end: Point) -> CubicBez {
    let pull = Vec2::new(((end.x - start.x).abs() * 0.55).max(24.0), 0.0);
    CubicBez::new(start, start + pull, end - pull, end)
}

/// From an agent to a worker, between the sides that face each other.
fn hanging(agent: Rect, worker: Rect) -> CubicBez {
    let top = |rect: Rect| (Point::new(rect.center().x, rect.y0), -1.0);
    let bottom = |rect: Rect| (Point::new(rect.center().x, rect.y1), 1.0);
    let ((start, leaves), (end, arrives)) = if worker.y0 > agent.y1 {
        (bottom(agent), top(worker))
    } else if worker.y1 < agent.y0 {
        (top(agent), bottom(worker))
    } else {
        (bottom(agent), bottom(worker))
    };
    let pull = Vec2::new(0.0, ((end.y - start.y).abs() * 0.6).max(40.0));
    CubicBez::new(start, start + pull * leaves, end + pull * arrives, end)
}

fn crosses(curve: CubicBez, obstacles: &[Rect]) -> bool {
    let steps = (curve.p0.distance(curve.p3) / 12.0).clamp(8.0, 400.0) as u32;
    let touches =
        |point: Point| obstacles.iter().any(|rect| rect.inflate(8.0, 8.0).contains(point));
    obstacles.len() > detour::MOST_OBSTACLES
        || (!obstacles.is_empty()
            && (0..=steps).any(|step| touches(curve.eval(f64::from(step) / f64::from(steps)))))
}

/// Gives each wire that may need a detour the first lane that no neighbour has, inner ones first.
pub(super) fn assign_lanes(wires: &mut [Wire], cards: &[Card]) {
    const NEIGHBOURS: usize = 128;
    let mut long: Vec<(Rect, usize)> = (wires.iter())
        .filter(|wire| wire.role != Some(Role::Binding))
        .filter_map(|wire| {
            let (start, end) = wire.ends(cards)?;
            let is_short = (LEAST_RUN..super::card::WIDTH).contains(&(end.x - start.x));
            (!is_short).then(|| (Rect::from_points(start, end).inflate(16.0, 160.0), wire.edge))
        })
        .collect();
    long.order_by(|(a, _), (b, _)| a.x1.total_cmp(&b.x1).then(b.x0.total_cmp(&a.x0)));
    for (position, &(span, wire)) in long.iter().enumerate() {
        let taken = (long[..position].iter().rev().take(NEIGHBOURS))
            .take_while(|(other, _)| other.x1 >= span.x0)
            .filter(|(other, _)| other.overlaps(span))
            .fold(0_u32, |taken, &(_, other)| taken | 1 << wires[other].lane);
        wires[wire].lane = taken.trailing_ones() as u8 % LANES;
    }
}
