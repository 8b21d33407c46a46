//! Wires as SVG. Those that a drag stretches lie on a layer of their own.

use kurbo::{Point, Rect, Vec2};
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
    let wires = view! { <For each=move || edges.get() key=|&edge| edge children=move |edge| wire(stage, edge, is_lifted) /> };
    super::drawing(stage, class, wires.into_any())
}

#[derive(Clone, PartialEq)]
struct Look {
    shape: Shape,
    role: Option<Role>,
    label: Option<String>,
    state: Option<&'static str>,
    problem: Option<Tone>,
    tone: Option<Tone>,
}

fn look(stage: Stage, edge: usize, is_lifted: bool) -> Option<Look> {
    let scene = stage.editor.scene.read();
    let wire = scene.wires.get(edge)?;
    let shape = match is_lifted.then(|| stage.offset.get()).flatten() {
        None => wire.shape(&scene)?.clone(),
        Some(offset) => {
            let selection = stage.editor.selection.read();
            let is_held = |card: usize| selection.nodes.contains(&scene.cards[card].id);
            match held_ends(wire, &scene, &selection) {
                [true, true] => wire.shape(&scene)?.shifted(offset),
                _ => {
                    wire.shape_with(&scene, |card| if is_held(card) { offset } else { Vec2::ZERO })?
                }
            }
        }
    };
    let editor = stage.editor;
    let (tone, tag) = editor.highlight.read().edges.get(&edge).cloned().unzip();
    let state = match stage.affected.get() {
        Some((affected, state)) if affected == edge => Some(state),
        _ if editor.selection.read().edge == Some(edge) => Some("selected"),
        _ => (*editor.hover.read() == Hit::Wire(edge)).then_some("hover"),
    };
    Some(Look {
        shape,
        role: wire.role,
        label: tag
            .filter(|tag| !tag.is_empty())
            .or_else(|| wire.label(&scene.workflow.edges[edge])),
        state,
        problem: stage.marks.read().edges.get(&edge).map(|&severity| severity.into()),
        tone,
    })
}

fn wire(stage: Stage, edge: usize, is_lifted: bool) -> AnyView {
    let look = memo(move || look(stage, edge, is_lifted));
    let draw = move |Look { shape, role, label, state, problem, tone }| {
        let (role, ends) = match role {
            Some(Role::Next | Role::Route) => ("flow", shape.arrowhead()),
            Some(Role::Failure) => ("failure", shape.arrowhead()),
            Some(Role::Binding) => ("binding", shape.studs()),
            None => ("broken", shape.arrowhead()),
        };
        view! {
            <g class="wire" data-edge=edge data-role=role data-state=state data-problem=problem.map(Tone::name) data-tone=tone.map(Tone::name)>
                <path class="line" d=shape.path.to_svg() />
                <path class="head" d=ends.to_svg() />
                {(state == Some("selected")).then(|| view! { <path class="handles" d=shape.studs().to_svg() /> })}
                {label.map(|label| pill(label, shape.label_at))}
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
            <text x=at.x y=at.y>{label}</text>
        </g>
    }
    .into_any()
}
