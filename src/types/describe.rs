//! Types and values in a designer's words.

use serde_json::Value;

use super::{
    Kinds,
    field::{alternatives, choices, items},
};
use crate::model::Object;

const NOUNS: [(Kinds, &str, &str); 7] = [
    (Kinds::TEXT, "text", "text"),
    (Kinds::NUMBER, "number", "numbers"),
    (Kinds::INTEGER, "whole number", "whole numbers"),
    (Kinds::BOOLEAN, "yes/no", "yes/no"),
    (Kinds::LIST, "list", "lists"),
    (Kinds::RECORD, "record", "records"),
    (Kinds::NULL, "nothing", "nothing"),
];

/// A type's name: "text", "choice", "list of whole numbers", "record or nothing".
pub fn describe(schema: &Object) -> String {
    noun(schema, false)
}

fn noun(schema: &Object, plural: bool) -> String {
    if choices(schema).is_some() {
        return if plural { "choices" } else { "choice" }.to_owned();
    }
    let kinds = Kinds::declared(schema);
    let mut nouns = Vec::new();
    if kinds == Kinds::ALL {
        nouns.extend(alternatives(schema).into_iter().flatten().map(|each| noun(each, plural)));
    } else {
        let mut named = Kinds::NONE;
        for (kind, one, many) in NOUNS {
            if kind.is_within(kinds) && !kind.overlaps(named) {
                named = named | kind;
                let word = if plural { many } else { one };
                nouns.push(match kind {
                    Kinds::LIST if !items(schema).is_empty() => {
                        format!("{word} of {}", noun(items(schema), true))
                    }
                    _ => word.to_owned(),
                });
            }
        }
    }
    if nouns.is_empty() { "anything".to_owned() } else { nouns.join(" or ") }
}

/// What sort of value this is, with its article.
pub(super) fn sort_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "nothing",
        Value::Bool(_) => "yes/no",
        Value::Number(_) if Kinds::of_value(value) == Kinds::FRACTION => "a number with decimals",
        Value::Number(_) => "a number",
        Value::String(_) => "text",
        Value::Array(_) => "a list",
        Value::Object(_) => "a record",
    }
}

/// A value as JSON, cut to fit in a sentence.
pub fn brief(value: &Value) -> String {
    const LONGEST: usize = 40;
    let json = value.to_string();
    match json.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}…", &json[..cut]),
        None => json,
    }
}
