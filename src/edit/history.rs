//! Undo and redo, as snapshots that share structure.

use std::collections::VecDeque;

use super::{Edit, follow_comments};
use crate::model::{MAX_NODES, Workflow};

const UNDO_LIMIT: usize = 200;

/// Consecutive edits in the same burst, such as the keystrokes in a field, undo as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Burst(pub u64);

/// A workflow this large could be saved but never opened again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("A workflow can have at most 20,000 nodes.")]
pub struct TooManyNodes;

#[derive(Clone, Debug, Default)]
pub struct History {
    present: Workflow,
    past: VecDeque<Workflow>,
    future: Vec<Workflow>,
    open_burst: Option<Burst>,
}

impl History {
    pub fn new(present: Workflow) -> Self {
        Self { present, ..Self::default() }
    }

    pub fn present(&self) -> &Workflow {
        &self.present
    }

    /// Applies an edit. One that changes nothing leaves no step behind.
    pub fn apply(&mut self, edit: Edit, burst: Option<Burst>) -> Result<(), TooManyNodes> {
        let mut changed = edit.applied_to(&self.present);
        if changed.nodes.len() > MAX_NODES {
            return Err(TooManyNodes);
        }
        if changed == self.present {
            return Ok(());
        }
        follow_comments(&self.present, &mut changed);
        let before = std::mem::replace(&mut self.present, changed);
        if burst.is_none() || burst != self.open_burst {
            if self.past.len() == UNDO_LIMIT {
                self.past.pop_front();
            }
            self.past.push_back(before);
        }
        self.open_burst = burst;
        self.future.clear();
        Ok(())
    }

    /// Adds to the latest step.
    pub fn amend(&mut self, edit: Edit) {
        edit.apply(&mut self.present);
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.past.pop_back() {
            self.future.push(std::mem::replace(&mut self.present, earlier));
            self.open_burst = None;
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.future.pop() {
            self.past.push_back(std::mem::replace(&mut self.present, later));
            self.open_burst = None;
        }
    }
}
