//! Everything that can be asked for by name. Buttons, menus, keys and the palette share this list.

mod clipboard;
mod files;
mod keys;
mod list;
mod saving;

pub use files::file_input;
pub use keys::shortcut;
use leptos::prelude::*;
pub use list::*;
pub use saving::{OnDisk, save_draft};

use crate::{
    state::{Editor, use_editor},
    storage::Shelf,
    widgets::{Icon, button, icon, memo},
};

pub struct Command {
    pub label: &'static str,
    pub icon: Icon,
    /// As `KeyboardEvent.key` spells them, after any of `Mod+` and `Shift+`. The first is shown.
    pub keys: &'static [&'static str],
    pub is_enabled: fn(Editor) -> bool,
    pub run: fn(Editor, Shelf),
}

impl Command {
    /// Its label and shortcut.
    fn tooltip(&self) -> String {
        match self.keys.first() {
            Some(keys) => format!("{} ({})", self.label, shortcut(keys).join(" ")),
            None => self.label.to_owned(),
        }
    }

    /// The command as a click handler. It must be made while a view is being built.
    pub fn action(&'static self) -> impl Fn() + Copy + use<> {
        let (editor, shelf) = (use_editor(), expect_context());
        move || (self.run)(editor, shelf)
    }
}

pub fn listen(editor: Editor, shelf: Shelf) {
    keys::listen(editor, shelf);
    clipboard::listen(editor);
    files::accept_drops(editor, shelf);
}

/// A button with only an icon.
pub fn command_button(command: &'static Command) -> AnyView {
    let (editor, run) = (use_editor(), command.action());
    let is_enabled = memo(move || (command.is_enabled)(editor));
    view! {
        <button
            type="button"
            class="icon-button"
            aria-label=command.label
            title=command.tooltip()
            disabled=move || !is_enabled.get()
            on:click=move |_| run()
        >
            {icon(command.icon)}
        </button>
    }
    .into_any()
}

pub fn labelled_button(command: &'static Command) -> AnyView {
    button("small", command.icon, command.label, command.action())
}
