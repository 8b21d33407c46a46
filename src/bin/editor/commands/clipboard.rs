//! Copy, cut and paste, through the system's clipboard and so between tabs.

use kurbo::Point;
use leptos::prelude::*;
use loopwright::{
    canvas::clipboard,
    format::{self, Opened, ReadError},
    model::Workflow,
};
use wasm_bindgen_futures::spawn_local;
use web_sys::ClipboardEvent;

use super::keys::is_typing;
use crate::{
    background, browser,
    dialogs::{Dialog, catalogue},
    state::Editor,
};

pub fn listen(editor: Editor) {
    let is_for_canvas =
        move |event: &ClipboardEvent| !is_typing(event) && editor.dialog.read_untracked().is_none();
    for name in ["copy", "cut"] {
        browser::listen(&document(), name, move |event: &ClipboardEvent| {
            let selection = editor.selection.get_untracked();
            let has_marked_text =
                matches!(window().get_selection(), Ok(Some(marked)) if !marked.is_collapsed());
            let is_marked_elsewhere =
                has_marked_text && browser::find("[data-canvas]:focus").is_none();
            let Some(data) = event.clipboard_data() else { return };
            if !is_for_canvas(event) || is_marked_elsewhere || selection.count() == 0 {
                return;
            }
            event.prevent_default();
            let workflow = editor.workflow.get_untracked();
            let part = clipboard::copy(&workflow, &selection);
            if data.set_data("text/plain", &as_text(&part)).is_ok() && name == "cut" {
                editor.apply(selection.deleted(&workflow));
            }
        });
    }
    browser::listen(&document(), "paste", move |event: &ClipboardEvent| {
        let text = is_for_canvas(event).then(|| browser::pasted_text(event));
        let Some(text) = text.flatten() else { return };
        event.prevent_default();
        spawn_local(async move {
            if let Err(error) = paste_text(editor, &text).await {
                editor.say(format!("Nothing was pasted: {error}"));
            }
        });
    });
}

/// Nobody reads a great many nodes as text, and compact JSON is far quicker both ways.
fn as_text(part: &Workflow) -> String {
    const MOST_AS_YAML: usize = 1000;
    if part.nodes.len() > MOST_AS_YAML { format::to_snapshot(part) } else { format::to_yaml(part) }
}

async fn paste_text(editor: Editor, text: &str) -> Result<(), ReadError> {
    let loads = editor.loads.get_untracked();
    let _busy = editor.busy_if(text.len() > background::LARGE_BYTES, "Pasting").await;
    let Opened { workflow, notes, .. } = match background::read(text.as_bytes()).await {
        Err(error) if error.is_catalogue() => {
            return catalogue::offer(editor, text.as_bytes(), loads).await;
        }
        other => other?,
    };
    editor.breathe().await;
    if editor.loads.get_untracked() != loads {
        editor.say("Nothing was pasted, since another workflow was opened meanwhile.");
        return Ok(());
    }
    paste(editor, workflow, editor.camera.get_untracked().in_view().center());
    if !notes.is_empty() {
        editor.open_dialog(Dialog::Imported { name: "from the clipboard".to_owned(), notes });
    }
    Ok(())
}

pub fn duplicate(editor: Editor) {
    let (scene, selection) = (editor.scene.get_untracked(), editor.selection.get_untracked());
    if let Some(bounds) = selection.bounds(&scene) {
        let part = clipboard::copy(&scene.workflow, &selection);
        paste(editor, part, bounds.center());
    }
}

fn paste(editor: Editor, part: Workflow, centre: Point) {
    let (pasted, edit) = clipboard::paste(&editor.scene.get_untracked(), part, centre);
    editor.apply_in_stages(edit);
    let workflow = editor.workflow.get_untracked();
    editor.select(pasted.surviving(&workflow, &workflow));
    if let Some(pasted) = editor.selection.get_untracked().bounds(&editor.scene.get_untracked()) {
        editor.fly(|camera| camera.showing(pasted));
    }
}
