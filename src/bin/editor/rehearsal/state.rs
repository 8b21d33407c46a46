//! Which run is being rehearsed, how far it has come, and which scenarios pass.

use std::{ops::Deref, sync::Arc};

use foldhash::HashMap;
use gloo::timers::future::TimeoutFuture;
use leptos::{prelude::*, task::spawn_local_scoped_with_cancellation};
use loopwright::{
    compile::Checked,
    diff::with_new_names,
    model::{Name, Scenario, Table, Workflow},
    rehearse::{Stage, Stress},
};

use super::take::Take;
use crate::{
    browser,
    panels::Tab,
    state::{Editor, set_if_changed},
    widgets::{Delay, effect},
};

/// Scenarios are played again once editing has paused for this long.
const EDIT_PAUSE_MS: u32 = 250;
/// Long work gives the page a turn this often.
pub(super) const SLICE_MS: f64 = 24.0;
/// The time that the canvas takes to make room for the panel.
const RESIZE_MS: u32 = 60;
/// The position after the last moment, however long the run is.
pub const END: usize = usize::MAX;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Steps,
    WhatIf,
    Script,
    Stress,
}

/// A value that equals only itself, so that no signal compares a whole run.
pub struct Shared<T>(Arc<T>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// What outlives the panel.
#[derive(Clone, Copy, Default)]
pub struct Rehearsing {
    pub page: RwSignal<Page>,
    /// Whether each scenario passes.
    pub verdicts: RwSignal<HashMap<Name, bool>>,
    pub(super) stage: RwSignal<Option<Shared<Stage>>>,
    /// The scenario on show. With none, it is the draft.
    pub(super) saved: RwSignal<Option<Name>>,
    pub(super) draft: RwSignal<Scenario>,
    /// The designer's own draft, while a saved scenario or a preset is on show.
    pub(super) set_aside: RwSignal<Option<Scenario>>,
    pub(super) position: RwSignal<usize>,
    pub(super) is_playing: RwSignal<bool>,
    /// The last stress test, and what it tested.
    pub(super) stressed: RwSignal<Option<(Shared<Stage>, Shared<Stress>)>>,
    resizing: Delay,
}

impl Rehearsing {
    /// Keeps the stage and the verdicts up to date, while there is any use for them.
    pub fn watch(self, editor: Editor) {
        effect(move || {
            let has_scenarios = !editor.workflow.read().scenarios.is_empty();
            if has_scenarios || editor.tab.get() == Tab::Rehearsal {
                // The next edit runs this effect again, which cancels the task.
                spawn_local_scoped_with_cancellation(async move {
                    TimeoutFuture::new(EDIT_PAUSE_MS).await;
                    self.judge(editor).await;
                });
            } else {
                set_if_changed(self.verdicts, &HashMap::default());
            }
        });
    }

    pub fn failing(self) -> usize {
        self.verdicts.read().values().filter(|passes| !**passes).count()
    }

    /// For another workflow.
    pub fn reset(self) {
        self.stage.set(None);
        self.stressed.set(None);
        self.verdicts.set(HashMap::default());
        self.play(None, Scenario::default());
        self.set_aside.set(None);
        self.is_playing.set(false);
    }

    /// Opens the tab at a page, with the whole workflow in view if its counters would still show.
    pub fn open(self, editor: Editor, page: Page) {
        editor.show_tab(Tab::Rehearsal);
        set_if_changed(self.page, &page);
        self.position.set(0);
        self.is_playing.set(page == Page::Steps);
        self.resizing.restart(RESIZE_MS, move || editor.fit_if_readable());
    }

    /// Plays a saved scenario, or else the draft, from its start.
    pub(super) fn play(self, saved: Option<Name>, draft: Scenario) {
        let leaving = Some(self.draft.get_untracked()).filter(|it| !is_preset(it));
        self.set_aside
            .update(|aside| *aside = leaving.or(aside.take()).filter(|_| is_preset(&draft)));
        self.saved.set(saved);
        self.draft.set(draft);
        self.position.set(0);
        self.is_playing.set(true);
        set_if_changed(self.page, &Page::Steps);
    }

    /// Makes the renames of an edit, or of its undoing, in what is no part of the workflow.
    pub fn follow(self, before: &Workflow, after: &Workflow) {
        let renamed = |draft: Scenario| {
            if is_preset(&draft) {
                return draft;
            }
            let scenarios: Table<_> = [("".into(), Arc::new(draft))].into_iter().collect();
            let [before, after] =
                [before, after].map(|it| Workflow { scenarios: scenarios.clone(), ..it.clone() });
            Scenario::clone(&with_new_names(before, &after).scenarios[0])
        };
        if let Some(index) =
            self.saved.get_untracked().and_then(|it| before.scenarios.get_index_of(&it))
            && before.scenarios.len() == after.scenarios.len()
            && before.scenarios[index] == after.scenarios[index]
        {
            set_if_changed(self.saved, &Some(after.scenarios.keys()[index].clone()));
        }
        set_if_changed(self.draft, &renamed(self.draft.get_untracked()));
        set_if_changed(self.set_aside, &self.set_aside.get_untracked().map(renamed));
    }

    /// The scenario on show.
    pub(super) fn scenario(self, editor: Editor) -> Scenario {
        let saved =
            self.saved.get().and_then(|it| editor.workflow.read().scenarios.get(&it).cloned());
        saved.map_or_else(|| self.draft.get(), Arc::unwrap_or_clone)
    }

    pub(super) fn go_to(self, position: usize) {
        self.is_playing.set(false);
        self.position.set(position);
    }

    pub(super) fn set_stage(self, editor: Editor) {
        let (workflow, stage) = (editor.workflow.get_untracked(), self.stage.get_untracked());
        if stage.is_none_or(|stage| !stage.checked.workflow().shares_meaning_with(&workflow)) {
            let stage = Checked::new(&workflow).ok().map(|it| Shared::new(Stage::new(it)));
            set_if_changed(self.stage, &stage);
        }
    }

    async fn judge(self, editor: Editor) {
        self.set_stage(editor);
        let mut verdicts = HashMap::default();
        if let Some(stage) = self.stage.get_untracked() {
            let scenarios = editor.workflow.read_untracked().scenarios.clone();
            for (name, scenario) in scenarios.iter() {
                let take = Take::play(stage.clone(), Scenario::clone(scenario), &mut || ()).await;
                verdicts.insert(name.clone(), take.failures.is_empty());
                TimeoutFuture::new(0).await;
            }
        }
        set_if_changed(self.verdicts, &verdicts);
    }
}

pub(super) fn worst_case() -> Scenario {
    Scenario { worst_case: true, ..Scenario::default() }
}

/// Whether the list of runs always offers it.
pub(super) fn is_preset(scenario: &Scenario) -> bool {
    [Scenario::default(), worst_case()].contains(scenario)
}

/// Calls `step` until it returns false, or until `timer` is restarted or dropped.
pub(super) fn in_slices(timer: Delay, mut step: impl FnMut() -> bool + 'static) {
    timer.restart(0, move || {
        let deadline = browser::now() + SLICE_MS;
        while step() {
            if browser::now() > deadline {
                return in_slices(timer, step);
            }
        }
    });
}
