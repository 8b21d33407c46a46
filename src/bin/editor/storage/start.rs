//! What a page finds when it starts.

use leptos::prelude::window;
use web_sys::Storage;

use super::{
    database::{Database, Entry, Saved, StoreError},
    drafts::{self, Draft},
    journal,
};

/// In session storage, so that each tab reloads its own workflow.
const OPEN_KEY: &str = "loopwright.open";

pub struct Start {
    pub(super) database: Option<Database>,
    pub(super) last: Last,
    pub(super) made_a_copy: bool,
}

/// The workflow that this tab had open, or else the one saved last.
pub(super) enum Last {
    Nothing,
    /// From the journal. The database still will not take it.
    Unsaved(Box<Draft>),
    Stored(Result<(Entry, String), StoreError>),
}

pub async fn start() -> Start {
    let database = Database::open().await;
    let mut own = session().and_then(|session| session.get_item(OPEN_KEY).ok()?);
    let mut made_a_copy = false;
    let save = async |draft: &Draft| database.clone()?.save(&draft.to_save()).await;
    for (key, mut draft) in journal::read() {
        let mut saved = save(&draft).await;
        if saved == Ok(Saved::Stale) || drafts::get(&draft.id).is_some() {
            let is_own = own.as_ref() == Some(&draft.id);
            draft = draft.into_copy();
            own = if is_own { Some(draft.id.clone()) } else { own };
            saved = save(&draft).await;
            made_a_copy = true;
        }
        journal::remove(&key);
        if saved.is_err() {
            drafts::put(draft);
            journal::write();
        }
    }
    let database = database.ok();
    Start { last: last(database.as_ref(), own).await, database, made_a_copy }
}

async fn last(database: Option<&Database>, own: Option<String>) -> Last {
    let stored = match database {
        Some(database) => database.entries().await.unwrap_or_default(),
        None => Vec::new(),
    };
    let unsaved = drafts::all().into_iter().map(|draft| draft.id);
    let ids: Vec<String> = unsaved.chain(stored.into_iter().map(|entry| entry.id)).collect();
    let Some(id) = ids.iter().find(|&id| Some(id) == own.as_ref()).or(ids.first()) else {
        return Last::Nothing;
    };
    match (drafts::get(id), database) {
        (Some(draft), _) => Last::Unsaved(Box::new(draft)),
        (None, Some(database)) => Last::Stored(database.load(id).await),
        (None, None) => Last::Nothing,
    }
}

pub(super) fn remember_open(id: &str) {
    if let Some(session) = session() {
        _ = session.set_item(OPEN_KEY, id);
    }
}

fn session() -> Option<Storage> {
    window().session_storage().ok()?
}
