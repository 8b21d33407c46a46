//! The menu that asks which kind of node to add.

use kurbo::Point;
use leptos::prelude::*;
use loopwright::{canvas::insert::Spot, model::Kind};

use super::translate;
use crate::{
    state::{Editor, set_if_changed},
    widgets::{keyed, kind_chip, menu},
};

const WIDTH: f64 = 300.0;
const ITEM_HEIGHT: f64 = 46.0;

pub fn purpose(kind: Kind) -> &'static str {
    match kind {
        Kind::Entry => "Where a run starts",
        Kind::Agent => "A model with prompts and tools",
        Kind::Router => "Picks one of several routes",
        Kind::Worker => "A helper that agents call as a tool",
        Kind::Tool => "Calls one tool, with no model",
        Kind::Fork => "Runs branches, or items, in parallel",
        Kind::Join => "Waits for the branches of a fork",
        Kind::End => "Ends the run",
    }
}

pub fn picker(editor: Editor) -> AnyView {
    keyed(move || editor.adding.get(), move |spot| spot.map(|spot| kinds(editor, spot)).into_any())
}

fn kinds(editor: Editor, spot: Spot) -> AnyView {
    let (scene, camera) = (editor.scene.get(), editor.camera.get());
    let kinds = spot.kinds(&scene.workflow);
    let height = kinds.len() as f64 * ITEM_HEIGHT + 24.0;
    let wish = camera.to_screen(spot.point(&scene)) + (8.0, -24.0);
    let at = Point::new(
        wish.x.min(camera.viewport.width - WIDTH - 8.0).max(8.0),
        wish.y.min(camera.viewport.height - height).max(8.0),
    );
    let item = move |kind: Kind| {
        let spot = spot.clone();
        view! {
            <button type="button" role="menuitem" on:click=move |_| editor.add_node(kind, &spot)>
                {kind_chip(kind)}
                <span class="two-lines">
                    <strong>{kind.label()}</strong>
                    " "
                    <span>{purpose(kind)}</span>
                </span>
            </button>
        }
    };
    let items = kinds.into_iter().map(item).collect_view().into_any();
    view! {
        <div class="picker" style:transform=translate(at.round().to_vec2())>
            {menu("Add a node", items, move || set_if_changed(editor.adding, &None))}
        </div>
    }
    .into_any()
}
