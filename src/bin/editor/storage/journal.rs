//! Unsaved drafts of a page that is going away.
//!
//! A closing page cannot wait for IndexedDB, but local storage is written at once. The next page
//! to start moves the journal into the database.

use std::sync::LazyLock;

use loopwright::format;

use super::{
    database::Save,
    drafts::{self, Draft},
};
use crate::browser;

const PREFIX: &str = "loopwright.journal.";

/// Tells this page's writes from every other's.
pub static WRITER: LazyLock<String> = LazyLock::new(browser::random_id);

/// Returns whether everything unsaved is now safe. Each draft has a key of its own, so one that is
/// too large costs the others nothing.
pub fn write() -> bool {
    let (own, drafts) = (format!("{PREFIX}{}.", *WRITER), drafts::all());
    let is_settled = |key: &String| drafts.iter().all(|draft| !key.ends_with(&draft.id));
    keys(&own).into_iter().filter(is_settled).for_each(|key| remove(&key));
    let keep = |draft: &&Draft| {
        let text = serde_json::to_string(&draft.to_save()).expect("a save is plain data");
        let key = format!("{own}{}", draft.id);
        browser::local_storage().is_some_and(|storage| storage.set_item(&key, &text).is_ok())
    };
    drafts.iter().filter(keep).count() == drafts.len()
}

/// Every page's drafts, each with its key.
pub(super) fn read() -> Vec<(String, Draft)> {
    let draft = |key: String| {
        let text = browser::local_storage()?.get_item(&key).ok()??;
        let Save { entry, base, snapshot } = serde_json::from_str(&text).ok()?;
        let workflow = format::from_snapshot(&snapshot).ok()?;
        Some((key, Draft { id: entry.id, base, revision: entry.revision, workflow }))
    };
    keys(PREFIX).into_iter().filter_map(draft).collect()
}

fn keys(prefix: &str) -> Vec<String> {
    let Some(storage) = browser::local_storage() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    keys.filter(|key| key.starts_with(prefix)).collect()
}

pub(super) fn remove(key: &str) {
    if let Some(storage) = browser::local_storage() {
        _ = storage.remove_item(key);
    }
}
