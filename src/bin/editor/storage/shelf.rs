//! Which workflow is open, and moving between them.

use foldhash::HashMap;
use leptos::prelude::*;
use loopwright::{canvas::insert, format, gallery::EXAMPLES, model::Workflow};

use super::{
    database::{Database, Entry, Point, Revision, StoreError},
    drafts,
    start::{Last, Start, remember_open},
};
use crate::{browser, commands::OnDisk, dialogs::Dialog, state::Editor, widgets::Delay};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveState {
    Saved,
    Saving,
    Failed,
}

#[derive(Clone, Default)]
pub(super) struct Open {
    pub id: String,
    pub base: Option<Revision>,
    /// The version last handed to a draft, or read from the store.
    pub known: Workflow,
}

#[derive(Clone, Copy)]
pub struct Shelf {
    pub(super) editor: Editor,
    pub(super) database: StoredValue<Option<Database>, LocalStorage>,
    pub(super) open: StoredValue<Open>,
    pub(super) changes: StoredValue<u32>,
    pub(super) is_writing: StoredValue<bool>,
    pub(super) timer: Delay,
    pub(super) channel: StoredValue<Option<web_sys::BroadcastChannel>, LocalStorage>,
    pub state: RwSignal<SaveState>,
    /// Something that the user should know until they dismiss it.
    pub notice: RwSignal<String>,
    /// By the id of its workflow.
    pub on_disk: StoredValue<HashMap<String, OnDisk>, LocalStorage>,
    pub is_saving_to_disk: StoredValue<bool>,
}

impl Shelf {
    pub fn new(editor: Editor, start: Start) -> Self {
        let shelf = Self {
            editor,
            database: StoredValue::new_local(start.database),
            open: StoredValue::default(),
            changes: StoredValue::default(),
            is_writing: StoredValue::default(),
            timer: Delay::default(),
            channel: StoredValue::new_local(web_sys::BroadcastChannel::new("loopwright").ok()),
            state: RwSignal::new(if drafts::all().is_empty() {
                SaveState::Saved
            } else {
                SaveState::Failed
            }),
            notice: RwSignal::default(),
            on_disk: StoredValue::new_local(HashMap::default()),
            is_saving_to_disk: StoredValue::default(),
        };
        let wants_blank = window().location().search().is_ok_and(|query| query == "?blank");
        match start.last {
            _ if shelf.open_link() => {}
            _ if wants_blank => shelf.add(insert::blank()),
            Last::Nothing => shelf.add(first_example()),
            Last::Unsaved(draft) => shelf.switch(draft.id, draft.base, draft.workflow),
            Last::Stored(last) => {
                if !shelf.show_stored(last) {
                    // Under an id of its own, so that the unreadable one is never saved over.
                    shelf.add(insert::blank());
                }
            }
        }
        forget_address();
        if start.made_a_copy {
            shelf.tell_of_copy();
        }
        browser::listen(&window(), "hashchange", move |_: &web_sys::Event| {
            if shelf.open_link() {
                forget_address();
            }
        });
        shelf.start_autosave();
        shelf
    }

    /// Adds a workflow to the library and opens it. The one that was open stays as it is.
    pub fn add(self, workflow: Workflow) {
        self.switch(browser::random_id(), None, workflow);
        self.draft();
    }

    pub async fn open(self, id: &str) {
        self.note_changes();
        match drafts::get(id) {
            Some(draft) => self.switch(draft.id, draft.base, draft.workflow),
            None => _ = self.show_stored(self.read(id).await),
        }
    }

    pub fn open_id(self) -> String {
        self.open.with_value(|open| open.id.clone())
    }

    /// The library, with the workflows that are not saved yet, the latest first.
    pub async fn entries(self) -> Vec<Entry> {
        self.save_now().await;
        let mut entries: Vec<Entry> =
            drafts::all().iter().map(|draft| draft.to_save().entry).collect();
        if let Ok(database) = self.database().await {
            let stored = database.entries().await.unwrap_or_default();
            entries.extend(stored.into_iter().filter(|entry| drafts::get(&entry.id).is_none()));
        }
        entries
    }

    /// The open workflow gives way to the latest other one, or to a blank one.
    pub async fn delete(self, id: &str) -> Result<(), StoreError> {
        if id == self.open_id() {
            if let Some(other) = self.entries().await.iter().find(|entry| entry.id != id) {
                self.open(&other.id).await;
            }
            if id == self.open_id() {
                self.add(insert::blank());
            }
        }
        drafts::take(id);
        super::journal::write();
        self.database().await?.delete(id).await.inspect(|()| self.tell_other_tabs(id))
    }

    /// The open workflow's restore points, the latest first.
    pub async fn points(self) -> Result<Vec<Point>, StoreError> {
        self.save_now().await;
        let points = self.database().await?.points(&self.open_id()).await?;
        Ok(points.into_iter().rev().collect())
    }

    pub async fn add_point(self, label: &str) -> Result<(), StoreError> {
        let (id, snapshot) =
            (self.open_id(), self.editor.workflow.with_untracked(format::to_snapshot));
        self.database().await?.add_point(&id, label, &snapshot).await
    }

    pub async fn delete_point(self, key: &str) -> Result<(), StoreError> {
        self.database().await?.delete_point(key).await
    }

    /// A stored version: a workflow by its id, or a restore point by its key.
    pub async fn version(self, key: &str) -> Result<Workflow, String> {
        let snapshot = async { self.database().await?.snapshot(key).await };
        let snapshot = snapshot.await.map_err(|error| error.to_string())?;
        format::from_snapshot(&snapshot).map_err(|error| error.to_string())
    }

    /// Connects again if the last attempt failed.
    pub(super) async fn database(self) -> Result<Database, StoreError> {
        if self.database.with_value(Option::is_none) {
            let database = Database::open().await?;
            self.database.set_value(Some(database));
        }
        self.database.get_value().ok_or(StoreError::Unavailable)
    }

    pub(super) async fn read(self, id: &str) -> Result<(Entry, String), StoreError> {
        self.database().await?.load(id).await
    }

    pub(super) fn tell_of_copy(self) {
        let notice = "Another tab saved this workflow first, so these changes were kept as a copy. \
            Both are in the library.";
        self.notice.set(notice.to_owned());
    }

    /// Makes the editor's workflow the one that has this id.
    pub(super) fn adopt(self, id: String, base: Option<Revision>) {
        remember_open(&id);
        let known = self.editor.workflow.get_untracked();
        browser::crash::remember(&known);
        self.open.set_value(Open { id, base, known });
    }

    fn switch(self, id: String, base: Option<Revision>, workflow: Workflow) {
        self.note_changes();
        self.editor.load(workflow);
        self.adopt(id, base);
        self.notice.set(String::new());
        self.editor.fit();
    }

    /// Returns whether it could be opened. If not, nothing changes.
    fn show_stored(self, stored: Result<(Entry, String), StoreError>) -> bool {
        let refuse = |name: String, cause: String, content| {
            self.editor.open_dialog(Dialog::Unreadable { name, cause, content });
        };
        match stored.map(|(entry, snapshot)| (format::from_snapshot(&snapshot), entry, snapshot)) {
            Ok((Ok(workflow), entry, _)) => {
                self.switch(entry.id, Some(entry.revision), workflow);
                return true;
            }
            Ok((Err(error), entry, snapshot)) => {
                refuse(entry.name, error.to_string(), Some(snapshot))
            }
            Err(error) => refuse("the workflow".to_owned(), error.to_string(), None),
        }
        false
    }

    /// Returns whether the address held a workflow, which is now open.
    fn open_link(self) -> bool {
        let fragment = window().location().hash().unwrap_or_default();
        let Some(link) = fragment.strip_prefix(Self::LINK_PREFIX) else { return false };
        let refuse = |error: format::ReadError| {
            let (name, cause) = ("the link".to_owned(), error.to_string());
            self.editor.open_dialog(Dialog::Unreadable { name, cause, content: None });
        };
        format::link::decode(link).map(|workflow| self.add(workflow)).map_err(refuse).is_ok()
    }

    pub const LINK_PREFIX: &str = "#w=";
}

fn first_example() -> Workflow {
    format::read(EXAMPLES[0].yaml.as_bytes()).expect("the gallery's tests read every example")
}

/// Takes the link or query out of the address, so that a reload does not act on it again.
fn forget_address() {
    if let (Ok(history), Ok(path)) = (window().history(), window().location().pathname()) {
        _ = history.replace_state_with_url(&wasm_bindgen::JsValue::NULL, "", Some(&path));
    }
}
