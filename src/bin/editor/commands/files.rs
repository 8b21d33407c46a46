//! Opening files.

use leptos::prelude::*;
use loopwright::format::{Opened, Origin, ReadError};
use wasm_bindgen_futures::spawn_local;
use web_sys::{DragEvent, File, FileList, HtmlInputElement};

use super::OnDisk;
use crate::{
    background,
    browser::{self, files},
    dialogs::{Dialog, catalogue},
    state::{Editor, use_editor},
    storage::Shelf,
};

/// A larger file may take a noticeable time to read.
const SLOW_FILE_BYTES: f64 = 1e6;

pub fn file_input() -> AnyView {
    let (editor, shelf) = (use_editor(), expect_context());
    let chosen = move |event| {
        let input: HtmlInputElement = event_target(&event);
        open_all(editor, shelf, input.files());
        // Or choosing the same file again would be no change.
        input.set_value("");
    };
    view! { <input type="file" id="open-file" aria-label="Open a file" hidden on:change=chosen /> }
        .into_any()
}

pub fn choose() {
    browser::find("#open-file").inspect(|input| input.click());
}

pub fn accept_drops(editor: Editor, shelf: Shelf) {
    let has_files = |drag: &DragEvent| {
        drag.data_transfer().filter(|data| data.types().includes(&"Files".into(), 0))
    };
    browser::listen(&window(), "dragover", move |drag: &DragEvent| {
        has_files(drag).inspect(|_| drag.prevent_default());
    });
    browser::listen(&window(), "drop", move |drag: &DragEvent| {
        if let Some(data) = has_files(drag) {
            drag.prevent_default();
            open_all(editor, shelf, data.files());
        }
    });
}

/// Each file is added to the library. One that cannot be read changes nothing.
fn open_all(editor: Editor, shelf: Shelf, list: Option<FileList>) {
    let chosen: Vec<_> = list
        .iter()
        .flat_map(|list| (0..list.length()).filter_map(|index| list.item(index)))
        .collect();
    editor.close_dialog();
    spawn_local(async move {
        for file in chosen {
            let (name, is_large) = (file.name(), file.size() > SLOW_FILE_BYTES);
            let _busy = editor.busy_if(is_large, format!("Opening {name}")).await;
            let opened = match files::read(&file).await {
                Ok(bytes) => open(editor, shelf, &file, &bytes).await.map_err(|it| it.to_string()),
                Err(cause) => Err(cause),
            };
            if let Err(cause) = opened {
                editor.open_dialog(Dialog::Unreadable { name, cause, content: None });
            }
        }
    });
}

async fn open(editor: Editor, shelf: Shelf, file: &File, bytes: &[u8]) -> Result<(), ReadError> {
    let (name, loads) = (file.name(), editor.loads.get_untracked());
    let Opened { mut workflow, notes, origin } = match background::read(bytes).await {
        Err(error) if error.is_catalogue() => return catalogue::offer(editor, bytes, loads).await,
        other => other?,
    };
    if origin == Origin::Agentish {
        workflow.name = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem).to_owned();
    }
    shelf.add(editor.prepare(workflow).await);
    if matches!(origin, Origin::Yaml | Origin::Json) {
        shelf.on_disk.write_value().insert(shelf.open_id(), OnDisk::opened(file, bytes, origin));
    }
    if !notes.is_empty() {
        editor.open_dialog(Dialog::Imported { name, notes });
    }
    Ok(())
}
