//! Typed text that is no value yet. It outlives its form, so that looking elsewhere loses nothing.

use leptos::prelude::*;
use loopwright::model::{Name, Owner, Place, Workflow};
use serde_json::Value;

use crate::state::Editor;

#[derive(Clone, PartialEq)]
pub struct Unread {
    pub(super) field: Whereabouts,
    pub(super) text: String,
    pub(super) problem: String,
    /// Whether the typing has stopped.
    pub(super) is_left: bool,
}

#[derive(Clone, PartialEq)]
pub(super) struct Whereabouts {
    pub(super) owner: Owner,
    pub(super) record: Option<Name>,
    pub(super) row: Option<(&'static str, usize)>,
    pub(super) label: &'static str,
    pub(super) last_read: Value,
}

impl Whereabouts {
    /// Whether it is the same control, whatever it held.
    pub(super) fn is_at(&self, other: &Self) -> bool {
        (&self.owner, &self.record, self.row, self.label)
            == (&other.owner, &other.record, other.row, other.label)
    }
}

/// Text that was left in a field that still exists.
pub fn left_unread(editor: Editor) -> Option<Unread> {
    let exists = |field: &Whereabouts| {
        let workflow = editor.workflow.read();
        match &field.owner {
            Owner::Node(id) => workflow.nodes.contains_key(id),
            Owner::Edge(index) => *index < workflow.edges.len(),
            Owner::Named(namespace, name) => workflow.defines(*namespace, name),
            Owner::Workflow | Owner::Limits => true,
        }
    };
    editor.unread.read().iter().find(|it| it.is_left && exists(&it.field)).cloned()
}

impl Unread {
    pub fn warning(&self, workflow: &Workflow) -> String {
        let of = match (&self.field.record, &self.field.owner) {
            (Some(name), _) | (_, Owner::Named(_, name)) => format!(" of “{name}”"),
            (_, Owner::Node(id)) => format!(" of “{}”", workflow.title(id)),
            _ => String::new(),
        };
        let label = self.field.label;
        format!("The text in “{label}”{of} cannot be read, so it is not saved or exported.")
    }

    /// What has its field, if the inspector shows that.
    pub fn place(&self) -> Option<Place> {
        self.field.record.is_none().then(|| self.field.owner.clone().into())
    }

    /// Keeps the text with a record that is renamed.
    pub fn follow(&mut self, from: &Name, to: &Name) {
        self.field.record.iter_mut().filter(|it| *it == from).for_each(|it| *it = to.clone());
    }

    pub fn follow_owner(&mut self, from: &Owner, to: &Owner) {
        if self.field.owner == *from {
            self.field.owner = to.clone();
        }
    }

    /// Keeps the text with its row when one of the list is removed. Returns whether that is left.
    pub(super) fn outlasts(&mut self, owner: &Owner, (noun, removed): (&str, usize)) -> bool {
        match &mut self.field.row {
            Some((word, index)) if *word == noun && self.field.owner == *owner => {
                let survives = *index != removed;
                *index -= usize::from(*index > removed);
                survives
            }
            _ => true,
        }
    }
}
