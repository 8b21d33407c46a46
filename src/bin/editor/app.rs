//! The page: every region in its place.

use leptos::prelude::*;

use crate::{
    browser, commands, dialogs, inspector,
    panels::{self, Side},
    state::Editor,
    storage::{self, Shelf, Start},
    surface,
    widgets::{effect, memo},
};

pub fn app(start: Start) -> impl IntoView {
    let editor = Editor::new();
    provide_context(editor);
    let shelf = Shelf::new(editor, start);
    provide_context(shelf);
    editor.rehearsing.watch(editor);
    commands::listen(editor, shelf);
    browser::keep_focus();
    browser::offline::install(editor);
    let name = memo(move || storage::name_of(&editor.workflow.read()).to_owned());
    effect(move || document().set_title(&format!("{} · Loopwright", name.read())));

    let size = move |side| move || format!("{}px", editor.panel_size(side));
    view! {
        <div
            class="app"
            style=("--left", size(Side::Left))
            style=("--right", size(Side::Right))
            style=("--bottom", size(Side::Bottom))
        >
            {panels::top_bar()}
            {panels::banners()}
            {panels::frame(Side::Left, "Palette", panels::sidebar())}
            <main>{surface::surface()}</main>
            {panels::frame(Side::Right, "Inspector", inspector::inspector())}
            {panels::drawer()}
            {dialogs::dialogs()}
            {panels::toast()}
            {commands::file_input()}
        </div>
    }
}
