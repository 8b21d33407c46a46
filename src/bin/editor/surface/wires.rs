//! Wires as SVG. Those that a drag stretches lie on a layer of their own.

use std::hash::{Hash, Hasher};

use kurbo::{BezPath, Point, Vec2};
use leptos::{prelude::*, svg};
use loopwright::{
    canvas::{Hit, MOST_ROUTED, Scene, Selection, Shape, Wire, path_data},
    model::Role,
};
use web_sys::Element;

use super::Surface;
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

/// What decides a wire's colour, weight and dashes.
#[derive(Clone, Copy, PartialEq)]
struct Stroke {
    role: Option<Role>,
    state: Option<&'static str>,
    problem: Option<Tone>,
    tone: Option<Tone>,
}

/// Everything that is drawn of a wire at rest.
#[derive(Clone, PartialEq)]
struct Look {
    edge: usize,
    shape: Shape,
    stroke: Stroke,
    label: Option<String>,
}

// A look is its own key, so a wire at rest needs no signals: one that changes is drawn anew.
impl Eq for Look {}

impl Hash for Look {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.edge.hash(state);
    }
}

pub fn still(surface: Surface) -> AnyView {
    let editor = surface.editor;
    let near = memo(move || {
        let (scene, selection) = (editor.scene.read(), editor.selection.read());
        let (area, is_moving) = (surface.sheet.get().area, surface.grip.is_moving.get());
        (scene.wires_near(area))
            .filter(|wire| !is_moving || held_ends(wire, &scene, &selection) == [false; 2])
            .take(MOST_ROUTED * 3)
            .filter(|wire| {
                wire.shape(&scene).is_some_and(|it| it.path.control_box().overlaps(area))
            })
            .map(|wire| wire.edge)
            .collect::<Vec<_>>()
    });
    let looks = move || {
        let (scene, highlight) = (editor.scene.read(), editor.highlight.read());
        let look = |(edge, stroke): (usize, Stroke)| {
            let wire = &scene.wires[edge];
            let tag = highlight.edges.get(&edge).map(|(_, tag)| tag).filter(|tag| !tag.is_empty());
            let label = tag.cloned().or_else(|| wire.label(&scene.workflow.edges[edge]));
            Some(Look { edge, shape: wire.shape(&scene)?.clone(), stroke, label })
        };
        strokes(surface, &near.read()).into_iter().filter_map(look).collect::<Vec<_>>()
    };
    let wire = |Look { edge, shape, stroke, label }| {
        let label = label.map(|label| pill(label, shape.label_at));
        group(stroke, Some(edge), &[shape], label)
    };
    view! {
        <svg class="wires" aria-hidden="true">
            <For each=looks key=Look::clone children=wire />
        </svg>
    }
    .into_any()
}

pub fn moving(surface: Surface) -> AnyView {
    let editor = surface.editor;
    let held = memo(move || {
        let (scene, selection, sheet) =
            (editor.scene.read(), editor.selection.read(), surface.sheet.get());
        let is_held = |wire: &&Wire| match held_ends(wire, &scene, &selection) {
            // From afar, the bitmap of the selection has these.
            [true, true] => sheet.is_near,
            [from, to] => from || to,
        };
        let most = if sheet.is_near { MOST_ROUTED } else { MOST_STRETCHED };
        let held = scene.wires_near(sheet.area).filter(is_held).take(most);
        held.map(|wire| wire.edge).collect::<Vec<_>>()
    });
    // The browser pays for each path that changes, so wires with the same stroke share theirs.
    let bundles = move || {
        let mut bundles: Vec<(Stroke, Vec<usize>)> = Vec::new();
        for (edge, stroke) in strokes(surface, &held.read()) {
            match bundles.iter_mut().find(|(shared, _)| *shared == stroke) {
                Some((_, edges)) => edges.push(edge),
                None => bundles.push((stroke, vec![edge])),
            }
        }
        bundles
    };
    let shapes = move |edges: &[usize]| -> Vec<Shape> {
        let (scene, selection) = (editor.scene.read_untracked(), editor.selection.read_untracked());
        let offset = surface.grip.offset.get_untracked();
        let is_near = surface.sheet.get_untracked().is_near;
        let wires = edges.iter().filter_map(|&edge| scene.wires.get(edge));
        wires.filter_map(|wire| stretched(wire, &scene, &selection, offset, is_near)).collect()
    };
    let draw = move |bundles: Vec<(Stroke, Vec<usize>)>| {
        let layer = NodeRef::<svg::G>::new();
        // Labels come back at the drop: text would be laid out again at every step.
        let groups = bundles.iter().map(|(stroke, _)| group(*stroke, None, &[], None));
        let groups = groups.collect_view();
        // One effect moves them all, which is far cheaper at each step than a signal for each path.
        effect(move || {
            surface.grip.offset.track();
            let Some(layer) = layer.get() else { return };
            for ((stroke, edges), group) in bundles.iter().zip(children(&layer)) {
                for (part, (_, path)) in children(&group).zip(paths(*stroke, &shapes(edges))) {
                    _ = part.set_attribute("d", &path);
                }
            }
        });
        view! { <g node_ref=layer>{groups}</g> }.into_any()
    };
    keyed(bundles, draw)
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

/// The stroke of each of these edges that still has a wire.
fn strokes(surface: Surface, edges: &[usize]) -> Vec<(usize, Stroke)> {
    let editor = surface.editor;
    let (scene, highlight, marks) =
        (editor.scene.read(), editor.highlight.read(), surface.marks.read());
    let (affected, selected, hover) =
        (surface.grip.affected.get(), editor.selection.read().edge, editor.hover.get());
    let stroke = |&edge: &usize| {
        let stroke = Stroke {
            role: scene.wires.get(edge)?.role,
            state: match affected {
                Some((affected, state)) if affected == edge => Some(state),
                _ if selected == Some(edge) => Some("selected"),
                _ => (hover == Hit::Wire(edge)).then_some("hover"),
            },
            problem: marks.edges.get(&edge).map(|&severity| severity.into()),
            tone: highlight.edges.get(&edge).map(|(tone, _)| *tone),
        };
        Some((edge, stroke))
    };
    edges.iter().filter_map(stroke).collect()
}

/// The lines, the heads and any handles of some wires, as one path each, with its class.
fn paths(stroke: Stroke, shapes: &[Shape]) -> Vec<(&'static str, String)> {
    let all = |part: fn(&Shape) -> BezPath| path_data(shapes.iter().flat_map(part));
    let head = if stroke.role == Some(Role::Binding) { Shape::studs } else { Shape::arrowhead };
    let mut paths = vec![("line", all(|shape| shape.path.clone())), ("head", all(head))];
    paths.extend((stroke.state == Some("selected")).then(|| ("handles", all(Shape::studs))));
    paths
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

fn group(stroke: Stroke, edge: Option<usize>, shapes: &[Shape], label: Option<AnyView>) -> AnyView {
    let path = |(class, d): (&'static str, String)| view! { <path class=class d=d /> }.into_any();
    let parts: Vec<AnyView> = paths(stroke, shapes).into_iter().map(path).chain(label).collect();
    let Stroke { role, state, problem, tone } = stroke;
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
