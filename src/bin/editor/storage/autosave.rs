//! Saving after every change, and keeping tabs from saving over each other.

use leptos::prelude::*;
use loopwright::{edit::Edit, format, model::Workflow};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, MessageEvent};

use super::{
    SaveState, Shelf,
    database::{Revision, Saved, StoreError},
    drafts::{self, Draft},
    journal,
};
use crate::{browser, forms, state::set_if_changed, widgets::effect};

const PAUSE_MS: u32 = 400;

impl Shelf {
    pub(super) fn start_autosave(self) {
        effect(move || {
            self.editor.workflow.track();
            self.note_changes();
        });
        browser::listen(&document(), "visibilitychange", move |_: &Event| {
            if document().hidden() {
                journal::write();
                spawn_local(self.save_now());
            } else {
                spawn_local(self.follow());
            }
        });
        browser::listen(&window(), "pagehide", |_: &Event| _ = journal::write());
        browser::listen(&window(), "beforeunload", move |event: &Event| {
            browser::finish_typing();
            self.note_changes();
            let has_unread_text = untrack(|| forms::left_unread(self.editor)).is_some();
            if !journal::write()
                || self.state.get_untracked() == SaveState::Failed
                || has_unread_text
            {
                event.prevent_default();
            }
        });
        if let Some(channel) = self.channel.get_value() {
            browser::listen(&channel, "message", move |message: &MessageEvent| {
                if message.data().as_string() == Some(self.open_id()) {
                    spawn_local(self.follow());
                }
            });
        }
    }

    /// The workflows whose latest changes are in no store.
    pub fn unsaved(self) -> Vec<Workflow> {
        drafts::all().into_iter().map(|draft| draft.workflow).collect()
    }

    pub(super) fn note_changes(self) {
        let workflow = self.editor.workflow.get_untracked();
        if self.open.with_value(|open| !open.id.is_empty() && open.known != workflow) {
            self.draft();
        }
    }

    pub(super) fn draft(self) {
        let workflow = self.editor.workflow.get_untracked();
        browser::crash::remember(&workflow);
        self.open.update_value(|open| open.known = workflow.clone());
        let open = self.open.get_value();
        drafts::put(Draft {
            id: open.id,
            base: open.base,
            revision: self.next_revision(),
            workflow,
        });
        if self.state.get_untracked() == SaveState::Saved {
            self.state.set(SaveState::Saving);
        }
        self.timer.restart(PAUSE_MS, move || spawn_local(self.save_now()));
    }

    fn next_revision(self) -> Revision {
        self.changes.update_value(|changes| *changes += 1);
        Revision { writer: journal::WRITER.clone(), change: self.changes.get_value() }
    }

    /// One write at a time: a call during a write leaves its drafts to that one.
    pub async fn save_now(self) {
        if std::mem::replace(&mut *self.is_writing.write_value(), true) {
            return;
        }
        let result = self.save_drafts().await;
        self.is_writing.set_value(false);
        set_if_changed(self.state, &result.map_or(SaveState::Failed, |()| SaveState::Saved));
        journal::write();
    }

    /// A draft that fails, perhaps for its size, does not hold up the others.
    async fn save_drafts(self) -> Result<(), StoreError> {
        let mut failed: Vec<String> = Vec::new();
        while let Some(draft) = drafts::all().into_iter().find(|draft| !failed.contains(&draft.id))
        {
            match async { self.database().await?.save(&draft.to_save()).await }.await {
                Ok(Saved::Done) => {
                    drafts::settle(&draft);
                    self.tell_other_tabs(&draft.id);
                }
                Ok(Saved::Stale) => self.keep_as_copy(&draft.id),
                Err(_) => {
                    // The browser may have closed the connection.
                    self.database.set_value(None);
                    failed.push(draft.id);
                }
            }
        }
        failed.is_empty().ok_or(StoreError::Unavailable)
    }

    pub(super) fn tell_other_tabs(self, id: &str) {
        if let Some(channel) = self.channel.get_value() {
            _ = channel.post_message(&id.into());
        }
    }

    fn keep_as_copy(self, id: &str) {
        self.note_changes();
        let Some(copy) = drafts::take(id).map(Draft::into_copy) else { return };
        if self.open_id() == id {
            self.editor.apply(Edit::SetName(copy.workflow.name.clone()));
            self.adopt(copy.id.clone(), None);
        }
        drafts::put(copy);
        self.tell_of_copy();
    }

    /// Shows what another tab has saved, unless this one has changes of its own.
    async fn follow(self) {
        let id = self.open_id();
        let (entry, snapshot) = match self.read(&id).await {
            Ok(stored) => stored,
            Err(StoreError::Missing) if self.open_id() == id && drafts::get(&id).is_none() => {
                let notice =
                    "This workflow was deleted elsewhere. It is open here, so it was put back.";
                self.notice.set(notice.to_owned());
                return self.draft();
            }
            Err(_) => return,
        };
        self.note_changes();
        let is_known = entry.revision.writer == *journal::WRITER
            || self.open.with_value(|open| open.base.as_ref() == Some(&entry.revision));
        if is_known || self.open_id() != id || drafts::get(&id).is_some() {
            return;
        }
        if let Ok(workflow) = format::from_snapshot(&snapshot) {
            self.editor.catch_up(workflow);
            self.adopt(id, Some(entry.revision));
        }
    }
}
