//! Wires as SVG. Those that a drag stretches lie on a layer of their own.

use std::hash::{Hash, Hasher};

use kurbo::{Point, Vec2};
use leptos::{prelude::*, svg};
use loopwright::{
    canvas::{Hit, MOST_ROUTED, Scene, Selection, Shape, Wire},
    model::Role,
};
use web_sys::Element;

use super::Stage;
use crate::{
    state::Tone,
    widgets::{effect, keyed, memo},
};

/// More than this cannot be redrawn at every step of a drag.
const MOST_STRETCHED: usize = 120;

/// Whether each end of a wire is on a selected card.
pub fn held_ends(wire: &Wire, scene: &Scene, selection: &Selection) -> [bool; 2] {
    [wire.from, wire.to]
        .map(|end| end.is_some_and(|card| selection.nodes.contains(&scene.cards[card].id)))
}

/// Everything that is drawn of a wire.
#[derive(Clone, PartialEq)]
struct Look {
    edge: usize,
    shape: Shape,
    role: Option<Role>,
    label: Option<String>,
    state: Option<&'static str>,
    problem: Option<Tone>,
    tone: Option<Tone>,
}

// A look is its own key, so a wire at rest needs no signals: one that changes is drawn anew.
impl Eq for Look {}

impl Hash for Look {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.edge.hash(state);
    }
}

pub fn still(stage: Stage) -> AnyView {
    let editor = stage.editor;
    let near = memo(move || {
        let (scene, selection) = (editor.scene.read(), editor.selection.read());
        let (area, is_moving) = (stage.sheet.get().area, stage.is_moving.get());
        (scene.wires_near(area))
            .filter(|wire| !is_moving || held_ends(wire, &scene, &selection) == [false; 2])
            .take(MOST_ROUTED * 3)
            .filter(|wire| {
                wire.shape(&scene).is_some_and(|it| it.path.control_box().overlaps(area))
            })
            .map(|wire| wire.edge)
            .collect::<Vec<_>>()
    });
    let looks = move || looks(stage, &near.read(), &|wire, scene| wire.shape(scene).cloned());
    view! {
        <svg class="wires" aria-hidden="true">
            <For each=looks key=Look::clone children=wire />
        </svg>
    }
    .into_any()
}

pub fn moving(stage: Stage) -> AnyView {
    let editor = stage.editor;
    let held = memo(move || {
        let (scene, selection, sheet) =
            (editor.scene.read(), editor.selection.read(), stage.sheet.get());
        let is_held = |wire: &&Wire| match held_ends(wire, &scene, &selection) {
            // From afar, the bitmap of the selection has these.
            [true, true] => sheet.is_near,
            [from, to] => from || to,
        };
        let most = if sheet.is_near { MOST_ROUTED } else { MOST_STRETCHED };
        let held = scene.wires_near(sheet.area).filter(is_held).take(most);
        held.map(|wire| wire.edge).collect::<Vec<_>>()
    });
    let shape = move |wire: &Wire, scene: &Scene| {
        let offset = stage.offset.get_untracked().unwrap_or_default();
        let is_near = stage.sheet.get_untracked().is_near;
        stretched(wire, scene, &editor.selection.read_untracked(), offset, is_near)
    };
    let draw = move |looks: Vec<Look>| {
        let layer = NodeRef::<svg::G>::new();
        // Labels come back at the drop: text would be laid out again at every step.
        let wires = looks.iter().map(|it| wire(Look { label: None, ..it.clone() })).collect_view();
        // One effect moves them all, which is far cheaper at each step than a signal for each path.
        effect(move || {
            stage.offset.track();
            let (Some(layer), scene) = (layer.get(), editor.scene.read_untracked()) else { return };
            for (look, element) in looks.iter().zip(children(&layer)) {
                let shape = scene.wires.get(look.edge).and_then(|wire| shape(wire, &scene));
                shape.inspect(|shape| reshape(&element, look, shape));
            }
        });
        view! { <g node_ref=layer>{wires}</g> }.into_any()
    };
    keyed(move || looks(stage, &held.read(), &shape), draw)
}

fn children(parent: &Element) -> impl Iterator<Item = Element> + use<> {
    std::iter::successors(parent.first_element_child(), Element::next_element_sibling)
}

fn stretched(
    wire: &Wire,
    scene: &Scene,
    selection: &Selection,
    offset: Vec2,
    is_near: bool,
) -> Option<Shape> {
    let shift = |is_held: bool| if is_held { offset } else { Vec2::ZERO };
    match held_ends(wire, scene, selection) {
        [true, true] => Some(wire.shape(scene)?.shifted(offset)),
        [from, to] if !is_near => {
            let (start, end) = wire.ends(&scene.cards)?;
            Some(Shape::direct(start + shift(from), end + shift(to)))
        }
        _ => wire.shape_with(scene, |card| shift(selection.nodes.contains(&scene.cards[card].id))),
    }
}

fn looks(
    stage: Stage,
    edges: &[usize],
    shape: &dyn Fn(&Wire, &Scene) -> Option<Shape>,
) -> Vec<Look> {
    let editor = stage.editor;
    let (scene, highlight, marks) =
        (editor.scene.read(), editor.highlight.read(), stage.marks.read());
    let (affected, selected, hover) =
        (stage.affected.get(), editor.selection.read().edge, editor.hover.get());
    let look = |&edge: &usize| {
        let wire = scene.wires.get(edge)?;
        let (tone, tag) = highlight.edges.get(&edge).cloned().unzip();
        let tag = tag.filter(|tag| !tag.is_empty());
        Some(Look {
            edge,
            shape: shape(wire, &scene)?,
            role: wire.role,
            label: tag.or_else(|| wire.label(&scene.workflow.edges[edge])),
            state: match affected {
                Some((affected, state)) if affected == edge => Some(state),
                _ if selected == Some(edge) => Some("selected"),
                _ => (hover == Hit::Wire(edge)).then_some("hover"),
            },
            problem: marks.edges.get(&edge).map(|&severity| severity.into()),
            tone,
        })
    };
    edges.iter().filter_map(look).collect()
}

/// A wire's paths with their classes: its line, its head, and any handles.
fn paths(look: &Look, shape: &Shape) -> Vec<(&'static str, String)> {
    let head = if look.role == Some(Role::Binding) { shape.studs() } else { shape.arrowhead() };
    let mut paths = vec![("line", shape.path.to_svg()), ("head", head.to_svg())];
    paths.extend((look.state == Some("selected")).then(|| ("handles", shape.studs().to_svg())));
    paths
}

fn reshape(wire: &Element, look: &Look, shape: &Shape) {
    for (part, (_, path)) in children(wire).zip(paths(look, shape)) {
        _ = part.set_attribute("d", &path);
    }
}

fn pill(text: String, Point { x, y }: Point) -> AnyView {
    let length = 6.0 * text.chars().count() as f64 - 4.0;
    let (left, top) = (x - length / 2.0, y - 10.0);
    view! {
        <g class="label">
            <path d=format!("M{left} {top}h{length}a1 1 0 0 1 0 20h-{length}a1 1 0 0 1 0-20") />
            <text x=x y=y>
                {text}
            </text>
        </g>
    }
    .into_any()
}

fn wire(look: Look) -> AnyView {
    let path = |(class, d): (&'static str, String)| view! { <path class=class d=d /> }.into_any();
    let mut parts: Vec<AnyView> = paths(&look, &look.shape).into_iter().map(path).collect();
    let Look { edge, shape: Shape { label_at: at, .. }, role, label, state, problem, tone } = look;
    parts.extend(label.map(|label| pill(label, at)));
    let name = match role {
        Some(Role::Next | Role::Route) => "flow",
        Some(Role::Failure) => "failure",
        Some(Role::Binding) => "binding",
        None => "broken",
    };
    view! {
        <g
            class="wire"
            data-edge=edge
            data-role=name
            data-state=state
            data-problem=problem.map(Tone::name)
            data-tone=tone.map(Tone::name)
        >
            {parts}
        </g>
    }
    .into_any()
}
