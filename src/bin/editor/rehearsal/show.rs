//! The run on show, and what follows from it.

use std::sync::Arc;

use leptos::prelude::*;
use loopwright::{
    edit::Edit,
    model::{Name, Owner, Scenario},
    rehearse::{Moment, Rehearsal, Snapshot, Stage},
};

use super::{Rehearsing, state::Shared};
use crate::{forms::Lens, state::Editor, widgets::memo};

/// A run that has been played to its end.
pub struct Take {
    pub stage: Shared<Stage>,
    pub rehearsal: Rehearsal,
    pub failures: Vec<String>,
}

/// The run on show, for as long as the panel is open.
#[derive(Clone, Copy)]
pub struct Show {
    pub editor: Editor,
    pub rehearsing: Rehearsing,
    /// The name of the scenario on show, while the workflow has it.
    pub name: Memo<Option<Name>>,
    pub scenario: Lens<Scenario>,
    pub take: Memo<Shared<Take>>,
    /// A moment's index, or their count once the run is over.
    pub position: Memo<usize>,
    pub snapshot: Memo<Shared<Snapshot>>,
}

impl Show {
    pub fn new(editor: Editor) -> Self {
        let rehearsing = editor.rehearsing;
        let name = memo(move || {
            rehearsing.saved.get().filter(|it| editor.workflow.read().scenarios.contains_key(it))
        });
        let current = memo(move || {
            let saved =
                name.get().and_then(|it| editor.workflow.read().scenarios.get(&it).cloned());
            saved.map_or_else(|| rehearsing.draft.get(), Arc::unwrap_or_clone)
        });
        let change = move |scenario: Scenario| match name.get() {
            Some(name) => editor.type_in(Edit::PutScenario(name, scenario.into())),
            None => rehearsing.draft.set(scenario),
        };
        let scenario = Lens::new(Owner::Workflow.into(), move || current.get(), change);
        // Views may read once more between the stage going and the panel closing.
        let first = rehearsing.stage.get_untracked().expect("the panel waits for a stage");
        let take = memo(move || {
            let stage = rehearsing.stage.get().unwrap_or_else(|| first.clone());
            let (rehearsal, failures) = stage.judge(&current.read());
            Shared::new(Take { stage, rehearsal, failures })
        });
        let position =
            memo(move || rehearsing.position.get().min(take.get().rehearsal.trace.len()));
        let snapshot = memo(move || {
            let take = take.get();
            Shared::new(take.stage.snapshot(&take.rehearsal, position.get()))
        });
        Self { editor, rehearsing, name, scenario, take, position, snapshot }
    }

    pub fn stage(self) -> Shared<Stage> {
        self.take.get().stage.clone()
    }

    pub fn length(self) -> usize {
        self.take.get().rehearsal.trace.len()
    }

    /// `None` once the run is over.
    pub fn moment(self) -> Option<Moment> {
        self.take.get().rehearsal.trace.get(self.position.get()).cloned()
    }

    /// Tries a change in a draft, which leaves any saved scenario as it is.
    pub fn try_out(self, change: impl FnOnce(&mut Scenario)) {
        let mut draft = self.scenario.peek();
        (draft.description, draft.expect) = Default::default();
        change(&mut draft);
        self.rehearsing.saved.set(None);
        self.rehearsing.draft.set(draft);
    }

    /// Saves the run on show, expecting what it did.
    pub fn save(self) {
        let (take, scenario) = (self.take.get_untracked(), self.scenario.peek());
        let pinned = take.rehearsal.books.pin(&scenario);
        let name = self.name.get_untracked().unwrap_or_else(|| {
            take.stage.name_for(&pinned, &self.editor.workflow.read_untracked().scenarios)
        });
        self.editor.apply(Edit::PutScenario(name.clone(), pinned.into()));
        self.editor.say(format!("Saved “{name}”, which now expects this run"));
        self.rehearsing.saved.set(Some(name));
        self.rehearsing.draft.set(Scenario::default());
    }
}
