//! The palette's buttons, which can be dragged onto the canvas.

use kurbo::Point;
use leptos::prelude::*;
use loopwright::{
    canvas::{
        Hit,
        insert::{self, Spot},
    },
    model::Kind,
};
use web_sys::PointerEvent;

use super::{CORNER, position, translate};
use crate::{
    state::{Editor, use_editor},
    widgets::{icon, kind_chip, lucide, when},
};

/// A button that adds a node when clicked, or where it is dragged to. `None` adds a note.
pub fn palette_item(kind: Option<Kind>) -> AnyView {
    let editor = use_editor();
    let label = kind.map_or("Note", Kind::label);
    let chip = move || {
        kind.map_or_else(
            || {
                view! {
                    <span class="chip" data-kind="note">
                        {icon(lucide::LuStickyNote)}
                    </span>
                }
                .into_any()
            },
            kind_chip,
        )
    };
    let pressed_at = StoredValue::new(None::<Point>);
    let dragged_to = RwSignal::new(None::<Point>);
    let was_dragged = StoredValue::new(false);
    let press = move |event: PointerEvent| {
        _ = event_target::<web_sys::Element>(&event).set_pointer_capture(event.pointer_id());
        pressed_at.set_value((event.button() == 0).then(|| position(&event)));
        was_dragged.set_value(false);
    };
    let drag = move |event: PointerEvent| {
        let at = position(&event);
        if pressed_at
            .get_value()
            .is_some_and(|start| was_dragged.get_value() || start.distance(at) > 4.0)
        {
            was_dragged.set_value(true);
            dragged_to.set(Some(at));
            let wire = kind.and_then(|kind| splice_at(editor, kind, at));
            crate::state::set_if_changed(editor.hover, &wire.map_or(Hit::Nothing, Hit::Wire));
        }
    };
    let stop = move || {
        pressed_at.set_value(None);
        dragged_to.try_update(Option::take).flatten()
    };
    let drop = move |_| {
        let camera = editor.camera.get_untracked();
        let Some(screen) = stop().filter(|&at| camera.viewport.to_rect().contains(at)) else {
            return;
        };
        let at = camera.to_world(screen);
        let Some(kind) = kind else { return editor.add_note(at) };
        let spot =
            splice_at(editor, kind, screen).map_or(Spot::At(at), |edge| Spot::Splice(edge, at));
        editor.add_node(kind, &spot);
    };
    let click = move |_| match kind {
        _ if was_dragged.try_update_value(std::mem::take) == Some(true) => {}
        Some(kind) => editor.add_node(kind, &editor.next_spot()),
        None => editor.add_note(editor.camera.with_untracked(|camera| camera.in_view().center())),
    };
    let ghost = move || {
        let at = move || translate(dragged_to.get().unwrap_or_default().to_vec2() + CORNER.get());
        view! {
            <div class="palette-ghost" style:transform=at>
                {chip()}
                {label}
            </div>
        }
        .into_any()
    };
    view! {
        <button
            type="button"
            class="palette-item"
            aria-label=format!("Add {}", label.to_lowercase())
            title=kind.map_or("A sticky note on the canvas", super::picker::purpose)
            on:pointerdown=press
            on:pointermove=drag
            on:pointerup=drop
            on:pointercancel=move |_| _ = stop()
            on:click=click
        >
            {chip()}
            <span>{label}</span>
        </button>
        {when(move || dragged_to.read().is_some(), ghost)}
    }
    .into_any()
}

fn splice_at(editor: Editor, kind: Kind, screen: Point) -> Option<usize> {
    editor.stop_comparing();
    let camera = editor.camera.get_untracked();
    insert::splice_target(&editor.scene.get_untracked(), kind, camera.to_world(screen), camera.zoom)
}
