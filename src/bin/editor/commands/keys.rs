//! The keyboard. No shortcut fires while the user is typing or composing.

use kurbo::Vec2;
use leptos::prelude::*;
use loopwright::{
    canvas::{Gesture, Selection},
    model::{DecidedBy, Kind},
};
use web_sys::KeyboardEvent;

use crate::{browser, forms, panels::Side, state::Editor, storage::Shelf, surface};

const NUDGE: f64 = 8.0;
/// These mean nothing in a text field, and the browser would act on them instead.
const WORKS_IN_FIELDS: [&str; 4] = ["Mod+k", "Mod+s", "Mod+e", "Mod+o"];

pub fn is_typing(event: &web_sys::Event) -> bool {
    browser::comes_from(
        event,
        "textarea, select, input:not([type=checkbox], [type=radio], [type=range])",
    )
}

pub fn listen(editor: Editor, shelf: Shelf) {
    browser::listen(&document(), "pointerdown", move |_: &web_sys::Event| editor.end_burst());
    browser::listen(&document(), "focusin", move |event: &web_sys::Event| {
        // A slider that is pressed moves before it takes the focus.
        if !browser::comes_from(event, "[type=range]:active") {
            editor.end_burst();
        }
    });
    browser::listen(&window(), "keydown", move |event: &KeyboardEvent| {
        let is_elsewhere =
            editor.dialog.read_untracked().is_some() || browser::comes_from(event, "[role=menu]");
        if event.is_composing()
            || event.default_prevented()
            || event.alt_key() && !event.ctrl_key()
            || is_elsewhere
        {
            return;
        }
        let keys = spell(event);
        if keys == "Escape" {
            return escape(editor, event);
        }
        if is_typing(event) && !WORKS_IN_FIELDS.contains(&keys.as_str()) {
            return;
        }
        // On a control in the inspector, a stray letter or Backspace must not act on the node.
        if !keys.starts_with("Mod+") && browser::comes_from(event, ".inspector") {
            return;
        }
        let command = super::all().find(|command| command.keys.contains(&keys.as_str()));
        if let Some(command) = command {
            event.prevent_default();
            // A held Ctrl+S would go past its own warning.
            if event.repeat() && WORKS_IN_FIELDS.contains(&keys.as_str()) {
                return;
            }
            browser::finish_typing();
            if untrack(|| (command.is_enabled)(editor)) {
                (command.run)(editor, shelf);
            }
        } else if browser::comes_from(event, "[data-canvas]") && navigate(editor, event) {
            event.prevent_default();
        }
    });
}

fn spell(event: &KeyboardEvent) -> String {
    // AltGr, which some layouts need for brackets, is reported as Ctrl and Alt.
    let has_mod = (event.ctrl_key() || event.meta_key()) && !event.alt_key();
    let key = event.key();
    let key = if key.chars().count() == 1 { key.to_lowercase() } else { key };
    match (has_mod, event.shift_key()) {
        (true, true) => format!("Mod+Shift+{key}"),
        (true, false) => format!("Mod+{key}"),
        (false, _) => key,
    }
}

/// A shortcut's keys, as this computer's keyboard labels them.
pub fn shortcut(keys: &str) -> Vec<String> {
    let label = |key: &str| match key {
        "Mod" => if browser::is_apple() { "⌘" } else { "Ctrl" }.to_owned(),
        key if key.len() == 1 => key.to_uppercase(),
        key => key.to_owned(),
    };
    if keys == "+" { vec![label(keys)] } else { keys.split('+').map(label).collect() }
}

/// Steps back: out of a gesture, then out of a panel, then out of the selection.
fn escape(editor: Editor, event: &KeyboardEvent) {
    if *editor.gesture.read_untracked() != Gesture::Idle {
        editor.with_board(|board| board.cancel());
    } else if browser::comes_from(event, "[data-canvas]") {
        editor.clear_highlight();
        editor.select(Selection::default());
    } else {
        surface::focus();
    }
}

fn navigate(editor: Editor, event: &KeyboardEvent) -> bool {
    let (scene, selection) = (editor.scene.get_untracked(), editor.selection.get_untracked());
    let direction = match event.key().as_str() {
        "ArrowLeft" => Vec2::new(-1.0, 0.0),
        "ArrowRight" => Vec2::new(1.0, 0.0),
        "ArrowUp" => Vec2::new(0.0, -1.0),
        "ArrowDown" => Vec2::new(0.0, 1.0),
        "Enter" => {
            editor.show_panel(Side::Right);
            let edge = selection.edge.and_then(|index| scene.workflow.edges.get(index));
            let source = edge.and_then(|edge| scene.workflow.nodes.get(&edge.from));
            let is_described = source
                .is_some_and(|it| it.kind == Kind::Router && it.decided_by != DecidedBy::Rules);
            forms::focus_setting(is_described.then_some("description"));
            return true;
        }
        _ => return false,
    };
    if event.shift_key() {
        editor.type_in(selection.moved(&editor.workflow.get_untracked(), direction * NUDGE));
    } else if let Some(id) = selection.neighbour(&scene, direction) {
        if event.ctrl_key() || event.meta_key() { editor.also_go_to(id) } else { editor.go_to(&id) }
    }
    true
}
