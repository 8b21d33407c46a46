//! Every fixed sentence of a run. Exported projects carry the same file.

use std::sync::LazyLock;

use super::render;
use crate::model::Table;

pub const SENTENCES: &str = include_str!("sentences.json");

/// The sentence with this key, with its placeholders filled.
pub fn say(key: &str, values: &[(&str, &str)]) -> String {
    static BY_KEY: LazyLock<Table<String>> =
        LazyLock::new(|| serde_json::from_str(SENTENCES).expect("each sentence is text"));
    render(&BY_KEY[key], &|name| {
        let value = values.iter().find(|(given, _)| *given == name);
        value.expect("each placeholder is given a value").1.into()
    })
}
