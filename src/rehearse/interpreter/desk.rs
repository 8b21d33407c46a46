//! Where a run and its driver meet.

use std::{
    cell::{Cell, RefCell},
    mem,
    sync::Arc,
};

use foldhash::HashMap;

use super::{Books, Need, Offered, Outcome, Tracing, books::count};
use crate::{compile::Checked, model::Name, rehearse::Moment};

/// A run stops after this much work, so that huge limits can neither hang it nor fill the memory.
const MOST_WORK: usize = 1_000_000;

#[derive(Default)]
pub(super) struct Desk {
    pub books: RefCell<Books>,
    pub need: Cell<Option<Need>>,
    pub trace: RefCell<Option<Vec<Moment>>>,
    /// Whether some branch waits for an answer that is not coming.
    pub is_stalled: Cell<bool>,
    /// What models are told of each tool and worker, by the name that they call it.
    pub offered: RefCell<HashMap<Name, Arc<Offered>>>,
    work: Cell<usize>,
    /// The clock when the current branch first needed a person.
    asked_at: Cell<Option<f64>>,
    branch: RefCell<Arc<[usize]>>,
    /// How many nodes the current branch has entered.
    steps: Cell<usize>,
    /// The counts of the items that are done, which no longer bear on caps and visits.
    retired: RefCell<Counts>,
}

#[derive(Default)]
struct Counts {
    visits: HashMap<Name, u64>,
    takes: HashMap<usize, u64>,
}

/// What a branch sets aside while it runs.
pub(super) struct Outer {
    branch: Arc<[usize]>,
    steps: usize,
    asked_at: Option<f64>,
    counts: Option<Counts>,
}

impl Desk {
    pub fn new(checked: &Checked, tracing: Tracing) -> Self {
        let outcome = Outcome { node: checked.entry().clone(), ..Outcome::default() };
        Self {
            books: RefCell::new(Books { outcome, ..Books::default() }),
            trace: RefCell::new((tracing == Tracing::On).then(Vec::new)),
            ..Self::default()
        }
    }

    pub fn has_need(&self) -> bool {
        let need = self.need.take();
        let has_need = need.is_some();
        self.need.set(need);
        has_need
    }

    pub fn branch(&self) -> Arc<[usize]> {
        self.branch.borrow().clone()
    }

    pub fn step(&self) {
        self.steps.update(|steps| steps + 1);
    }

    pub fn is_tracing(&self) -> bool {
        self.trace.borrow().is_some()
    }

    pub fn note_question(&self, seconds: f64) {
        self.asked_at.update(|first| first.or(Some(seconds)));
    }

    pub fn charge(&self, more: usize) {
        self.work.update(|work| work + more);
    }

    pub fn is_spent(&self) -> bool {
        self.work.get() > MOST_WORK
    }

    /// An item counts its caps and visits from nothing.
    pub fn enter_branch(&self, number: usize, is_item: bool) -> Outer {
        let steps = self.steps.replace(0);
        let inner = self.branch().iter().copied().chain([steps, number]).collect();
        let counts = is_item.then(|| self.swap_counts(Counts::default()));
        Outer { branch: self.branch.replace(inner), steps, asked_at: self.asked_at.take(), counts }
    }

    /// Returns when the branch first needed a person.
    pub fn leave_branch(&self, Outer { branch, steps, asked_at, counts }: Outer) -> Option<f64> {
        self.branch.replace(branch);
        self.steps.set(steps);
        if let Some(counts) = counts {
            self.retired.borrow_mut().add(self.swap_counts(counts));
        }
        self.asked_at.replace(asked_at)
    }

    /// The books, with the counts of the whole run.
    pub fn close(&self) -> Books {
        let mut counts = self.swap_counts(Counts::default());
        counts.add(self.retired.take());
        Books { visits: counts.visits, takes: counts.takes, ..self.books.take() }
    }

    fn swap_counts(&self, Counts { visits, takes }: Counts) -> Counts {
        let mut books = self.books.borrow_mut();
        Counts {
            visits: mem::replace(&mut books.visits, visits),
            takes: mem::replace(&mut books.takes, takes),
        }
    }
}

impl Counts {
    fn add(&mut self, other: Self) {
        other.visits.iter().for_each(|(node, &n)| count(&mut self.visits, node, n));
        other.takes.iter().for_each(|(&edge, n)| *self.takes.entry(edge).or_default() += n);
    }
}
