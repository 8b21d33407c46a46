//! What the model will be sent when a node is first visited.

use leptos::prelude::*;
use loopwright::compile::Opening;

use super::node::Subject;
use crate::widgets::{icon, keyed, lucide, when};

/// What takes the place of a value that only a run can know.
pub fn stand_in(path: &str) -> String {
    format!("‹{path}›")
}

pub fn message(role: impl Into<String>, text: String) -> AnyView {
    view! {
        <div class="message">
            <span>{role.into()}</span>
            <p>{text}</p>
        </div>
    }
    .into_any()
}

pub fn preview(Subject { editor, id, .. }: Subject) -> AnyView {
    let is_open = RwSignal::new(false);
    let opening = move || Opening::of(&editor.workflow.read(), &id.read(), &stand_in);
    let messages = |opening: Option<Opening>| {
        let messages = opening
            .into_iter()
            .flat_map(|opening| [("System", opening.system), ("User", opening.user)]);
        messages
            .filter(|(_, text)| !text.is_empty())
            .map(|(role, text)| message(role, text))
            .collect::<Vec<_>>()
            .into_any()
    };
    view! {
        <button
            type="button"
            class="button quiet small"
            aria-expanded=move || is_open.get().to_string()
            on:click=move |_| is_open.update(|is_open| *is_open = !*is_open)
        >
            {icon(lucide::LuEye)}
            <span>"What the model sees"</span>
        </button>
        {when(move || is_open.get(), move || keyed(opening, messages))}
    }
    .into_any()
}
