//! The right-hand panel: a form for whatever is selected.

mod agent;
mod comparison;
mod definition;
mod edge;
mod fork;
mod header;
mod limit;
mod model;
mod node;
mod preview;
mod router;
mod tool;
mod tool_step;
mod variable;
mod workflow;

pub use comparison::Comparison;
use leptos::prelude::*;
use loopwright::{
    canvas::Selection,
    edit::Edit,
    model::{Kind, Name, Note, Owner},
};
pub use preview::message;

use crate::{
    commands::{self, labelled_button},
    forms::{Lens, field, section},
    state::{Editor, use_editor},
    widgets::{icon, keyed, lucide, words::counted},
};

pub fn inspector() -> AnyView {
    let editor = use_editor();
    let turns = StoredValue::new(0_u32);
    let turn = move || {
        editor.subject_changed.track();
        editor.comparison.track();
        turns.update_value(|turns| *turns += 1);
        // An agent's form is the dearest to build, so it stays, and turns to the next agent.
        untrack(|| shown_agent(editor)).is_none().then(|| turns.get_value())
    };
    // The wrapper is new each time, so that every subject starts scrolled to its top.
    keyed(turn, move |_| view! { <div class="inspector">{form(editor)}</div> }.into_any())
}

/// The agent whose form is due, if any is.
fn shown_agent(editor: Editor) -> Option<Name> {
    let id = editor.selection.read().only_node()?.clone();
    let is_agent = editor.workflow.read().nodes.get(&id)?.kind == Kind::Agent;
    let is_covered = editor.comparison.read().is_some() || editor.definition.read().is_some();
    (is_agent && !is_covered).then_some(id)
}

fn form(editor: Editor) -> AnyView {
    let selection = editor.selection.get();
    if let Some(comparison) = editor.comparison.get() {
        comparison::changes(editor, comparison)
    } else if let Some((namespace, name)) = editor.definition.get() {
        definition::form(editor, namespace, name)
    } else if let Some(index) = selection.edge {
        edge::form(editor, index)
    } else if let Some(id) = selection.only_node() {
        node::form(editor, id.clone())
    } else if let (1, Some(id)) = (selection.count(), selection.notes.first()) {
        note(editor, id.clone())
    } else if selection.count() > 0 {
        several(&selection)
    } else {
        workflow::form(editor)
    }
}

fn note(editor: Editor, id: Name) -> AnyView {
    let id = StoredValue::new(id);
    let note: Lens<Note> = Lens::new(
        Owner::Workflow.into(),
        move || {
            editor
                .workflow
                .read()
                .notes
                .get(&*id.read_value())
                .map(|note| Note::clone(note))
                .unwrap_or_default()
        },
        move |note| editor.type_in(Edit::PutNote(id.get_value(), note)),
    );
    let text =
        field!(note, text, "Note").hint("For people only. It has no effect on a run.").paragraph();
    (
        header::header(icon(lucide::LuStickyNote), "Note", header::delete_selection()),
        section("", [text]),
    )
        .into_any()
}

fn several(selection: &Selection) -> AnyView {
    let title = format!("{} selected", counted(selection.count(), "item"));
    let buttons = [&commands::DUPLICATE, &commands::DELETE].map(labelled_button);
    let hint = view! {
        <p class="hint">
            "Drag any of them to move them all. Copy them, and they can be pasted in any tab."
        </p>
    };
    let actions = view! { <div class="actions">{buttons}</div> };
    (
        header::header(icon(lucide::LuSquareDashedMousePointer), title, ().into_any()),
        section("", [hint.into_any(), actions.into_any()]),
    )
        .into_any()
}
