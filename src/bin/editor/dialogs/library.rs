//! The workflows kept in this browser.

use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::{
    browser,
    commands::{self, labelled_button},
    state::Editor,
    storage::{Entry, Shelf},
    widgets::{button, icon, icon_button, keyed, lucide, paged, words::counted},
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
    let delete_label = format!("Delete {}", entry.name);
    let id = StoredValue::new(entry.id);
    let open = move |_| {
        let id = id.get_value();
        editor.close_dialog();
        if !is_open {
            spawn_local(async move { shelf.open(&id).await });
        }
    };
    let delete = move || {
        let id = id.get_value();
        spawn_local(async move {
            if let Err(error) = shelf.delete(&id).await {
                shelf.notice.set(format!("It could not be deleted. {error}."));
            }
            refresh();
        });
    };
    let is_asking = RwSignal::new(false);
    let actions = move |is_confirming: bool| match is_confirming {
        false => icon_button(lucide::LuTrash2, delete_label.clone(), move || is_asking.set(true)),
        true => (
            button("small danger", None, "Delete for good", delete),
            button("small", None, "Keep", move || is_asking.set(false)),
        )
            .into_any(),
    };
    let current = is_open.then(|| {
        view! {
            <span class="pill" data-tone="accent">
                "Current"
            </span>
        }
    });
    view! {
        <div class="record">
            <button type="button" class="row" on:click=open>
                {icon(lucide::LuWorkflow)}
                <span class="two-lines">
                    <strong>{entry.name}</strong>
                    " "
                    <span>{detail}</span>
                </span>
            </button>
            {current}
            {keyed(move || is_asking.get(), actions)}
        </div>
    }
    .into_any()
}
