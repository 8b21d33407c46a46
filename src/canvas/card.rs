//! A node's card: its size and its ports. `style/card.css` draws to these measures.

use std::sync::Arc;

use kurbo::{Point, Rect, Size};
use unicode_width::UnicodeWidthStr;

use super::face;
use crate::model::{Kind, Name, Node, Note};

pub const WIDTH: f64 = 240.0;
pub const HEADER: f64 = 48.0;
pub const ROW: f64 = 24.0;
pub const ROUTE_ROW: f64 = 28.0;
/// Below the last row.
pub const FOOT: f64 = 8.0;
/// Between a card and the next step's.
pub const GAP: f64 = 64.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub id: Name,
    pub node: Arc<Node>,
    pub rect: Rect,
    /// A router's edges, in order, by their index in the workflow.
    pub routes: Vec<usize>,
    pub workers: usize,
    pub has_next_step: bool,
    pub has_failure_edge: bool,
}

/// Where a wire can leave a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Port {
    Next,
    Failure,
    Workers,
    /// The row of a route. The row after the last adds one.
    Route(usize),
}

impl Card {
    /// The card of a node with no edges.
    pub fn new(id: Name, node: Arc<Node>, corner: Point) -> Self {
        let mut card = Self {
            id,
            node,
            rect: Rect::from_origin_size(corner, Size::ZERO),
            routes: Vec::new(),
            workers: 0,
            has_next_step: false,
            has_failure_edge: false,
        };
        card.measure();
        card
    }

    pub(super) fn measure(&mut self) {
        let size = match self.node.kind {
            Kind::Entry | Kind::Join | Kind::End => {
                let width = 64.0 + 9.0 * self.title().width() as f64;
                Size::new(width.clamp(112.0, WIDTH), HEADER)
            }
            Kind::Router => {
                Size::new(WIDTH, HEADER + (self.routes.len() + 1) as f64 * ROUTE_ROW + FOOT)
            }
            Kind::Agent | Kind::Worker | Kind::Tool | Kind::Fork => {
                Size::new(WIDTH, HEADER + face::facts(self).count() as f64 * ROW + FOOT)
            }
        };
        self.rect = self.rect.with_size(size);
    }

    pub fn title(&self) -> &str {
        self.node.title_or(&self.id)
    }

    pub fn ports(&self) -> Vec<Port> {
        match self.node.kind {
            Kind::Entry | Kind::Join => vec![Port::Next],
            Kind::Agent => vec![Port::Next, Port::Failure, Port::Workers],
            Kind::Tool | Kind::Fork => vec![Port::Next, Port::Failure],
            Kind::Router => (0..=self.routes.len()).map(Port::Route).collect(),
            Kind::Worker | Kind::End => Vec::new(),
        }
    }

    /// The port that a new edge leaves from, unless the designer picks another.
    pub fn main_port(&self) -> Option<Port> {
        match self.node.kind {
            Kind::Entry | Kind::Agent | Kind::Tool | Kind::Fork | Kind::Join => Some(Port::Next),
            Kind::Router => Some(Port::Route(self.routes.len())),
            Kind::Worker | Kind::End => None,
        }
    }

    pub fn is_connected_at(&self, port: Port) -> bool {
        match port {
            Port::Next => self.has_next_step,
            Port::Failure => self.has_failure_edge,
            Port::Workers => self.workers > 0,
            Port::Route(row) => row < self.routes.len(),
        }
    }

    pub fn outlet(&self, port: Port) -> Point {
        let Rect { x1, y0, y1, .. } = self.rect;
        match port {
            Port::Next => Point::new(x1, y0 + HEADER / 2.0),
            Port::Failure => Point::new(x1, y1 - FOOT - ROW / 2.0),
            Port::Workers => Point::new(self.rect.center().x, y1),
            Port::Route(row) => Point::new(x1, y0 + HEADER + (row as f64 + 0.5) * ROUTE_ROW + 2.0),
        }
    }

    pub fn inlet(&self) -> Point {
        Point::new(self.rect.x0, self.rect.y0 + HEADER / 2.0)
    }
}

/// A sticky note is as tall as its text needs.
pub fn note_rect(note: &Note) -> Rect {
    const COLUMNS: usize = 26;
    const LINE: f64 = 19.0;
    let lines: usize =
        note.text.split('\n').map(|line| line.width().div_ceil(COLUMNS).max(1)).sum();
    Rect::from_origin_size(note.at, (WIDTH, 28.0 + LINE * lines.max(3) as f64))
}
