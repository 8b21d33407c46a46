//! Modal dialogs, one at a time.

pub mod catalogue;
mod export;
mod gallery;
mod help;
mod library;
mod palette;
mod report;
mod share;
mod versions;

use std::sync::Arc;

use leptos::{html, prelude::*};
use loopwright::{format::Catalogue, rules::Rule};

use crate::{
    browser, panels,
    state::{Editor, use_editor},
    widgets::{icon_button, keyed, lucide},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    /// With none, it asks for one.
    Catalogue(Option<Arc<Catalogue>>),
    Connect,
    Export,
    Gallery,
    Imported {
        name: String,
        notes: Vec<String>,
    },
    Library,
    Palette,
    Share,
    Shortcuts,
    /// `content` is what was stored, for the user to keep.
    Unreadable {
        name: String,
        cause: String,
        content: Option<String>,
    },
    Versions,
    Why(&'static Rule),
}

pub fn dialogs() -> AnyView {
    let editor = use_editor();
    keyed(
        move || editor.dialog.get(),
        move |dialog| {
            // A report that was waiting for a pause in typing is needed now.
            editor.check();
            dialog.map(|dialog| open(editor, dialog)).into_any()
        },
    )
}

fn open(editor: Editor, dialog: Dialog) -> AnyView {
    match dialog {
        Dialog::Catalogue(None) => modal("Import tools", "", catalogue::source(editor)),
        Dialog::Catalogue(Some(tools)) => {
            modal("Import tools", "", catalogue::picker(editor, tools))
        }
        Dialog::Connect => modal("Connect to", "palette-dialog", palette::connect(editor)),
        Dialog::Export => modal("Export", "wide", export::export(editor)),
        Dialog::Gallery => modal("Gallery", "wide", gallery::gallery(editor)),
        Dialog::Imported { name, notes } => {
            modal(format!("Imported {name}"), "", report::imported(editor, &notes))
        }
        Dialog::Library => modal("Library", "", library::library(editor)),
        Dialog::Palette => modal("Search and commands", "palette-dialog", palette::palette(editor)),
        Dialog::Share => modal("Share a link", "", share::share(editor)),
        Dialog::Shortcuts => modal("Keyboard shortcuts", "wide", help::shortcuts()),
        Dialog::Unreadable { name, cause, content } => {
            modal(format!("Could not open {name}"), "", help::unreadable(cause, content))
        }
        Dialog::Versions => modal("Restore points", "", versions::versions(editor)),
        Dialog::Why(rule) => modal(format!("Why? The rule {}", rule.id), "wide", help::why(rule)),
    }
}

fn modal(title: impl Into<String>, class: &'static str, content: AnyView) -> AnyView {
    let (editor, title) = (use_editor(), title.into());
    let element = NodeRef::<html::Dialog>::new();
    let opener = browser::find(":focus");
    element.on_load(|dialog| _ = dialog.show_modal());
    let opener = StoredValue::new_local(opener);
    on_cleanup(move || {
        let opener = opener.try_get_value().flatten();
        browser::after_render(move || {
            // Unless the dialog's work has put the focus somewhere better.
            if browser::find(":focus").is_none() {
                opener
                    .filter(|opener| opener.is_connected())
                    .map_or_else(crate::surface::focus, |opener| _ = opener.focus());
            }
        });
    });
    let on_backdrop = move |press: web_sys::MouseEvent| {
        if press.target() == press.current_target() {
            editor.close_dialog();
        }
    };
    view! {
        <dialog
            class=class
            aria-label=title.clone()
            node_ref=element
            on:cancel=move |_: web_sys::Event| editor.close_dialog()
            on:mousedown=on_backdrop
        >
            <div class="dialog-frame">
                <div class="dialog-body">{content}</div>
                <header>
                    <h2>{title.clone()}</h2>
                    {icon_button(lucide::LuX, "Close", move || editor.close_dialog())}
                </header>
                {panels::announcement()}
            </div>
        </dialog>
    }
    .into_any()
}
