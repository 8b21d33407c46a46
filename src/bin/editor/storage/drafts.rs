//! Changes that the database does not have yet.

use std::cell::RefCell;

use loopwright::{edit::Edit, format, model::Workflow};

use super::database::{Entry, Revision, Save};
use crate::browser;

#[derive(Clone)]
pub struct Draft {
    pub id: String,
    /// The stored revision that these changes started from.
    pub base: Option<Revision>,
    pub revision: Revision,
    pub workflow: Workflow,
}

thread_local! {
    // Not a signal, because the panic hook must be able to read it.
    static DRAFTS: RefCell<Vec<Draft>> = const { RefCell::new(Vec::new()) };
}

impl Draft {
    /// The same changes as a workflow of their own.
    pub fn into_copy(self) -> Self {
        let rename = Edit::SetName(super::name_of_copy(&self.workflow));
        Self {
            id: browser::random_id(),
            base: None,
            workflow: rename.applied_to(&self.workflow),
            ..self
        }
    }

    pub fn to_save(&self) -> Save {
        Save {
            entry: Entry {
                id: self.id.clone(),
                revision: self.revision.clone(),
                name: super::name_of(&self.workflow).to_owned(),
                nodes: self.workflow.nodes.len(),
                saved_at: js_sys::Date::now(),
            },
            base: self.base.clone(),
            snapshot: format::to_snapshot(&self.workflow),
        }
    }
}

/// Replaces any earlier draft of the same workflow.
pub fn put(draft: Draft) {
    take(&draft.id);
    DRAFTS.with_borrow_mut(|drafts| drafts.push(draft));
}

pub fn take(id: &str) -> Option<Draft> {
    DRAFTS.with_borrow_mut(|drafts| drafts.extract_if(.., |draft| draft.id == id).next())
}

pub fn get(id: &str) -> Option<Draft> {
    all().into_iter().find(|draft| draft.id == id)
}

pub fn all() -> Vec<Draft> {
    DRAFTS.with_borrow(Vec::clone)
}

/// Drops a draft that has been saved, unless a newer one has taken its place.
pub fn settle(saved: &Draft) {
    let is_saved = |draft: &Draft| draft.id == saved.id && draft.revision == saved.revision;
    DRAFTS.with_borrow_mut(|drafts| drafts.retain(|draft| !is_saved(draft)));
}
