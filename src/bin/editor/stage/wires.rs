//! Wires as SVG. Those that a drag stretches lie on a layer of their own.

use kurbo::{Point, Vec2};
use leptos::prelude::*;
use loopwright::{
    canvas::{Gesture, Hit, MOST_ROUTED, Scene, Selection, Wire},
    model::Role,
};

use super::{Stage, translate};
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
    let is_lifted = class != "wires";
    view! {
        <div class=class>
            <For each=move || edges.get() key=|&edge| edge children=move |edge| wire(stage, edge, is_lifted) />
        </div>
    }
    .into_any()
}

#[derive(Clone, Default, PartialEq)]
struct Drawing {
    line: String,
    arrowhead: String,
    role: &'static str,
    label: Option<String>,
    label_at: Point,
    ends: [Point; 2],
}

fn draw(stage: Stage, edge: usize, is_lifted: bool) -> Option<Drawing> {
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
    let is_binding = wire.role == Some(Role::Binding);
    Some(Drawing {
        line: shape.path.to_svg(),
        arrowhead: if is_binding { shape.studs() } else { shape.arrowhead() }.to_svg(),
        role: match wire.role {
            Some(Role::Next | Role::Route) => "flow",
            Some(Role::Failure) => "failure",
            Some(Role::Binding) => "binding",
            None => "broken",
        },
        label: wire.label(&scene.workflow.edges[edge]),
        label_at: shape.label_at,
        ends: [shape.start, shape.end],
    })
}

fn wire(stage: Stage, edge: usize, is_lifted: bool) -> AnyView {
    let editor = stage.editor;
    let drawing = memo(move || draw(stage, edge, is_lifted).unwrap_or_default());
    let lit = memo(move || editor.highlight.read().edges.get(&edge).cloned());
    let state = memo(move || match &*editor.gesture.read() {
        Gesture::Wiring { wire, .. } if wire.replaces() == Some(edge) => Some("replaced"),
        Gesture::Moving { splice, .. } if *splice == Some(edge) => Some("splice"),
        _ if editor.selection.read().edge == Some(edge) => Some("selected"),
        _ => (*stage.editor.hover.read() == Hit::Wire(edge)).then_some("hover"),
    });
    let label = memo(move || {
        let own = drawing.read().label.clone();
        lit.get().map(|(_, label)| label).filter(|label| !label.is_empty()).or(own)
    });
    let handles = move || {
        let handle = |at: Point| view! { <circle class="handle" cx=at.x cy=at.y r="5" /> };
        (state.get() == Some("selected")).then(|| drawing.read().ends.map(handle))
    };
    let at = move || translate(drawing.read().label_at.to_vec2());
    view! {
        <div
            class="wire"
            data-edge=edge
            data-role=move || drawing.read().role
            data-state=move || state.get()
            data-problem=move || stage.marks.read().edges.get(&edge).map(|&severity| Tone::from(severity).name())
            data-tone=move || lit.get().map(|(tone, _)| tone.name())
        >
            <svg aria-hidden="true">
                <path class="line" d=move || drawing.read().line.clone() />
                <path class="head" d=move || drawing.read().arrowhead.clone() />
                {handles}
            </svg>
            {live(move || label.get().map(|label| view! { <span class="wire-label" style:transform=at>{label}</span> }))}
        </div>
    }
    .into_any()
}
