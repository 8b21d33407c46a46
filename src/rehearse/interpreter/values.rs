//! Variables and text, on their way into a prompt.

use serde_json::Value;

use crate::{
    compile::{say, show},
    model::{Name, Object},
};

pub(super) const WHITESPACE: [char; 4] = [' ', '\t', '\r', '\n'];

/// The value at a dotted path, or null if there is none.
pub fn look_up<'a>(state: &'a Object, path: &str) -> &'a Value {
    let mut keys = path.split('.');
    let variable = keys.next().and_then(|name| state.get(name));
    keys.fold(variable.unwrap_or(&Value::Null), |value, key| &value[key])
}

pub(super) fn is_blank(text: &str) -> bool {
    text.trim_matches(WHITESPACE).is_empty()
}

pub(super) fn paragraphs(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut whole = String::new();
    for text in texts.into_iter().filter(|text| !is_blank(text.as_ref())) {
        whole += if whole.is_empty() { "" } else { "\n\n" };
        whole += text.as_ref();
    }
    whole
}

/// A prompt with a labelled block for each variable. It is never empty.
pub(super) fn with_reads(prompt: String, reads: &[Name], state: &Object) -> String {
    let block =
        |name: &Name| say("prompt.read", &[("name", name), ("value", &show(look_up(state, name)))]);
    let whole = paragraphs(std::iter::once(prompt).chain(reads.iter().map(block)));
    if whole.is_empty() { say("prompt.begin", &[]) } else { whole }
}

/// The first `count` code points, if there are more than that.
pub(super) fn start_of(text: &str, count: u64) -> Option<&str> {
    Some(&text[..text.char_indices().nth(count.try_into().ok()?)?.0])
}
