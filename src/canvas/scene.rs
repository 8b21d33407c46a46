//! A workflow laid out: every card and wire in its place.

use std::sync::Arc;

use kurbo::{Point, Rect, Shape as _};

use super::{
    Card, Port, Wire,
    card::{self, note_rect},
    region::{Region, regions},
    wire::assign_lanes,
};
use crate::model::{Kind, Name, Role, Workflow};

/// How far a wire can stray from the box around its two cards.
const WIRE_REACH: f64 = 320.0;

/// With more wires than this in view, it is so far out that their bends do not show.
pub const MOST_ROUTED: usize = 300;

#[derive(Debug, Default)]
pub struct Scene {
    pub workflow: Workflow,
    /// In the order of the workflow's nodes; later ones lie on top.
    pub cards: Vec<Card>,
    /// In the order of the workflow's edges.
    pub wires: Arc<Vec<Wire>>,
    pub regions: Vec<Region>,
    /// Each card's box and index, from left to right.
    by_left_side: Arc<Vec<(Rect, usize)>>,
}

impl Scene {
    pub fn new(workflow: &Workflow) -> Self {
        let corner = |id| workflow.layout.get(id).map_or(Point::ZERO, |&at| at.into());
        let mut cards: Vec<Card> = (workflow.nodes.iter())
            .map(|(id, node)| Card::new(id.clone(), node.clone(), corner(id)))
            .collect();
        let mut wires: Vec<Wire> =
            (0..workflow.edges.len()).map(|edge| attach(workflow, edge, &mut cards)).collect();
        cards.iter_mut().for_each(Card::measure);
        assign_lanes(&mut wires, &cards);
        let mut by_left_side: Vec<_> = cards.iter().map(|card| card.rect).zip(0..).collect();
        by_left_side.sort_unstable_by(|a, b| a.0.x0.total_cmp(&b.0.x0));
        Self {
            workflow: workflow.clone(),
            regions: regions(workflow, &cards),
            cards,
            wires: Arc::new(wires),
            by_left_side: Arc::new(by_left_side),
        }
    }

    /// The scene of a later version. If nothing has moved, the wires keep their routes.
    pub fn updated(&self, workflow: &Workflow) -> Self {
        match self.unmoved_cards(workflow) {
            Some(cards) => Self {
                workflow: workflow.clone(),
                cards,
                wires: self.wires.clone(),
                regions: self.regions.clone(),
                by_left_side: self.by_left_side.clone(),
            },
            None => Self::new(workflow),
        }
    }

    fn unmoved_cards(&self, workflow: &Workflow) -> Option<Vec<Card>> {
        let is_alike = Arc::ptr_eq(&self.workflow.edges, &workflow.edges)
            && self.workflow.layout.is_shared_with(&workflow.layout)
            && self.cards.len() == workflow.nodes.len();
        let mut cards = is_alike.then(|| self.cards.clone())?;
        for (card, (id, node)) in cards.iter_mut().zip(workflow.nodes.iter()) {
            if !Arc::ptr_eq(&card.id, id) || card.node.kind != node.kind {
                return None;
            }
            if !Arc::ptr_eq(&card.node, node) {
                let before = card.rect;
                card.node = node.clone();
                card.measure();
                // A fork's settings shape its region.
                (card.rect == before && node.kind != Kind::Fork).then_some(())?;
            }
        }
        Some(cards)
    }

    pub fn card(&self, id: &str) -> Option<&Card> {
        self.cards.get(self.workflow.nodes.get_index_of(id)?)
    }

    /// The indices of the cards that touch an area, in no particular order.
    pub fn cards_in(&self, area: Rect) -> impl Iterator<Item = usize> {
        let first = self.by_left_side.partition_point(|(rect, _)| rect.x0 < area.x0 - card::WIDTH);
        self.by_left_side[first..]
            .iter()
            .take_while(move |(rect, _)| rect.x0 <= area.x1)
            .filter(move |(rect, _)| rect.overlaps(area))
            .map(|&(_, index)| index)
    }

    /// The wires that may pass through an area, found without routing any.
    pub fn wires_near(&self, area: Rect) -> impl Iterator<Item = &Wire> {
        let area = area.inflate(WIRE_REACH, WIRE_REACH);
        self.wires
            .iter()
            .filter(move |wire| wire.span(&self.cards).is_some_and(|s| s.overlaps(area)))
    }

    pub fn regions_in(&self, area: Rect) -> impl Iterator<Item = &Region> {
        self.regions.iter().filter(move |region| region.rect.overlaps(area))
    }

    pub fn notes(&self) -> impl Iterator<Item = (&Name, Rect)> {
        self.workflow.notes.iter().map(|(id, note)| (id, note_rect(note)))
    }

    /// The box of every card and note.
    pub fn taken(&self) -> impl Iterator<Item = Rect> {
        self.cards.iter().map(|card| card.rect).chain(self.notes().map(|(_, rect)| rect))
    }

    /// Whether nothing has been drawn yet but a first card.
    pub fn is_bare(&self) -> bool {
        self.cards.len() <= 1 && self.wires.is_empty()
    }

    /// The box around the cards, regions and notes.
    pub fn bounds(&self) -> Option<Rect> {
        let regions = self.regions.iter().map(|region| region.rect);
        self.taken().chain(regions).reduce(|a, b| a.union(b))
    }

    /// The box around everything, with the wires that swing wide.
    pub fn extent(&self) -> Option<Rect> {
        if self.is_bare() {
            // With room for the first steps.
            return self.bounds().map(|start| Rect { x1: start.x1 + 2.5 * card::WIDTH, ..start });
        }
        let routed = if self.wires.len() <= MOST_ROUTED { self.wires.len() } else { 0 };
        let wires = self.bounds_of(&[], &(0..routed).collect::<Vec<_>>());
        self.bounds().into_iter().chain(wires).reduce(|a, b| a.union(b))
    }

    /// The box around some cards and wires.
    pub fn bounds_of(&self, nodes: &[Name], edges: &[usize]) -> Option<Rect> {
        let wires = edges.iter().filter_map(|&edge| self.wires.get(edge));
        let curves = wires.clone().take(MOST_ROUTED).filter_map(|wire| wire.shape(self));
        (nodes.iter().filter_map(|id| Some(self.card(id)?.rect)))
            .chain(wires.filter_map(|wire| wire.span(&self.cards)))
            .chain(curves.map(|shape| shape.path.bounding_box()))
            .reduce(|a, b| a.union(b))
    }
}

/// Makes an edge's wire, and tells the card that it leaves.
fn attach(workflow: &Workflow, index: usize, cards: &mut [Card]) -> Wire {
    let edge = &workflow.edges[index];
    let [from, to] = [&edge.from, &edge.to].map(|id| workflow.nodes.get_index_of(id));
    let kind = |card: Option<usize>| Some(cards[card?].node.kind);
    let role = edge.role(kind(from), kind(to)).ok();
    let port = from.map_or(Port::Next, |from| {
        let card = &mut cards[from];
        if card.node.kind == Kind::Router {
            card.routes.push(index);
            Port::Route(card.routes.len() - 1)
        } else if role == Some(Role::Binding) {
            card.workers += 1;
            Port::Workers
        } else if edge.failure && card.node.kind.can_fail() {
            card.has_failure_edge = true;
            Port::Failure
        } else {
            card.has_next_step = true;
            Port::Next
        }
    });
    Wire::new(index, from, to, port, role)
}
