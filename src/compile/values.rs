//! How a run writes values, and what it says about one that does not fit.

use serde_json::Value;

use super::say;
use crate::{model::Object, types};

/// JSON with no spaces, and numbers with no exponent and no `.0`.
pub fn compact(value: &Value) -> String {
    let mut json = String::new();
    write_compact(value, &mut json);
    json
}

pub fn write_compact(value: &Value, json: &mut String) {
    match value {
        Value::Object(object) => {
            json.push('{');
            for (index, (key, item)) in object.iter().enumerate() {
                *json += if index == 0 { "" } else { "," };
                write_quoted(key, json);
                json.push(':');
                write_compact(item, json);
            }
            json.push('}');
        }
        Value::Array(items) => {
            json.push('[');
            for (index, item) in items.iter().enumerate() {
                *json += if index == 0 { "" } else { "," };
                write_compact(item, json);
            }
            json.push(']');
        }
        Value::String(text) => write_quoted(text, json),
        // Adding zero turns -0 into 0.
        Value::Number(number) if number.is_f64() => {
            *json += &(number.as_f64().unwrap_or_default() + 0.0).to_string();
        }
        other => *json += &other.to_string(),
    }
}

/// Text as a JSON string.
pub fn write_quoted(text: &str, json: &mut String) {
    if text.bytes().any(|byte| matches!(byte, b'"' | b'\\' | ..b' ')) {
        *json += &Value::from(text).to_string();
    } else {
        json.extend(["\"", text, "\""]);
    }
}

/// Text as it is, and anything else as compact JSON.
pub fn show(value: &Value) -> String {
    value.as_str().map_or_else(|| compact(value), String::from)
}

/// The first way in which a value breaks a schema. `name` is what to call the value, and may be empty.
pub fn problem_with(value: &Value, schema: &Object, name: &str) -> Option<String> {
    let mismatch = types::validate(schema, value).err()?.inside(name);
    let path =
        match mismatch.path.strip_prefix('.').filter(|_| name.is_empty()).unwrap_or(&mismatch.path)
        {
            "" => say("schema.whole", &[]),
            path => path.to_owned(),
        };
    let key = format!("schema.{}", mismatch.keyword);
    Some(say(&key, &[("path", &path), ("expected", &show(&mismatch.expected))]))
}
