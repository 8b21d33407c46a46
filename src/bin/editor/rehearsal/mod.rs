//! The Rehearsal tab: runs with scripted models and tools, played step by step on the canvas.

mod detail;
mod lights;
mod player;
mod runs;
mod script;
mod show;
mod state;
mod steps;
mod stress;
mod turn;
mod what_if;

use leptos::prelude::*;
pub use state::{Page, Rehearsing};

use self::show::Show;
use crate::{
    state::Editor,
    widgets::{empty_state, keyed, lucide, when},
};

/// What the tab says about itself, whatever it shows.
pub const SCOPE: &str =
    "Scripted replies test the flow and its safeguards, not the prompts’ quality.";

pub fn rehearsal(editor: Editor) -> AnyView {
    let rehearsing = editor.rehearsing;
    rehearsing.set_stage(editor);
    let is_ready = move || rehearsing.stage.read().is_some();
    let blocked = || {
        let text = "A workflow can be rehearsed once it has no errors.";
        empty_state(lucide::LuCirclePlay, "Nothing to rehearse yet", text)
    };
    let ready = move || {
        let show = Show::new(editor);
        let page = move |page| match page {
            Page::Steps => player::player(show),
            Page::WhatIf => what_if::what_if(show),
            Page::Script => script::script(show),
            Page::Stress => stress::stress(show),
        };
        let page = keyed(move || rehearsing.page.get(), page);
        view! { <div class="rehearsal">{runs::runs(editor)}{page}</div> }.into_any()
    };
    (when(is_ready, ready), when(move || !is_ready(), blocked)).into_any()
}
