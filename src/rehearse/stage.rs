//! A workflow made ready for any number of rehearsals.

use std::sync::OnceLock;

use super::{
    Books, Moment, Need, Run, Tracing,
    cast::{Cast, DearestWalk, Map},
};
use crate::{
    compile::Checked,
    model::{Object, Scenario},
};

/// A rehearsal stops at either of these, so that huge limits cannot hang it.
const MOST_REQUESTS: usize = 50_000;
const MOST_MESSAGES: usize = 1_000_000;

pub struct Stage {
    pub checked: Checked,
    pub(super) map: Map,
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
        Self { map: Map::new(&checked), checked, dearest: OnceLock::new() }
    }

    pub fn play(&self, scenario: &Scenario, tracing: Tracing) -> Rehearsal {
        let mut cast = Cast::new(self, scenario);
        let inputs = cast.inputs();
        let mut run = Run::new(&self.checked, inputs.clone(), tracing);
        let (mut requests, mut messages, mut is_cut_short) = (0, 0, false);
        while let Some(need) = run.advance() {
            requests += 1;
            if let Need::Model(request, _) = &need {
                messages += request.messages.len() + request.counters.calls as usize;
            }
            is_cut_short = requests > MOST_REQUESTS || messages > MOST_MESSAGES;
            if !is_cut_short {
                cast.meet(need, &run.books());
            }
        }
        let (mut books, trace) = run.finish();
        if is_cut_short {
            books.outcome.reason = Some("too_long_to_rehearse");
        }
        Rehearsal { inputs, books, trace, is_cut_short }
    }

    pub(super) fn dearest(&self) -> &DearestWalk {
        self.dearest.get_or_init(|| DearestWalk::new(self.checked.workflow()))
    }
}
