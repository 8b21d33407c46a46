//! Adding nodes and notes: on their own, on the end of a wire, or in the middle of one.

use std::sync::Arc;

use kurbo::{Affine, Point, Rect, Vec2};

use super::{
    Card, LooseWire, Port, Scene,
    card::{GAP, HEADER, ROUTE_ROW, WIDTH, note_rect},
    placement::{beside, free_spot, free_spot_for},
};
use crate::{
    edit::Edit,
    model::{Edge, EndStatus, Kind, Name, Node, Note, Role, Whole, Workflow, fresh_name},
};

/// The limit that a new agent starts with.
pub const STARTING_ROUNDS: i64 = 15;

/// From a new fork to its join.
const JOIN_OFFSET: Vec2 = Vec2::new(2.0 * (WIDTH + GAP), 0.0);

/// Where a new node goes.
#[derive(Clone, Debug, PartialEq)]
pub enum Spot {
    /// With its header on a point.
    At(Point),
    /// In the free space nearest to a point.
    Near(Point),
    /// On the free end of a wire, which was let go at a point.
    OnWire(LooseWire, Point),
    /// In the middle of an edge, by its index.
    Splice(usize, Point),
    /// After a node, and connected to it if it can be.
    After(Name, Port),
}

impl Spot {
    /// The kinds of node that can go here.
    pub fn kinds(&self, workflow: &Workflow) -> Vec<Kind> {
        let has_entry = workflow.nodes.values().any(|node| node.kind == Kind::Entry);
        let kinds = match self {
            Self::OnWire(wire, _) => wire.kinds(workflow),
            Self::After(from, port) => {
                LooseWire::New { from: from.clone(), port: *port }.kinds(workflow)
            }
            Self::Splice(..) => Kind::ALL.into_iter().filter(|&kind| passes_on(kind)).collect(),
            Self::At(_) | Self::Near(_) => Kind::ALL.to_vec(),
        };
        kinds.into_iter().filter(|&kind| kind != Kind::Entry || !has_entry).collect()
    }

    fn follows_a_failure(&self, workflow: &Workflow) -> bool {
        match self {
            Self::After(_, port) | Self::OnWire(LooseWire::New { port, .. }, _) => {
                *port == Port::Failure
            }
            Self::OnWire(LooseWire::Head(edge), _) => {
                workflow.edges.get(*edge).is_some_and(|it| it.failure)
            }
            _ => false,
        }
    }

    /// The edge to a step's next one, if a new node is meant to go between them. A wire that is
    /// drawn for a second agent or tool step may be meant to run beside the first.
    fn edge_ahead(&self, scene: &Scene, kind: Kind) -> Option<usize> {
        let (Self::After(from, Port::Next)
        | Self::OnWire(LooseWire::New { from, port: Port::Next }, _)) = self
        else {
            return None;
        };
        scene.card(from).filter(|it| it.node.kind != Kind::Fork && passes_on(kind))?;
        let is_next = |(index, _): &(usize, &Edge)| scene.wires[*index].role == Some(Role::Next);
        let (index, edge) = scene.workflow.edges_from(from).find(is_next)?;
        let ends_a_way = matches!(scene.card(&edge.to)?.node.kind, Kind::Join | Kind::End);
        (matches!(self, Self::After(..)) || ends_a_way || !kind.is_step()).then_some(index)
    }

    /// Where it is on the canvas.
    pub fn point(&self, scene: &Scene) -> Point {
        match self {
            Self::At(at) | Self::Near(at) | Self::OnWire(_, at) | Self::Splice(_, at) => *at,
            Self::After(from, port) => scene.card(from).map_or(Point::ZERO, |c| c.outlet(*port)),
        }
    }
}

/// Whether a run can both enter and leave a node of this kind.
fn passes_on(kind: Kind) -> bool {
    kind.is_step() || matches!(kind, Kind::Router | Kind::Fork)
}

/// The new node's id, and the edit that adds it.
pub fn node(scene: &Scene, kind: Kind, spot: &Spot) -> (Name, Edit) {
    let workflow = &scene.workflow;
    let (id, node) = match kind {
        // Or a run that has failed would count as answered.
        Kind::End if spot.follows_a_failure(workflow) => {
            let (id, node) = fresh_node(workflow, kind, "Failed");
            (id, Node { status: EndStatus::Failed, ..node })
        }
        Kind::End => fresh_node(workflow, kind, "Done"),
        Kind::Entry => fresh_node(workflow, kind, "Start"),
        _ => fresh_node(workflow, kind, kind.label()),
    };
    let mut card = Card::new(id.clone(), Arc::new(node), Point::ZERO);
    // A fork brings its join, and room for a step between them.
    let join = (kind == Kind::Fork).then(|| fresh_node(workflow, Kind::Join, Kind::Join.label()));
    let join = join.map(|(id, node)| Card::new(id, Arc::new(node), JOIN_OFFSET.to_point()));
    let whole = join.as_ref().map_or(card.rect, |join| card.rect.union(join.rect));
    let held = |at: Point| whole + (at.to_vec2() - Vec2::new(card.rect.width(), HEADER) / 2.0);
    let free = |wish: Rect| free_spot(wish, scene.taken());
    let (mut rect, wire) = match spot {
        Spot::At(at) | Spot::Splice(_, at) => (held(*at), None),
        Spot::Near(at) => (free(held(*at) - Vec2::new(whole.x1 - card.rect.x1, 0.0) / 2.0), None),
        Spot::OnWire(wire, at) => {
            let grip = match (wire, kind) {
                (LooseWire::Tail(_), _) => card.outlet(Port::Next),
                (_, Kind::Worker) => Point::new(WIDTH / 2.0, 0.0),
                _ => card.inlet(),
            };
            (whole + (*at - grip), Some(wire.clone()))
        }
        Spot::After(from, port) => {
            let source = scene.card(from).map_or(Rect::ZERO, |source| source.rect);
            let wire = LooseWire::New { from: from.clone(), port: *port };
            (whole.with_origin(beside(source, kind)), Some(wire))
        }
    };
    let last = join.as_ref().map_or(&id, |join| &join.id);
    let closing = wire.as_ref().filter(|_| passes_on(kind)).and_then(|it| join_after(scene, it));
    let splice = match spot {
        Spot::Splice(edge, _) => Some(*edge),
        _ => closing.map_or_else(|| spot.edge_ahead(scene, kind), |(_, empty_branch)| empty_branch),
    };
    let spliced = splice.and_then(|edge| splice_in(scene, [&id, last], &mut rect, edge));
    if spliced.is_none() && wire.is_some() {
        rect = free_spot_for(kind, rect, scene.taken());
    }
    card.rect = card.rect.with_origin(rect.origin());
    let mut edits = vec![put(&card)];
    if let Some(join) = &join {
        edits.push(put(&Card { rect: join.rect + rect.origin().to_vec2(), ..join.clone() }));
        edits.push(Edit::AddEdge(Edge::new(id.clone(), join.id.clone())));
    }
    if let (None, Some(wire)) = (&spliced, wire) {
        edits.extend(wire.joined(&Edit::All(edits.clone()).applied_to(workflow), &id).ok());
        if let Some((join, _)) = closing {
            edits.push(Edit::AddEdge(Edge::new(last.clone(), join.clone())));
            let ahead = scene.card(join).filter(|join| join.rect.x0 >= rect.x0);
            edits.extend(ahead.map(|join| make_way(scene, rect, join.rect.x0)));
        }
    }
    edits.extend(spliced);
    (id, Edit::All(edits))
}

fn put(card: &Card) -> Edit {
    let place = Edit::Move(vec![(card.id.clone(), card.rect.origin().into())]);
    Edit::All(vec![Edit::PutNode(card.id.clone(), card.node.clone()), place])
}

/// If a wire starts a branch: the fork's join, and the edge of a branch that is still empty.
fn join_after<'a>(scene: &'a Scene, wire: &LooseWire) -> Option<(&'a Name, Option<usize>)> {
    let LooseWire::New { from, port: Port::Next } = wire else { return None };
    let join = &scene.regions.iter().find(|region| region.fork == *from)?.join;
    let empty = scene.workflow.edges_from(from).find(|(_, edge)| edge.to == *join && !edge.failure);
    Some((join, empty.map(|(index, _)| index)))
}

fn fresh_node(workflow: &Workflow, kind: Kind, stem: &str) -> (Name, Node) {
    let id = workflow.fresh_id(stem);
    let number = id.rsplit('_').next().filter(|last| last.parse::<u32>().is_ok());
    let mut node = Node::new(kind, number.map_or(stem.to_owned(), |n| format!("{stem} {n}")));
    if kind.has("max_tool_iterations") {
        node.max_tool_iterations = Whole(STARTING_ROUNDS);
    }
    (id, node)
}

/// A workflow that holds only its entry.
pub fn blank() -> Workflow {
    let named = Workflow { name: "Untitled workflow".to_owned(), ..Workflow::default() };
    node(&Scene::new(&named), Kind::Entry, &Spot::At(Point::ZERO)).1.applied_to(&named)
}

/// A note around `centre`, or as far below as keeps it clear of cards and other notes.
pub fn note(scene: &Scene, centre: Point) -> (Name, Edit) {
    let id = fresh_name("note", "note", |id| scene.workflow.notes.contains_key(id));
    let at = (centre - Vec2::new(WIDTH, HEADER) / 2.0).into();
    let wish = Note { text: String::new(), at };
    let at = free_spot(note_rect(&wish), scene.taken()).origin().into();
    (id.clone(), Edit::PutNote(id, Note { at, ..wish }))
}

/// The edge under `at`, if a node of this kind can be put in the middle of it.
pub fn splice_target(scene: &Scene, kind: Kind, at: Point, zoom: f64) -> Option<usize> {
    // A card is a much blunter pointer than the mouse.
    let edge = scene.wire_at(at, (zoom / 3.0).max(zoom.min(0.25)))?;
    let is_flow = scene.wires[edge].role.is_some_and(|role| role != Role::Binding);
    (is_flow && passes_on(kind)).then_some(edge)
}

/// Puts a card in the middle of an edge, and pushes what follows aside if there is no room.
pub(super) fn spliced(scene: &Scene, card: &Card, index: usize) -> Option<Edit> {
    let mut rect = card.rect;
    let edit = splice_in(scene, [&card.id; 2], &mut rect, index)?;
    Some(Edit::All(vec![edit, Edit::Move(vec![(card.id.clone(), rect.origin().into())])]))
}

/// The same for the cards from `first` to `last`, whose box it moves to where there is room.
fn splice_in(
    scene: &Scene,
    [first, last]: [&Name; 2],
    rect: &mut Rect,
    index: usize,
) -> Option<Edit> {
    let edge = scene.workflow.edges.get(index)?;
    let (from, to) = (scene.card(&edge.from)?.rect, scene.card(&edge.to)?.rect);
    let mut edits = vec![
        Edit::PutEdge(index, Edge { to: first.clone(), ..Edge::clone(edge) }),
        Edit::AddEdge(Edge::new(last.clone(), edge.to.clone())),
    ];
    let others = scene.cards.iter().filter(|card| card.id != *first).map(|card| card.rect);
    if from.x1 <= to.x0 {
        let left = rect.x0.min(to.x0 - GAP - rect.width()).max(from.x1 + GAP);
        *rect = free_spot(rect.with_origin((left, rect.y0)), others.filter(|it| it.x0 < to.x0));
        edits.push(make_way(scene, *rect, to.x0));
    } else {
        // A way back may run above the cards as well as below. A router is about to gain a row.
        let flip = |rect: Rect| Affine::FLIP_Y.transform_rect_bbox(rect);
        let below = free_spot(*rect, others.clone());
        let grown = Rect { y1: rect.y1 + ROUTE_ROW, ..*rect };
        let above = rect.with_origin(flip(free_spot(flip(grown), others.map(flip))).origin());
        *rect = if rect.y0 - above.y0 < below.y0 - rect.y0 { above } else { below };
    }
    Some(Edit::All(edits))
}

/// Pushes the cards from `left` onwards until they lie beyond a box.
fn make_way(scene: &Scene, rect: Rect, left: f64) -> Edit {
    let push = Vec2::new(rect.x1 + GAP - left, 0.0);
    let pushed = scene.cards.iter().filter(|card| push.x > 0.0 && card.rect.x0 >= left);
    Edit::Move(pushed.map(|card| (card.id.clone(), (card.rect.origin() + push).into())).collect())
}
