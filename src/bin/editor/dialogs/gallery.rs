//! The examples.

use kurbo::Rect;
use leptos::prelude::*;
use loopwright::{
    canvas::{Card, Scene, path_data, with_positions},
    format,
    gallery::{EXAMPLES, Example},
};

use crate::{
    commands,
    state::Editor,
    storage::Shelf,
    widgets::{icon, lucide},
};

pub fn gallery(editor: Editor) -> AnyView {
    let shelf: Shelf = expect_context();
    let tile = move |example: &Example| {
        let workflow = with_positions(format::read(example.yaml.as_bytes()).ok()?);
        let (picture, name, description) = (
            thumbnail(&Scene::new(&workflow)),
            workflow.name.clone(),
            workflow.description.clone(),
        );
        let open = move |_| {
            editor.close_dialog();
            shelf.add(workflow.clone());
        };
        Some(view! {
            <button type="button" on:click=open>
                {picture}
                <strong>{name}</strong>
                " "
                <span>{description}</span>
            </button>
        })
    };
    let start_blank = commands::START_BLANK.action();
    view! {
        <div class="gallery">
            {EXAMPLES.iter().filter_map(tile).collect_view()}
            <button type="button" on:click=move |_| start_blank()>
                <div class="thumbnail">{icon(lucide::LuPlus)}</div>
                <strong>"Start blank"</strong>
                " "
                <span>"An entry, and room for your own idea."</span>
            </button>
        </div>
    }
    .into_any()
}

fn thumbnail(scene: &Scene) -> AnyView {
    let Rect { x0, y0, x1, y1 } = scene.extent().unwrap_or_default().inflate(60.0, 60.0);
    let wires: String =
        scene.wires.iter().filter_map(|wire| Some(path_data(&wire.shape(scene)?.path))).collect();
    let card = |Card { rect, node, .. }: &Card| {
        view! {
            <rect
                data-kind=node.kind.key()
                x=rect.x0
                y=rect.y0
                width=rect.width()
                height=rect.height()
                rx="24"
            />
        }
    };
    view! {
        <svg
            class="thumbnail"
            viewBox=format!("{x0} {y0} {} {}", x1 - x0, y1 - y0)
            aria-hidden="true"
        >
            <path d=wires />
            {scene.cards.iter().map(card).collect_view()}
        </svg>
    }
    .into_any()
}
