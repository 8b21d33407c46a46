//! The parts of a schema: its fields, items and alternatives.

use std::sync::LazyLock;

use serde_json::Value;

use super::Kinds;
use crate::model::{Object, Variable};

/// The schema that every value fits.
pub fn anything() -> &'static Object {
    static EMPTY: LazyLock<Object> = LazyLock::new(Object::new);
    &EMPTY
}

/// The schema of plain text, which the built-in variables have.
pub fn text() -> &'static Object {
    static TEXT: LazyLock<Object> = LazyLock::new(|| Variable::text().schema);
    &TEXT
}

/// A schema nested in another, where `true` allows everything and `false` nothing.
pub(super) fn nested(schema: &Value) -> &Object {
    static NOTHING: LazyLock<Object> =
        LazyLock::new(|| Object::from_iter([("enum".into(), Value::Array(Vec::new()))]));
    match schema {
        Value::Object(schema) => schema,
        Value::Bool(false) => &NOTHING,
        _ => anything(),
    }
}

/// The values of `enum`.
pub fn choices(schema: &Object) -> Option<&Vec<Value>> {
    schema.get("enum")?.as_array()
}

pub(super) fn alternatives(schema: &Object) -> Option<impl Iterator<Item = &Object>> {
    Some(schema.get("anyOf")?.as_array()?.iter().map(nested))
}

/// The schema of a list's items.
pub fn items(schema: &Object) -> &Object {
    schema.get("items").map_or(anything(), nested)
}

/// A record's declared fields, in written order.
pub fn properties(schema: &Object) -> impl Iterator<Item = (&str, &Object)> {
    let fields = schema.get("properties").and_then(Value::as_object).into_iter().flatten();
    fields.map(|(name, schema)| (name.as_str(), nested(schema)))
}

pub fn required(schema: &Object) -> impl Iterator<Item = &str> {
    schema.get("required").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
}

/// The schema that a record's field must fit, or `None` if the record may not have that field.
pub fn member<'a>(schema: &'a Object, name: &str) -> Option<&'a Object> {
    match declared(schema, name).or_else(|| schema.get("additionalProperties")) {
        Some(Value::Bool(false)) => None,
        found => Some(found.map_or(anything(), nested)),
    }
}

fn declared<'a>(schema: &'a Object, name: &str) -> Option<&'a Value> {
    schema.get("properties")?.get(name)
}

/// The schema at a dotted path below this one, such as `customer.name`. The empty path is itself.
///
/// A record that lists its fields has no others, unless `additionalProperties` says so.
pub fn field_at<'a>(schema: &'a Object, path: &str) -> Option<&'a Object> {
    path.split_terminator('.').try_fold(schema, field)
}

fn field<'a>(schema: &'a Object, name: &str) -> Option<&'a Object> {
    if !Kinds::of(schema).overlaps(Kinds::RECORD) {
        return None;
    }
    if declared(schema, name).is_some() || schema.contains_key("additionalProperties") {
        return member(schema, name);
    }
    if let Some(alternatives) = alternatives(schema) {
        let mut found = alternatives.filter_map(|alternative| field(alternative, name));
        let first = found.next()?;
        return Some(if found.all(|other| other == first) { first } else { anything() });
    }
    let is_open = properties(schema).next().is_none() || required(schema).any(|key| key == name);
    is_open.then(anything)
}

/// Whether every value of the schema has something at the path. An absent field reads as null.
pub fn is_always_present(schema: &Object, path: &str) -> bool {
    let step = |schema, name| {
        let is_there =
            Kinds::of(schema) == Kinds::RECORD && required(schema).any(|key| key == name);
        field(schema, name).filter(|_| is_there)
    };
    path.split_terminator('.').try_fold(schema, step).is_some()
}

/// A record of fields, each a name, a schema and whether it is required. With none, anything.
pub fn record(fields: impl IntoIterator<Item = (String, Value, bool)>) -> Object {
    let (mut properties, mut required) = (Object::new(), Vec::new());
    for (name, schema, is_required) in fields {
        required.extend(is_required.then(|| name.clone()));
        properties.insert(name, schema);
    }
    let keywords = [
        (!properties.is_empty()).then(|| ("type", "object".into())),
        (!properties.is_empty()).then(|| ("properties", properties.into())),
        (!required.is_empty()).then(|| ("required", required.into())),
    ];
    keywords.into_iter().flatten().map(|(keyword, value)| (keyword.to_owned(), value)).collect()
}
