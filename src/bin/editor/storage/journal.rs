//! Unsaved drafts of a page that is going away.
//!
//! A closing page cannot wait for IndexedDB, but local storage is written at once. The next page
//! to start moves the journal into the database.

use std::sync::LazyLock;

use super::{database::Save, drafts};
use crate::browser;

const PREFIX: &str = "loopwright.journal.";

/// Tells this page's writes from every other's.
pub static WRITER: LazyLock<String> = LazyLock::new(browser::random_id);

/// Returns whether everything unsaved is now safe.
pub fn write() -> bool {
    let saves: Vec<Save> = drafts::all().iter().map(drafts::Draft::to_save).collect();
    let key = format!("{PREFIX}{}", *WRITER);
    if saves.is_empty() {
        remove(&key);
        return true;
    }
    let text = serde_json::to_string(&saves).expect("saves are plain data");
    browser::local_storage().is_some_and(|storage| storage.set_item(&key, &text).is_ok())
}

/// Every page's journal, with its key.
pub(super) fn read() -> Vec<(String, Vec<Save>)> {
    let Some(storage) = browser::local_storage() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    let journal = |key: String| {
        let saves = serde_json::from_str(&storage.get_item(&key).ok()??).ok()?;
        Some((key, saves))
    };
    keys.filter(|key| key.starts_with(PREFIX)).filter_map(journal).collect()
}

pub(super) fn remove(key: &str) {
    if let Some(storage) = browser::local_storage() {
        _ = storage.remove_item(key);
    }
}
