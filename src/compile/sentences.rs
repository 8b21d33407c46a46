//! Every fixed sentence of a run. Exported projects carry the same file.

use std::sync::LazyLock;

use crate::model::{Object, template};

pub const SENTENCES: &str = include_str!("sentences.json");

/// The sentence with this key, with its placeholders filled.
pub fn say(key: &str, values: &[(&str, &str)]) -> String {
    static BY_KEY: LazyLock<Object> =
        LazyLock::new(|| serde_json::from_str(SENTENCES).expect("the sentences are a JSON object"));
    let sentence = BY_KEY[key].as_str().expect("each sentence is text");
    template::render(sentence, |name| {
        let value = values.iter().find(|(given, _)| *given == name);
        value.expect("each placeholder is given a value").1.into()
    })
}
