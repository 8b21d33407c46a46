//! The workflows kept in this browser.

use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::{
    browser,
    commands::{self, labelled_button},
    state::Editor,
    storage::{Entry, Shelf},
    widgets::{delete_button, icon, keyed, lucide, paged, words::counted},
};

pub fn library(editor: Editor) -> AnyView {
    let shelf: Shelf = expect_context();
    let entries = RwSignal::new(Vec::<Entry>::new());
    let refresh = move || spawn_local(async move { _ = entries.try_set(shelf.entries().await) });
    refresh();
    let entry = move |index: usize| {
        keyed(
            move || entries.read().get(index).map(|it| (it.clone(), it.id == shelf.open_id())),
            move |entry| entry.map(|entry| row(editor, shelf, entry, refresh)).into_any(),
        )
    };
    view! {
        <div class="stack">
            <div class="records">{paged(move || entries.read().len(), entry)}</div>
            <p class="hint">
                "These are kept in this browser only. Clearing its site data deletes them."
            </p>
            <div class="actions">
                {[&commands::START_BLANK, &commands::OPEN, &commands::GALLERY, &commands::COPY, &commands::COMPARE].map(labelled_button)}
            </div>
        </div>
    }
    .into_any()
}

fn row(
    editor: Editor,
    shelf: Shelf,
    (entry, is_open): (Entry, bool),
    refresh: impl Fn() + Copy + Send + Sync + 'static,
) -> AnyView {
    let detail =
        format!("{} · {}", counted(entry.nodes, "node"), browser::local_time(entry.saved_at));
    let id = StoredValue::new(entry.id);
    let open = move |_| {
        let id = id.get_value();
        editor.close_dialog();
        if !is_open {
            spawn_local(async move { shelf.open(&id).await });
        }
    };
    let delete = delete_button(&entry.name, move || {
        let id = id.get_value();
        spawn_local(async move {
            match shelf.delete(&id).await {
                Ok(()) => editor.announce("Deleted"),
                Err(error) => shelf.notice.set(format!("It could not be deleted. {error}.")),
            }
            refresh();
        });
    });
    let current = is_open.then(|| {
        view! {
            <span class="pill" data-tone="accent">
                "Current"
            </span>
        }
    });
    view! {
        <div class="record" role="group" aria-label=entry.name.clone()>
            <button type="button" class="row" on:click=open>
                {icon(lucide::LuWorkflow)}
                <span class="two-lines">
                    <strong>{entry.name.clone()}</strong>
                    " "
                    <span>{detail}</span>
                </span>
            </button>
            {current}
            {delete}
        </div>
    }
    .into_any()
}
