//! Which keywords are enforced, and what each must look like.

use serde_json::Value;

use super::{Kinds, Mismatch, field::nested};
use crate::{model::Object, order::Order};

/// Keywords that limit nothing, so that nobody expects them to be enforced.
const ANNOTATIONS: [&str; 6] =
    ["title", "description", "default", "examples", "$comment", "$schema"];

const ENFORCED: &str = "type enum anyOf properties required items additionalProperties minimum \
    maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems";

/// Pairs of bounds, of which the first may not pass the second.
const RANGES: [(&str, &str); 3] =
    [("minimum", "maximum"), ("minLength", "maxLength"), ("minItems", "maxItems")];

/// Whether an enforced keyword's value is well formed, and what it must be. `None` for the rest.
fn form(keyword: &str, value: &Value) -> Option<(bool, &'static str)> {
    let is_schema = |value: &Value| value.is_object() || value.is_boolean();
    let is_type = |name: &Value| Kinds::named(name).is_some();
    let is_list_of = |is_item: &dyn Fn(&Value) -> bool| {
        value.as_array().is_some_and(|list| !list.is_empty() && list.iter().all(is_item))
    };
    Some(match keyword {
        "type" => (
            is_type(value) || is_list_of(&is_type),
            "string, number, integer, boolean, array, object or null",
        ),
        "enum" => (is_list_of(&|_| true), "a list of one or more values"),
        "anyOf" => (is_list_of(&is_schema), "a list of one or more types"),
        "properties" => (
            value.as_object().is_some_and(|fields| fields.values().all(is_schema)),
            "names, each with a type such as {type: string}",
        ),
        "required" => (
            value.as_array().is_some_and(|names| names.iter().all(Value::is_string)),
            "a list of field names",
        ),
        "items" | "additionalProperties" => (is_schema(value), "a type such as {type: string}"),
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" => {
            (value.is_number(), "a number")
        }
        "minLength" | "maxLength" | "minItems" | "maxItems" => (
            Kinds::of_value(value) == Kinds::INTEGER && value.as_f64() >= Some(0.0),
            "a whole number, 0 or more",
        ),
        _ => return None,
    })
}

/// The schemas that one keyword holds, each with its field's name if it has one.
fn children<'a>(keyword: &str, value: &'a Value) -> Vec<(Option<&'a str>, &'a Object)> {
    match (keyword, value) {
        ("properties", Value::Object(fields)) => {
            fields.iter().map(|(name, schema)| (Some(name.as_str()), nested(schema))).collect()
        }
        ("anyOf", Value::Array(all)) => all.iter().map(|schema| (None, nested(schema))).collect(),
        ("items" | "additionalProperties", Value::Object(schema)) => vec![(None, schema)],
        _ => Vec::new(),
    }
}

/// Checks that the enforced keywords are well formed, at every depth.
pub fn check_schema(schema: &Object) -> Result<(), Mismatch> {
    for (keyword, value) in schema {
        if let Some((false, expected)) = form(keyword, value) {
            return Err(Mismatch::new(format!("must be {expected}")).inside(keyword));
        }
        if let Some((_, upper)) = RANGES.iter().find(|(lower, _)| lower == keyword)
            && schema.get(*upper).and_then(Value::as_f64).is_some_and(|n| Some(n) < value.as_f64())
        {
            return Err(Mismatch::new(format!("must not be above `{upper}`")).inside(keyword));
        }
        // A nested `false` stands for an empty `enum`, which is no mistake there.
        let is_written = |child: &Object| !std::ptr::eq(child, nested(&Value::Bool(false)));
        for (name, child) in children(keyword, value).into_iter().filter(|(_, c)| is_written(c)) {
            check_schema(child).map_err(|wrong| {
                name.into_iter().chain([keyword.as_str()]).fold(wrong, Mismatch::inside)
            })?;
        }
    }
    Ok(())
}

/// The keywords, at any depth, that a model is shown but that no value is held against. Sorted.
pub fn unenforced(schema: &Object) -> Vec<&str> {
    let mut found = Vec::new();
    let mut pending = vec![schema];
    while let Some(schema) = pending.pop() {
        for (keyword, value) in schema {
            if form(keyword, value).is_none() && !ANNOTATIONS.contains(&keyword.as_str()) {
                found.push(keyword.as_str());
            }
            pending.extend(children(keyword, value).into_iter().map(|(_, child)| child));
        }
    }
    found.order();
    found.dedup();
    found
}

/// A keyword that nobody meant to write.
pub enum Stray<'a> {
    Misspelt { written: &'a str, meant: &'static str },
    Empty(&'a str),
}

/// The first, at any depth.
pub fn stray_keyword(schema: &Object) -> Option<Stray<'_>> {
    schema.iter().find_map(|(written, value)| {
        if form(written, value).is_some() {
            return children(written, value).into_iter().find_map(|(_, it)| stray_keyword(it));
        }
        if value.is_null() {
            let may_be_null = ANNOTATIONS.contains(&&**written)
                || ["const", "example", "format"].contains(&&**written)
                || written.starts_with("x-");
            return (!may_be_null).then_some(Stray::Empty(written));
        }
        // What a bare `min` or `max` lacks.
        let bound = match schema.get("type").and_then(Value::as_str) {
            Some("string") => "Length",
            Some("array") => "Items",
            _ => "imum",
        };
        let is_meant = |meant: &&str| {
            (meant.strip_prefix(written) == Some(bound) || is_slip_for(written, meant))
                && form(meant, value).is_some_and(|(fits, _)| fits)
        };
        Some(Stray::Misspelt { written, meant: ENFORCED.split(' ').find(is_meant)? })
    })
}

fn is_slip_for(written: &str, meant: &str) -> bool {
    let letters = |word: &str| word.replace(['_', '-'], "").to_ascii_lowercase();
    written.get(..1).is_some_and(|first| first.eq_ignore_ascii_case(&meant[..1]))
        && written.len().abs_diff(meant.len()) < 3
        && strsim::osa_distance(&letters(written), &letters(meant)) < 2
}
