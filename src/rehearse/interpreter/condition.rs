//! The conditions of a rules router.

use std::cmp::Ordering;

use serde_json::{Value, json};

use super::values::{is_empty, look_up};
use crate::{
    compile::{compact, say, show},
    model::{Comparison, Condition, Object},
    types::same_value,
};

pub(super) fn in_words(condition: &Condition) -> String {
    let values = [("variable", &*condition.variable), ("value", &compact(&condition.value))];
    say(&format!("is.{}", show(&json!(condition.is))), &values)
}

pub fn holds(condition: &Condition, state: &Object) -> bool {
    let (found, wanted) = (look_up(state, &condition.variable), &condition.value);
    let order = || match (found, wanted) {
        (Value::String(found), Value::String(wanted)) => Some(found.cmp(wanted)),
        _ => found.as_f64()?.partial_cmp(&wanted.as_f64()?),
    };
    match condition.is {
        Comparison::Equal => same_value(found, wanted),
        Comparison::NotEqual => !same_value(found, wanted),
        Comparison::Less => order().is_some_and(Ordering::is_lt),
        Comparison::AtMost => order().is_some_and(Ordering::is_le),
        Comparison::Greater => order().is_some_and(Ordering::is_gt),
        Comparison::AtLeast => order().is_some_and(Ordering::is_ge),
        Comparison::Empty => is_empty(found),
        Comparison::NotEmpty => !is_empty(found),
        Comparison::Contains => match (found, wanted) {
            (Value::Array(items), _) => items.iter().any(|item| same_value(item, wanted)),
            (Value::String(text), Value::String(part)) => text.contains(part),
            (Value::Object(fields), Value::String(key)) => fields.contains_key(key),
            _ => false,
        },
    }
}
