//! What is under the pointer.

use kurbo::{BezPath, Line, ParamCurve, ParamCurveNearest, Point, Rect};

use super::{Port, Scene, Selection};
use crate::model::{Kind, Name};

/// In screen pixels, so that targets stay easy to hit when zoomed out.
const PORT_REACH: f64 = 12.0;
const WIRE_REACH: f64 = 8.0;
const LABEL_REACH: f64 = 20.0;
/// Any farther out, ports and wires are too small to aim at.
const LEAST_ZOOM_FOR_DETAIL: f64 = 0.25;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Hit {
    #[default]
    Nothing,
    /// A card's index, and one of its ports.
    Port(usize, Port),
    Card(usize),
    Wire(usize),
    Note(Name),
}

impl Scene {
    pub fn hit(&self, at: Point, zoom: f64, selection: &Selection) -> Hit {
        let is_near = zoom >= LEAST_ZOOM_FOR_DETAIL;
        let note = || self.notes().filter(|(_, rect)| rect.contains(at)).last();
        (is_near.then(|| self.port_at(at, zoom, selection)).flatten())
            .or_else(|| self.card_at(at, selection).map(Hit::Card))
            .or_else(|| self.wire_at(at, zoom).map(Hit::Wire))
            .or_else(|| note().map(|(id, _)| Hit::Note(id.clone())))
            .unwrap_or_default()
    }

    /// Later cards lie over earlier ones, and selected ones over all others.
    fn level(&self, card: usize, selection: &Selection) -> (bool, usize) {
        (selection.nodes.contains(&self.cards[card].id), card)
    }

    fn card_at(&self, at: Point, selection: &Selection) -> Option<usize> {
        self.cards_in(Rect::from_points(at, at)).max_by_key(|&card| self.level(card, selection))
    }

    /// The card under the pointer, or one that it only just misses.
    pub fn card_near(&self, at: Point, zoom: f64, selection: &Selection) -> Option<usize> {
        self.card_at(at, selection).or_else(|| self.cards_in(around(at, PORT_REACH / zoom)).max())
    }

    fn port_at(&self, at: Point, zoom: f64, selection: &Selection) -> Option<Hit> {
        let reach = (PORT_REACH / zoom).max(PORT_REACH);
        let covering = self.card_at(at, selection);
        let level = |card| self.level(card, selection);
        let ports = (self.cards_in(around(at, reach)))
            .filter(|&card| covering.is_none_or(|top| level(card) >= level(top)))
            .flat_map(|card| self.cards[card].ports().into_iter().map(move |port| (card, port)));
        let distance = |&(card, port): &(usize, Port)| self.cards[card].outlet(port).distance(at);
        let nearest = ports.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        // The whole of a router's last row is a handle for a new route.
        let last_row =
            covering.filter(|&card| self.cards[card].node.kind == Kind::Router).and_then(|card| {
                let port = self.cards[card].main_port()?;
                let apart = self.cards[card].outlet(port) - at;
                (apart.y.abs() < PORT_REACH && apart.x < 96.0).then_some((card, port))
            });
        // From afar, a port's reach would cover the whole of a short wire.
        let is_on_wire = || covering.is_none() && self.wire_at(at, zoom).is_some();
        let reaches =
            |port: &_| distance(port) <= PORT_REACH || (distance(port) <= reach && !is_on_wire());
        let (card, port) = nearest.filter(reaches).or(last_row)?;
        Some(Hit::Port(card, port))
    }

    pub fn wire_at(&self, at: Point, zoom: f64) -> Option<usize> {
        if zoom < LEAST_ZOOM_FOR_DETAIL {
            return None;
        }
        let distances =
            self.wires_near(around(at, 0.0)).take(super::MOST_ROUTED).filter_map(|wire| {
                let shape = wire.shape(self)?;
                let is_on_label = shape.label_at.distance(at) < LABEL_REACH
                    && wire.label(&self.workflow.edges[wire.edge]).is_some();
                let squared =
                    straightened(&shape.path).map(|line| line.nearest(at, 0.5).distance_sq);
                let distance = if is_on_label { 0.0 } else { squared.reduce(f64::min)?.sqrt() };
                (distance <= WIRE_REACH / zoom).then_some((distance, wire.edge))
            });
        Some(distances.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }
}

fn around(point: Point, reach: f64) -> Rect {
    Rect::from_center_size(point, (reach * 2.0, reach * 2.0))
}

/// Short lines along a path. Kurbo's nearest point on a cubic is unreliable where that is straight.
fn straightened(path: &BezPath) -> impl Iterator<Item = Line> {
    const PIECES: u8 = 16;
    path.segments().flat_map(|segment| {
        let point = move |piece: u8| segment.eval(f64::from(piece) / f64::from(PIECES));
        (0..PIECES).map(move |piece| Line::new(point(piece), point(piece + 1)))
    })
}
