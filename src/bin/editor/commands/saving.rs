//! Writing the workflow to a file.

use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use loopwright::{
    format::{self, Origin},
    model::Workflow,
};
use wasm_bindgen_futures::spawn_local;
use web_sys::File;

use crate::{
    background,
    browser::files::{self, Destination},
    state::Editor,
    storage::{Shelf, name_of},
};

const WRITING: &str = "Writing the file";
const NOT_WRITTEN: &str = "has been changed or moved by something else, so nothing was written. \
    Open it to compare the two, or save again to choose a file.";

/// What is known of a workflow's file.
#[derive(Clone, Default)]
pub struct OnDisk {
    name: Option<String>,
    is_json: bool,
    has_crlf: bool,
    /// It can be read, but not written without asking.
    opened: Option<File>,
    saved_to: Option<Destination>,
}

impl OnDisk {
    pub(super) fn opened(file: &File, bytes: &[u8], origin: Origin) -> Self {
        let (is_json, has_crlf) = (origin == Origin::Json, format::has_crlf(bytes));
        Self {
            name: Some(file.name()),
            is_json,
            has_crlf,
            opened: Some(file.clone()),
            saved_to: None,
        }
    }

    async fn has_changed(&self) -> bool {
        match (&self.saved_to, &self.opened) {
            (Some(destination), _) => !destination.is_untouched().await,
            (_, Some(file)) => !files::is_untouched(file).await,
            _ => false,
        }
    }
}

fn file_name(workflow: &Workflow) -> String {
    format!("{}.yaml", files::stem(name_of(workflow)))
}

/// Downloads the workflow as it is, mistakes and all.
pub fn save_draft(editor: Editor, shelf: Shelf, workflow: Workflow) {
    spawn_local(async move {
        let _busy = editor.busy_if(editor.is_large(), WRITING).await;
        let text = background::yaml(&workflow).await;
        warn_if_too_large(shelf, &text);
        files::download(&file_name(&workflow), text.as_bytes());
    });
}

fn warn_if_too_large(shelf: Shelf, text: &str) {
    if text.len() > format::MAX_FILE_BYTES {
        let notice = "That file is over 20 MB, which is more than Loopwright opens. Split the \
            workflow, which stays in the library, and save again.";
        shelf.notice.set(notice.to_owned());
    }
}

/// Waits for any save in progress, which would look like someone else's change.
pub async fn save_to_disk(editor: Editor, shelf: Shelf) {
    while std::mem::replace(&mut *shelf.is_saving_to_disk.write_value(), true) {
        TimeoutFuture::new(50).await;
    }
    save(editor, shelf).await;
    shelf.is_saving_to_disk.set_value(false);
}

/// Asks where to save only once. If someone else has changed the file, it stops to say so.
async fn save(editor: Editor, shelf: Shelf) {
    let (id, workflow) = (shelf.open_id(), editor.workflow.get_untracked());
    if !Destination::is_supported() {
        return save_draft(editor, shelf, workflow);
    }
    let known = shelf.on_disk.read_value().get(&id).cloned().unwrap_or_default();
    let remember = |name, is_json, saved_to| {
        let now = OnDisk { name, is_json, has_crlf: known.has_crlf, opened: None, saved_to };
        shelf.on_disk.write_value().insert(id.clone(), now);
    };
    let name = known.name.clone().unwrap_or_else(|| file_name(&workflow));
    if known.has_changed().await {
        shelf.notice.set(format!("{name} {NOT_WRITTEN}"));
        return remember(Some(name), known.is_json, None);
    }
    let destination = match known.saved_to.clone() {
        None => Destination::pick(&name).await,
        chosen => chosen,
    };
    let Some(mut destination) = destination else { return };
    let name = destination.name();
    let _busy = editor.busy_if(editor.is_large(), WRITING).await;
    // A `.json` file with comments was read as YAML, and only YAML keeps them.
    let is_same = known.name.as_ref() == Some(&name);
    let is_json =
        if is_same { known.is_json } else { name.to_ascii_lowercase().ends_with(".json") };
    let text = if is_json { format::to_json(&workflow) } else { background::yaml(&workflow).await };
    let text = if known.has_crlf { text.replace('\n', "\r\n") } else { text };
    shelf.notice.update(|notice| _ = notice.contains(NOT_WRITTEN).then(|| notice.clear()));
    warn_if_too_large(shelf, &text);
    if destination.write(&text).await.is_err() {
        return shelf
            .notice
            .set(format!("{name} could not be written, and is as it was. Try Save draft."));
    }
    editor.say(format!("Saved to {name}"));
    remember(Some(name), is_json, Some(destination));
}
