//! Wires as SVG. Those that a drag stretches lie on a layer of their own.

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

pub fn still(stage: Stage) -> AnyView {
    layer(stage, "wires", move |scene, selection| {
        let is_moving = stage.is_moving.get();
        let wires = scene.wires_near(stage.sheet.get().area);
        let still =
            wires.filter(|wire| !is_moving || held_ends(wire, scene, selection) == [false; 2]);
        still.take(MOST_ROUTED * 3).map(|wire| wire.edge).collect()
    })
}

pub fn moving(stage: Stage) -> AnyView {
    layer(stage, "wires lifted", move |scene, selection| {
        let sheet = stage.sheet.get();
        let moving =
            scene.wires_near(sheet.area).filter(|wire| match held_ends(wire, scene, selection) {
                // From afar, the bitmap of the selection has these.
                [true, true] => sheet.is_near,
                [from, to] => from || to,
            });
        let most = if sheet.is_near { MOST_ROUTED } else { MOST_STRETCHED };
        moving.take(most).map(|wire| wire.edge).collect()
    })
}

fn layer(
    stage: Stage,
    class: &'static str,
    edges: impl Fn(&Scene, &Selection) -> Vec<usize> + Send + Sync + 'static,
) -> AnyView {
    let edges = memo(move || edges(&stage.editor.scene.read(), &stage.editor.selection.read()));
    let is_lifted = class.contains("lifted");
    let wires = view! {
        <For
            each=move || edges.get()
            key=|&edge| edge
            children=move |edge| wire(stage, edge, is_lifted)
        />
    };
    super::drawing(stage, class, wires.into_any())
}

#[derive(Clone, PartialEq)]
struct Look {
    role: Option<Role>,
    label: Option<String>,
    state: Option<&'static str>,
    problem: Option<Tone>,
    tone: Option<Tone>,
}

fn look(stage: Stage, edge: usize) -> Option<Look> {
    let (editor, scene) = (stage.editor, stage.editor.scene.read());
    let wire = scene.wires.get(edge)?;
    let (tone, tag) = editor.highlight.read().edges.get(&edge).cloned().unzip();
    let state = match stage.affected.get() {
        Some((affected, state)) if affected == edge => Some(state),
        _ if editor.selection.read().edge == Some(edge) => Some("selected"),
        _ => (*editor.hover.read() == Hit::Wire(edge)).then_some("hover"),
    };
    Some(Look {
        role: wire.role,
        label: tag
            .filter(|tag| !tag.is_empty())
            .or_else(|| wire.label(&scene.workflow.edges[edge])),
        state,
        problem: stage.marks.read().edges.get(&edge).map(|&severity| severity.into()),
        tone,
    })
}

fn shape(stage: Stage, edge: usize, is_lifted: bool) -> Option<Shape> {
    let scene = stage.editor.scene.read();
    let wire = scene.wires.get(edge)?;
    let Some(offset) = is_lifted.then(|| stage.offset.get()).flatten() else {
        return wire.shape(&scene).cloned();
    };
    let selection = stage.editor.selection.read();
    let shift = |is_held: bool| if is_held { offset } else { Vec2::ZERO };
    match held_ends(wire, &scene, &selection) {
        [true, true] => Some(wire.shape(&scene)?.shifted(offset)),
        [from, to] if !stage.sheet.get().is_near => {
            let (start, end) = wire.ends(&scene.cards)?;
            Some(Shape::direct(start + shift(from), end + shift(to)))
        }
        _ => wire.shape_with(&scene, |card| shift(selection.nodes.contains(&scene.cards[card].id))),
    }
}

fn wire(stage: Stage, edge: usize, is_lifted: bool) -> AnyView {
    let (look, shape) =
        (memo(move || look(stage, edge)), memo(move || shape(stage, edge, is_lifted)));
    let path = move |class: &'static str, part: fn(&Shape) -> BezPath| {
        view! { <path class=class d=move || shape.read().as_ref().map(|shape| part(shape).to_svg()) /> }
    };
    let draw = move |Look { role, label, state, problem, tone }| {
        let name = match role {
            Some(Role::Next | Role::Route) => "flow",
            Some(Role::Failure) => "failure",
            Some(Role::Binding) => "binding",
            None => "broken",
        };
        let label = label
            .map(|label| live(move || Some(pill(label.clone(), shape.read().as_ref()?.label_at))));
        view! {
            <g
                class="wire"
                data-edge=edge
                data-role=name
                data-state=state
                data-problem=problem.map(Tone::name)
                data-tone=tone.map(Tone::name)
            >
                {path("line", |shape| shape.path.clone())}
                {path(
                    "head",
                    if role == Some(Role::Binding) { Shape::studs } else { Shape::arrowhead },
                )}
                {(state == Some("selected")).then(|| path("handles", Shape::studs))}
                {label}
            </g>
        }
    };
    live(move || look.get().map(draw))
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
