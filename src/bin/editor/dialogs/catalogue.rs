//! Adding tools from a catalogue: first the file, then the choice.

use std::sync::Arc;

use leptos::{prelude::*, task::spawn_local_scoped_with_cancellation};
use loopwright::{
    format::{Catalogue, ReadError},
    model::Effect,
};

use super::{Dialog, report::sentences};
use crate::{
    background, browser, commands,
    state::Editor,
    widgets::{button, effect, keyed, lucide, memo, paged, words::counted},
};

/// Lets the designer pick from the catalogue in these bytes, unless `loads` is out of date by then.
pub async fn offer(editor: Editor, bytes: &[u8], loads: u32) -> Result<(), ReadError> {
    let _busy = editor.busy_if(bytes.len() > background::LARGE_BYTES, "Reading the tools").await;
    let catalogue = background::catalogue(bytes).await?;
    if editor.loads.get_untracked() == loads {
        let catalogue = catalogue.beside(&editor.workflow.get_untracked());
        editor.open_dialog(Dialog::Catalogue(Some(Arc::new(catalogue))));
    } else {
        editor.say("No tools were imported, since another workflow was opened meanwhile.");
    }
    Ok(())
}

pub fn source(editor: Editor) -> AnyView {
    let (text, refusal) = (RwSignal::new(String::new()), RwSignal::new(None::<String>));
    effect(move || {
        let (text, loads) = (text.get(), editor.loads.get_untracked());
        // Typing on, or closing the dialog, cancels the task.
        spawn_local_scoped_with_cancellation(async move {
            let is_blank = text.trim().is_empty();
            let error =
                if is_blank { None } else { offer(editor, text.as_bytes(), loads).await.err() };
            refusal.try_set(error.map(|error| error.to_string()));
        });
    });
    // The browser would take seconds to lay out so much text in the box.
    let paste = move |event: web_sys::ClipboardEvent| {
        let pasted = browser::pasted_text(&event);
        if let Some(pasted) = pasted.filter(|text| text.len() > background::LARGE_BYTES) {
            event.prevent_default();
            text.set(pasted);
        }
    };
    view! {
        <div class="stack">
            <p>
                "Paste or drop an MCP server’s "<code>"tools/list"</code>
                " reply, an OpenAPI 3 document or a "<code>"challengish.yml"</code>
                ". You pick the tools next."
            </p>
            <textarea
                class="catalogue-text"
                aria-label="Catalogue"
                placeholder="Paste it here"
                spellcheck="false"
                on:input=move |event| text.set(event_target_value(&event))
                on:paste=paste
            ></textarea>
            {move || {
                refusal
                    .get()
                    .map(|cause| {
                        view! {
                            <p class="cause" role="alert">
                                {cause}
                            </p>
                        }
                    })
            }}
            <div class="actions">
                {button("", lucide::LuFolderOpen, "Choose a file", commands::OPEN.action())}
            </div>
        </div>
    }
    .into_any()
}

pub fn picker(editor: Editor, catalogue: Arc<Catalogue>) -> AnyView {
    let summary =
        format!("{} in this {}.", counted(catalogue.tools.len(), "tool"), catalogue.source);
    let notes = sentences(&catalogue.notes);
    let catalogue = StoredValue::new(catalogue);
    let (filter, chosen) = (
        RwSignal::new(String::new()),
        RwSignal::new(vec![false; catalogue.read_value().tools.len()]),
    );
    let shown = memo(move || catalogue.read_value().matching(&filter.read()));
    let has_all = move || {
        shown.with(|shown| !shown.is_empty() && shown.iter().all(|&index| chosen.read()[index]))
    };
    let choose_all = move |event| {
        shown.get().into_iter().for_each(|index| set(chosen, index, event_target_checked(&event)))
    };
    let row = move |position: usize| {
        let index = move || shown.read().get(position).copied();
        keyed(index, move |index| {
            index.map(|index| row(&catalogue.read_value(), index, chosen)).into_any()
        })
    };
    let picked = move || {
        chosen.with(|chosen| (0..chosen.len()).filter(|&index| chosen[index]).collect::<Vec<_>>())
    };
    let add = move |count: usize| {
        let add = move || {
            editor.apply(catalogue.read_value().add_to(&editor.workflow.get_untracked(), picked()));
            editor.say(format!("Added {}", counted(count, "tool")));
            editor.close_dialog();
        };
        view! {
            <button
                type="button"
                class="button primary"
                disabled=count == 0
                on:click=move |_| add()
            >
                "Add "
                {counted(count, "tool")}
            </button>
        }
        .into_any()
    };
    view! {
        <div class="stack catalogue">
            <div class="inline">
                <p class="lead spacer">{summary}</p>
                <input
                    type="text"
                    aria-label="Filter"
                    placeholder="Filter"
                    on:input=move |event| filter.set(event_target_value(&event))
                />
            </div>
            <div class="records">{paged(move || shown.read().len(), row)}</div>
            {notes}
            <div class="inline">
                <label class="inline spacer">
                    <input type="checkbox" prop:checked=has_all on:change=choose_all />
                    "Select all"
                </label>
                {keyed(move || picked().len(), add)}
            </div>
        </div>
    }
    .into_any()
}

fn row(catalogue: &Catalogue, index: usize, chosen: RwSignal<Vec<bool>>) -> AnyView {
    let (name, tool) = &catalogue.tools[index];
    let (effect, tone) = match tool.effect {
        Effect::Read => ("Reads", "good"),
        Effect::Write => ("Writes", "warning"),
        Effect::Destructive => ("Destructive", "error"),
    };
    view! {
        <label class="record">
            <input
                type="checkbox"
                aria-label=name.to_string()
                prop:checked=move || chosen.read()[index]
                on:change=move |event| set(chosen, index, event_target_checked(&event))
            />
            <span class="two-lines">
                <strong>{name.to_string()}</strong>
                <span>{tool.description.clone()}</span>
            </span>
            <span class="pill" data-tone=tone>
                {effect}
            </span>
        </label>
    }
    .into_any()
}

fn set(chosen: RwSignal<Vec<bool>>, index: usize, is_chosen: bool) {
    chosen.update(|chosen| chosen[index] = is_chosen);
}
