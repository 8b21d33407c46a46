//! How a run writes values, and what it says about one that does not fit.

use serde_json::Value;

use super::say;
use crate::{model::Object, types};

/// JSON with no spaces, and numbers with no exponent and no `.0`.
pub fn compact(value: &Value) -> String {
    match value {
        Value::Object(object) => {
            let field =
                |(key, item): (&String, _)| format!("{}:{}", Value::from(&**key), compact(item));
            format!("{{{}}}", object.iter().map(field).collect::<Vec<_>>().join(","))
        }
        Value::Array(items) => {
            format!("[{}]", items.iter().map(compact).collect::<Vec<_>>().join(","))
        }
        // Adding zero turns -0 into 0.
        Value::Number(number) if number.is_f64() => {
            (number.as_f64().unwrap_or_default() + 0.0).to_string()
        }
        other => other.to_string(),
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
