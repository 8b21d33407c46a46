//! Every fixed sentence of a run. Exported projects carry the same file.

use std::sync::LazyLock;

use crate::model::{Table, template};

pub const SENTENCES: &str = include_str!("sentences.json");

/// The sentence with this key, with its placeholders filled.
pub fn say(key: &str, values: &[(&str, &str)]) -> String {
    static BY_KEY: LazyLock<Table<String>> =
        LazyLock::new(|| serde_json::from_str(SENTENCES).expect("each sentence is text"));
    let sentence = &BY_KEY[key];
    let value_of = |name: &str| Some(values.iter().find(|(given, _)| *given == name)?.1);
    debug_assert!(template::placeholders(sentence).all(|found| value_of(found.path).is_some()));
    let room: usize = values.iter().map(|(_, value)| value.len()).sum();
    let mut said = String::with_capacity(sentence.len() + room);
    for (index, piece) in sentence.split('{').enumerate() {
        match piece.split_once('}').and_then(|(name, rest)| Some([value_of(name)?, rest])) {
            Some(filled) => said.extend(filled),
            None => said.extend([if index == 0 { "" } else { "{" }, piece]),
        }
    }
    said
}
