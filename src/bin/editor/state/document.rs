//! The one path by which the workflow changes, and the check that follows.

use std::sync::Arc;

use leptos::prelude::*;
use loopwright::{
    canvas::{Selection, make_room, with_positions},
    edit::{Burst, Edit, History},
    model::Workflow,
    rules::{self, Report},
};

use super::Editor;
use crate::{browser, dialogs::Dialog, storage::name_of, widgets::Delay};

/// With more nodes than this, or after a check as slow as this, checking waits for a pause in
/// typing. Time alone cannot decide, since a check on cold code takes several times as long.
const MOST_CHECKED_AT_ONCE: usize = 2_500;
const SLOW_CHECK_MS: f64 = 40.0;
const TYPING_PAUSE_MS: u32 = 200;
/// Typing that resumes after this long is a new undo step.
const BURST_PAUSE_MS: u32 = 2000;
const OTHER_TABS: Burst = Burst(u64::MAX);

#[derive(Clone, Copy, Default)]
pub(super) struct Checking {
    latest: StoredValue<(Workflow, Arc<Report>)>,
    last_duration: StoredValue<f64>,
    pending: Delay,
    burst_pause: Delay,
}

impl Editor {
    /// Applies an edit as one undo step.
    pub fn apply(self, edit: Edit) {
        let (before, is_move) = (self.workflow.get_untracked(), matches!(edit, Edit::Move(_)));
        self.record(edit, None);
        self.check();
        if !is_move {
            self.announce_change("Done", before, self.workflow.get_untracked());
        }
    }

    /// Like [`apply`](Self::apply), but lets the page respond before a large workflow is checked.
    pub fn apply_in_stages(self, edit: Edit) {
        self.record(edit, None);
        if self.is_large() {
            self.checking.pending.restart(0, move || self.check());
        } else {
            self.check();
        }
    }

    /// Applies an edit from a field, in one undo step with the keystrokes around it.
    pub fn type_in(self, edit: Edit) {
        self.record(edit, Some(Burst(self.burst.get_value())));
        self.checking.burst_pause.restart(BURST_PAUSE_MS, move || self.end_burst());
        let is_large = self.workflow.read_untracked().nodes.len() > MOST_CHECKED_AT_ONCE;
        if is_large || self.checking.last_duration.get_value() > SLOW_CHECK_MS {
            self.checking.pending.restart(TYPING_PAUSE_MS, move || self.check());
        } else {
            self.check();
        }
    }

    pub fn end_burst(self) {
        self.burst.update_value(|burst| *burst += 1);
    }

    pub fn undo(self) {
        let later = self.workflow.get_untracked();
        self.change_history(History::undo);
        self.check();
        self.announce_change("Undone", self.workflow.get_untracked(), later);
    }

    pub fn redo(self) {
        let earlier = self.workflow.get_untracked();
        self.change_history(History::redo);
        self.check();
        self.announce_change("Redone", earlier, self.workflow.get_untracked());
    }

    pub fn can_undo(self) -> bool {
        self.workflow.track();
        self.history.with_value(History::can_undo)
    }

    pub fn can_redo(self) -> bool {
        self.workflow.track();
        self.history.with_value(History::can_redo)
    }

    /// Does the slow parts of [`load`](Self::load) ahead of it, one at a time.
    pub async fn prepare(self, workflow: Workflow) -> Workflow {
        self.breathe().await;
        let workflow = with_positions(workflow);
        self.breathe().await;
        self.report_on(&workflow);
        self.breathe().await;
        workflow
    }

    /// Starts afresh on a workflow, with nothing to undo.
    pub fn load(self, workflow: Workflow) {
        self.select(Selection::default());
        self.loads.update(|loads| *loads += 1);
        self.close_copies();
        self.rehearsing.reset();
        self.unread.set(Vec::new());
        self.announce(format!("Opened {}", name_of(&workflow)));
        self.change_history(|history| *history = History::new(with_positions(workflow)));
        self.check();
    }

    /// Takes over another tab's version. A row of these is one undo step, as they share no memory.
    pub fn catch_up(self, workflow: Workflow) {
        self.close_copies();
        self.record(Edit::Replace(Box::new(workflow)), Some(OTHER_TABS));
        self.check();
    }

    /// Closes a dialog that holds a copy of the workflow.
    fn close_copies(self) {
        if let Some(Dialog::Export | Dialog::Share | Dialog::Versions) = self.dialog.get_untracked()
        {
            self.close_dialog();
        }
    }

    /// Brings the report up to date.
    pub fn check(self) {
        let report = self.report_on(&self.workflow.get_untracked());
        if !self.report.with_untracked(|shown| Arc::ptr_eq(shown, &report)) {
            self.report.set(report);
        }
    }

    /// Moving a card changes no meaning, and so runs no check.
    fn report_on(self, workflow: &Workflow) -> Arc<Report> {
        let Checking { latest, last_duration, .. } = self.checking;
        if !latest.with_value(|(checked, _)| checked.shares_meaning_with(workflow)) {
            let (report, duration) = browser::measure("check", || rules::check(workflow));
            last_duration.set_value(duration);
            latest.set_value((workflow.clone(), Arc::new(report)));
        }
        latest.with_value(|(_, report)| report.clone())
    }

    fn record(self, edit: Edit, burst: Option<Burst>) {
        self.stop_comparing();
        let (before, scene) = (self.workflow.get_untracked(), self.scene.get_untracked());
        let is_whole = matches!(edit, Edit::Replace(_));
        let is_placed = matches!(&edit, Edit::PutNode(id, _) if before.layout.contains_key(id));
        let changed = edit.applied_to(&before);
        let edit =
            Edit::Replace(Box::new(if is_placed { changed } else { with_positions(changed) }));
        let mut refusal = None;
        self.change_history(|history| refusal = history.apply(edit, burst).err());
        if let Some(refusal) = refusal {
            return self.say(refusal.to_string());
        }
        let moves =
            if is_whole { Vec::new() } else { make_room(&scene, &self.scene.read_untracked()) };
        if !moves.is_empty() {
            self.change_history(|history| history.amend(Edit::Move(moves)));
        }
    }

    fn change_history(self, change: impl FnOnce(&mut History)) {
        self.history.update_value(change);
        let workflow = self.history.with_value(|history| history.present().clone());
        self.stop_comparing();
        self.rehearsing.follow(&self.workflow.get_untracked(), &workflow);
        self.workflow.set(workflow.clone());
        self.with_board(|board| board.show(&workflow));
        if let Some((namespace, name)) = self.definition.get_untracked()
            && !workflow.defines(namespace, &name)
        {
            self.close_definition();
        }
        self.clear_highlight();
        super::set_if_changed(self.adding, &None);
    }
}
