//! The run on show, and what follows from it.

use leptos::{prelude::*, task::spawn_local_scoped_with_cancellation};
use loopwright::{
    edit::Edit,
    model::{Name, Owner, Scenario},
    rehearse::{Moment, Snapshot, Stage},
};

use super::{Rehearsing, state::Shared, take::Take};
use crate::{
    forms::Lens,
    state::Editor,
    widgets::{effect, memo},
};

/// The run on show, for as long as the panel is open.
#[derive(Clone, Copy)]
pub struct Show {
    pub editor: Editor,
    pub rehearsing: Rehearsing,
    /// The name of the scenario on show, while the workflow has it.
    pub name: Memo<Option<Name>>,
    pub scenario: Lens<Scenario>,
    pub take: RwSignal<Shared<Take>>,
    /// A moment's index, or their count once the run is over.
    pub position: Memo<usize>,
    pub snapshot: Memo<Shared<Snapshot>>,
}

impl Show {
    pub fn new(editor: Editor, first: Shared<Take>) -> Self {
        let rehearsing = editor.rehearsing;
        let name = memo(move || {
            rehearsing.saved.get().filter(|it| editor.workflow.read().scenarios.contains_key(it))
        });
        let current = memo(move || rehearsing.scenario(editor));
        let change = move |scenario: Scenario| match name.get() {
            Some(name) => editor.type_in(Edit::PutScenario(name, scenario.into())),
            None => rehearsing.draft.set(scenario),
        };
        let scenario = Lens::new(Owner::Workflow.into(), move || current.get(), change);
        let take = RwSignal::new(first);
        effect(move || {
            let (Some(stage), scenario) = (rehearsing.stage.get(), current.get()) else { return };
            // A scenario may use names that the stage has yet to catch up with.
            let is_set = stage.checked.workflow().shares_meaning_with(&editor.workflow.read());
            if is_set
                && take.with_untracked(|take| take.stage != stage || take.scenario != scenario)
            {
                spawn_local_scoped_with_cancellation(async move {
                    let mut busy = None;
                    let is_slow =
                        &mut || _ = busy.get_or_insert_with(|| editor.say_busy("Rehearsing"));
                    take.set(Shared::new(Take::play(stage, scenario, is_slow).await));
                });
            }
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

    /// The run on show, unless it is from before the last edit. Then it tells the user to wait.
    pub fn current_take(self) -> Option<Shared<Take>> {
        let (take, workflow) = (self.take.get_untracked(), self.editor.workflow.get_untracked());
        let is_current = take.scenario == self.scenario.peek()
            && take.stage.checked.workflow().shares_meaning_with(&workflow);
        if !is_current {
            self.editor.say("The run is still being played.");
        }
        is_current.then_some(take)
    }

    /// Saves the run on show, expecting what it did.
    pub fn save(self) {
        let Some(take) = self.current_take() else { return };
        let pinned = take.rehearsal.books.pin(&take.scenario);
        let name = take.stage.name_for(&pinned, &self.editor.workflow.read_untracked().scenarios);
        self.editor.apply(Edit::PutScenario(name.clone(), pinned.into()));
        self.editor.say(format!("Saved “{name}”"));
        self.rehearsing.saved.set(Some(name));
        self.rehearsing.draft.set(Scenario::default());
    }

    /// Has the saved scenario on show expect this run.
    pub fn accept(self) {
        let (Some(take), Some(name)) = (self.current_take(), self.name.get_untracked()) else {
            return;
        };
        self.editor.apply(Edit::PutScenario(name.clone(), take.accepted().into()));
        self.editor.say(format!("“{name}” now expects this run"));
    }
}
