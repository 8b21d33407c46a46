//! Messages above the canvas, which stay, and the toast, which passes.

use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::{
    commands,
    forms::{Unread, left_unread},
    state::use_editor,
    storage::{SaveState, Shelf},
    widgets::{Icon, button, icon, keyed, live, lucide, when},
};

pub fn banners() -> AnyView {
    let (editor, shelf): (_, Shelf) = (use_editor(), expect_context());
    let failed = move || {
        let actions = (
            button("small", lucide::LuDownload, "Download", move || {
                shelf.unsaved().into_iter().for_each(|it| commands::save_draft(editor, shelf, it))
            }),
            button("small", None, "Try again", move || spawn_local(shelf.save_now())),
        );
        let text = "Your work is not being saved: this browser’s storage is full or blocked. Download it to keep it.";
        banner("error", lucide::LuCloudOff, text.to_owned(), actions.into_any())
    };
    let notice = move |text: String| {
        let dismiss = button("small", None, "Dismiss", move || shelf.notice.set(String::new()));
        (!text.is_empty()).then(|| banner("warning", lucide::LuInfo, text, dismiss)).into_any()
    };
    let unread = move |text: Option<Unread>| {
        let Some(text) = text else { return ().into_any() };
        let words = text.warning(&editor.workflow.read_untracked());
        let show =
            text.place().map(|at| button("small", None, "Show", move || editor.edit_place(&at)));
        let discard = button("small", None, "Discard it", move || {
            editor.unread.update(|all| all.retain(|it| *it != text));
        });
        banner("warning", lucide::LuTriangleAlert, words, (show, discard).into_any())
    };
    let update = || {
        let reload = button("small", None, "Reload", || _ = window().location().reload());
        banner(
            "accent",
            lucide::LuSparkles,
            "A new version of Loopwright is ready. Your work is kept.".to_owned(),
            reload,
        )
    };
    view! {
        <div class="banners">
            {when(move || shelf.state.get() == SaveState::Failed, failed)}
            {keyed(move || shelf.notice.get(), notice)}
            // It appears as a click begins, so it must move nothing.
            <div class="floating">{keyed(move || left_unread(editor), unread)}</div>
            {when(move || editor.has_update.get(), update)}
        </div>
    }
    .into_any()
}

fn banner(tone: &'static str, symbol: Icon, text: String, actions: AnyView) -> AnyView {
    view! {
        <div class="banner" role="alert" data-tone=tone>
            {icon(symbol)}
            <p>{text}</p>
            {actions}
        </div>
    }
    .into_any()
}

pub fn toast() -> AnyView {
    let editor = use_editor();
    let line = |class: &'static str, text: String| view! { <p class=class>{text}</p> };
    let said =
        move || Some(editor.speech.toast.get()).filter(|it| !it.is_empty()).map(|it| line("", it));
    let work = move || editor.progress.get().pop().map(|words| line("busy", words));
    view! {
        <div class="toast" role="status">
            {live(said)}
            {live(work)}
        </div>
        {announcement()}
    }
    .into_any()
}

/// A modal dialog hides the page's from a screen reader, and so has one of its own.
pub fn announcement() -> AnyView {
    let words = use_editor().speech.announcement;
    view! {
        <p class="unseen" aria-live="polite" data-announcement="">
            {live(move || words.get())}
        </p>
    }
    .into_any()
}
