//! Parts of values and of text.

use serde_json::Value;

use crate::model::Object;

/// The value at a dotted path, or null if there is none.
pub fn look_up<'a>(state: &'a Object, path: &str) -> &'a Value {
    let mut keys = path.split('.');
    let variable = keys.next().and_then(|name| state.get(name));
    keys.fold(variable.unwrap_or(&Value::Null), |value, key| &value[key])
}

/// The first `count` code points, if there are more than that.
pub(super) fn start_of(text: &str, count: u64) -> Option<&str> {
    Some(&text[..text.char_indices().nth(count.try_into().ok()?)?.0])
}
