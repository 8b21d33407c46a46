//! Wires as SVG. Those that a drag stretches lie on a layer of their own.

use std::hash::{Hash, Hasher};

use kurbo::{BezPath, Point, Rect, Vec2};
use leptos::prelude::*;
use loopwright::{
    canvas::{Hit, MOST_ROUTED, Scene, Selection, Shape, Wire},
    model::Role,
};

use super::Stage;
use crate::{
    state::Tone,
    widgets::{live, memo},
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
    let wires = view! { <For each=looks key=Look::clone children=wire /> };
    super::drawing(stage, "wires", wires.into_any())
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
    let wires = live(move || {
        let (offset, is_near) = (stage.offset.get().unwrap_or_default(), stage.sheet.get().is_near);
        let selection = editor.selection.read();
        let shape =
            |wire: &Wire, scene: &Scene| stretched(wire, scene, &selection, offset, is_near);
        looks(stage, &held.read(), &shape).into_iter().map(wire).collect_view()
    });
    super::drawing(stage, "wires lifted", wires)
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

fn wire(Look { edge, shape, role, label, state, problem, tone }: Look) -> AnyView {
    let path = |class: &'static str, path: &BezPath| view! { <path class=class d=path.to_svg() /> };
    let name = match role {
        Some(Role::Next | Role::Route) => "flow",
        Some(Role::Failure) => "failure",
        Some(Role::Binding) => "binding",
        None => "broken",
    };
    let head = if role == Some(Role::Binding) { shape.studs() } else { shape.arrowhead() };
    let mut parts = vec![path("line", &shape.path).into_any(), path("head", &head).into_any()];
    parts.extend((state == Some("selected")).then(|| path("handles", &shape.studs()).into_any()));
    parts.extend(label.map(|label| pill(label, shape.label_at)));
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

fn pill(label: String, at: Point) -> AnyView {
    let outline = Rect::from_center_size(at, (16.0 + 6.0 * label.chars().count() as f64, 20.0));
    view! {
        <g class="wire-label">
            <path d=kurbo::Shape::to_path(&outline.to_rounded_rect(10.0), 0.5).to_svg() />
            <text x=at.x y=at.y>
                {label}
            </text>
        </g>
    }
    .into_any()
}
