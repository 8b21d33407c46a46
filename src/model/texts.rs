//! The texts inside JSON values, such as a tool step's arguments.

use serde_json::Value;

/// At any depth, in written order.
pub fn texts_in<'a>(values: impl DoubleEndedIterator<Item = &'a Value>) -> Vec<&'a str> {
    let (mut pending, mut texts) = (Vec::from_iter(values.rev()), Vec::new());
    while let Some(value) = pending.pop() {
        match value {
            Value::String(text) => texts.push(&**text),
            Value::Array(items) => pending.extend(items.iter().rev()),
            Value::Object(fields) => pending.extend(fields.values().rev()),
            _ => {}
        }
    }
    texts
}

/// Replaces each text, at any depth, by what `change` makes of it.
pub fn change_texts<'a>(
    values: impl Iterator<Item = &'a mut Value>,
    change: &mut dyn FnMut(&str) -> String,
) {
    let mut pending = Vec::from_iter(values);
    while let Some(value) = pending.pop() {
        match value {
            Value::String(text) => *text = change(text),
            Value::Array(items) => pending.extend(items),
            Value::Object(fields) => pending.extend(fields.values_mut()),
            _ => {}
        }
    }
}
