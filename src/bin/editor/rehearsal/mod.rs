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
mod take;
mod turn;
mod what_if;

use leptos::prelude::*;
pub use state::{Page, Rehearsing};

use self::{show::Show, state::Shared, take::Take};
use crate::{
    browser,
    state::Editor,
    widgets::{empty_state, keyed, lucide, waiting},
};

/// What the tab says about itself, whatever it shows.
pub const SCOPE: &str =
    "Scripted replies test the flow and its safeguards, not the prompts’ quality.";

pub fn rehearsal(editor: Editor) -> AnyView {
    waiting("Setting the stage", async move {
        if editor.is_large() {
            browser::painted().await;
        }
        editor.rehearsing.set_stage(editor);
        move || keyed(move || editor.rehearsing.stage.read().is_some(), move |_| staged(editor))
    })
}

fn staged(editor: Editor) -> AnyView {
    let Some(stage) = editor.rehearsing.stage.get() else {
        let text = "A workflow can be rehearsed once it has no errors.";
        editor.announce(text);
        return empty_state(lucide::LuCirclePlay, "Nothing to rehearse yet", text);
    };
    let scenario = editor.rehearsing.scenario(editor);
    waiting("Rehearsing", async move {
        if editor.is_large() {
            browser::painted().await;
        }
        let first = Shared::new(Take::play(stage, scenario, &mut || ()).await);
        move || pages(Show::new(editor, first.clone()))
    })
}

fn pages(show: Show) -> AnyView {
    let page = move |page| match page {
        Page::Steps => player::player(show),
        Page::WhatIf => what_if::what_if(show),
        Page::Script => script::script(show),
        Page::Stress => stress::stress(show),
    };
    let page = keyed(move || show.rehearsing.page.get(), page);
    view! { <div class="rehearsal">{runs::runs(show.editor)}{page}</div> }.into_any()
}
