//! What the editor knows. Views read its signals and change them only through its methods.

mod document;
mod highlight;
mod looking;
mod picking;
mod progress;
mod speech;

use std::sync::Arc;

pub use highlight::{Highlight, Tone};
use leptos::prelude::*;
use loopwright::{
    canvas::{Board, Camera, Gesture, Hit, Scene, Selection, insert::Spot},
    edit::History,
    model::{Name, Namespace, Workflow},
    rules::Report,
};

use crate::{
    dialogs::Dialog,
    panels::{Layout, Tab},
    rehearsal::Rehearsing,
};

#[derive(Clone, Copy)]
pub struct Editor {
    history: StoredValue<History>,
    /// The undo step that edits in a field join.
    burst: StoredValue<u64>,
    pub workflow: RwSignal<Workflow>,
    /// Counts the workflows opened, so that slow work can tell when its own has gone.
    pub loads: RwSignal<u32>,
    pub report: RwSignal<Arc<Report>>,
    checking: document::Checking,

    /// The canvas's state machine. The four signals below mirror it.
    board: StoredValue<Board>,
    pub scene: RwSignal<Arc<Scene>>,
    pub camera: RwSignal<Camera>,
    pub selection: RwSignal<Selection>,
    pub gesture: RwSignal<Gesture>,
    pub hover: RwSignal<Hit>,
    /// Counts camera moves, so that a flight stops when another move starts.
    flight: StoredValue<u32>,
    pub highlight: RwSignal<Arc<Highlight>>,
    /// Two versions that the canvas shows in place of the workflow.
    pub comparison: RwSignal<Option<Arc<crate::inspector::Comparison>>>,

    /// A definition that the inspector shows in place of the selection.
    pub definition: RwSignal<Option<(Namespace, Name)>>,
    /// Fires when the inspector turns to something else, but not when its subject is renamed.
    pub subject_changed: Trigger,
    /// A new node, whose id follows its title until that has been typed.
    pub untitled: StoredValue<Option<Name>>,
    pub unread: RwSignal<Vec<crate::forms::Unread>>,
    /// Where a node will go once its kind has been picked.
    pub adding: RwSignal<Option<Spot>>,

    pub rehearsing: Rehearsing,

    pub layout: RwSignal<Layout>,
    pub tab: RwSignal<Tab>,
    pub dialog: RwSignal<Option<Dialog>>,
    pub speech: speech::Speech,
    /// What is keeping the editor busy, the latest last.
    pub progress: RwSignal<Vec<String>>,
    pub has_update: RwSignal<bool>,
}

impl Editor {
    pub fn new() -> Self {
        Self {
            history: StoredValue::default(),
            burst: StoredValue::default(),
            workflow: RwSignal::default(),
            loads: RwSignal::default(),
            report: RwSignal::default(),
            checking: document::Checking::default(),
            board: StoredValue::default(),
            scene: RwSignal::default(),
            camera: RwSignal::default(),
            selection: RwSignal::default(),
            gesture: RwSignal::default(),
            hover: RwSignal::default(),
            flight: StoredValue::default(),
            highlight: RwSignal::default(),
            comparison: RwSignal::default(),
            definition: RwSignal::default(),
            subject_changed: Trigger::new(),
            untitled: StoredValue::default(),
            unread: RwSignal::default(),
            adding: RwSignal::default(),
            rehearsing: Rehearsing::default(),
            layout: RwSignal::new(Layout::remembered()),
            tab: RwSignal::default(),
            dialog: RwSignal::default(),
            speech: speech::Speech::default(),
            progress: RwSignal::default(),
            has_update: RwSignal::default(),
        }
    }

    pub fn open_dialog(self, dialog: Dialog) {
        self.dialog.set(Some(dialog));
    }

    pub fn close_dialog(self) {
        self.dialog.set(None);
    }
}

pub fn use_editor() -> Editor {
    expect_context()
}

/// Sets a signal without waking its readers for nothing.
pub fn set_if_changed<T: PartialEq + Clone + Send + Sync + 'static>(
    signal: RwSignal<T>,
    value: &T,
) {
    if signal.try_with_untracked(|old| old != value) == Some(true) {
        signal.set(value.clone());
    }
}
