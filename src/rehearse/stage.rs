//! A workflow made ready for any number of rehearsals.

use std::sync::OnceLock;

use foldhash::HashSet;

use super::{
    Books, Moment, Run, Tracing,
    cast::{Cast, DearestWalk, List},
    interpreter::TOO_LONG,
};
use crate::{
    compile::Checked,
    model::{Name, Object, Scenario, template},
};

pub struct Stage {
    pub checked: Checked,
    /// The variables that some rule tests.
    pub(super) tested: HashSet<Name>,
    pub(super) lists: Vec<List>,
    dearest: OnceLock<DearestWalk>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rehearsal {
    pub inputs: Object,
    pub books: Books,
    pub trace: Vec<Moment>,
    /// Whether it was too long to play to its end.
    pub is_cut_short: bool,
}

impl Stage {
    pub fn new(checked: Checked) -> Self {
        let mut tested = HashSet::default();
        for condition in checked.workflow().edges.iter().flat_map(|edge| &edge.when) {
            tested.insert(template::root(&condition.variable).into());
        }
        Self { tested, lists: List::all_in(&checked), checked, dearest: OnceLock::new() }
    }

    pub fn play(&self, scenario: &Scenario, tracing: Tracing) -> Rehearsal {
        self.begin(scenario, tracing).finish()
    }

    pub fn begin<'a>(&'a self, scenario: &'a Scenario, tracing: Tracing) -> Performance<'a> {
        let mut cast = Cast::new(self, scenario);
        let inputs = cast.inputs();
        Performance { run: Run::new(&self.checked, inputs.clone(), tracing), cast, inputs }
    }

    pub(super) fn dearest(&self) -> &DearestWalk {
        self.dearest.get_or_init(|| DearestWalk::new(self.checked.workflow()))
    }
}

/// A rehearsal under way, which its caller may interrupt between replies.
pub struct Performance<'a> {
    cast: Cast<'a>,
    run: Run<'a>,
    inputs: Object,
}

impl Performance<'_> {
    /// Gives the run its next reply. Returns whether it needed one.
    pub fn step(&mut self) -> bool {
        self.run.advance().map(|need| self.cast.meet(need, &self.run.books())).is_some()
    }

    /// Plays whatever is left.
    pub fn finish(mut self) -> Rehearsal {
        while self.step() {}
        let (books, trace) = self.run.finish();
        let is_cut_short = books.outcome.reason == Some(TOO_LONG);
        Rehearsal { inputs: self.inputs, books, trace, is_cut_short }
    }
}
