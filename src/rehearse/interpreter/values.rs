//! Parts of values and of text.

use serde_json::Value;

use crate::model::Object;

/// The value at a dotted path, or null if there is none.
pub fn look_up<'a>(state: &'a Object, path: &str) -> &'a Value {
    let mut keys = path.split('.');
    let variable = keys.next().and_then(|name| state.get(name));
    keys.fold(variable.unwrap_or(&Value::Null), |value, key| &value[key])
}

/// Far less code than `json!` leaves at each use.
pub fn object(fields: &[(&str, Value)]) -> Value {
    let mut object = Object::new();
    for (key, value) in fields {
        object.insert((*key).into(), value.clone());
    }
    object.into()
}

/// Empty if the value is no list.
pub fn items_of(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.is_empty(),
        Value::Bool(_) | Value::Number(_) => false,
    }
}

/// The first `count` code points, if there are more than that.
pub(super) fn start_of(text: &str, count: u64) -> Option<&str> {
    let count = usize::try_from(count).ok().filter(|&count| count < text.len())?;
    Some(&text[..text.char_indices().nth(count)?.0])
}
