//! What a conversion guessed or left out.

use leptos::prelude::*;

use crate::{state::Editor, widgets::prose};

pub fn imported(editor: Editor, notes: &[String]) -> AnyView {
    view! {
        <div class="stack">
            <p class="lead">"It came from Agentish. This is what was guessed or left out."</p>
            {sentences(notes)}
            <div class="actions">
                <button
                    type="button"
                    class="button primary"
                    autofocus
                    on:click=move |_| editor.close_dialog()
                >
                    "Continue"
                </button>
            </div>
        </div>
    }
    .into_any()
}

pub fn sentences(notes: &[String]) -> AnyView {
    let items = notes.iter().map(|note| view! { <li>{prose(note)}</li> }).collect_view();
    (!notes.is_empty())
        .then(|| {
            view! {
                <ul class="sentences" aria-label="Report" tabindex="0">
                    {items}
                </ul>
            }
        })
        .into_any()
}
