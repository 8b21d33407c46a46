//! Holding a value against a schema, with no coercion.

use std::fmt;

use serde_json::Value;

use super::{
    Kinds, brief, describe,
    describe::sort_of,
    field::{alternatives, choices, items, member, required},
};
use crate::model::Object;

/// Why a value does not fit. It never quotes the value, which may hold a secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// Where in the value, as in `rows[2].name`. Empty for the value itself.
    pub path: String,
    /// What is wrong there: "must be at least 1".
    pub problem: String,
    /// The keyword that a value broke, and what the schema has under it. Runs word this themselves.
    pub keyword: &'static str,
    pub expected: Box<Value>,
}

impl Mismatch {
    pub(crate) fn new(problem: impl Into<String>) -> Self {
        Self { path: String::new(), problem: problem.into(), keyword: "", expected: Box::default() }
    }

    fn against(self, schema: &Object, keyword: &'static str) -> Self {
        Self { keyword, expected: schema.get(keyword).cloned().unwrap_or_default().into(), ..self }
    }

    /// The same mismatch, seen from the record or list that holds its value at `step`.
    pub fn inside(self, step: &str) -> Self {
        let dot = if self.path.is_empty() || self.path.starts_with('[') { "" } else { "." };
        Self { path: format!("{step}{dot}{}", self.path), ..self }
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.path.as_str() {
            "" => write!(f, "the value {}", self.problem),
            path => write!(f, "`{path}` {}", self.problem),
        }
    }
}

impl std::error::Error for Mismatch {}

/// A keyword, its wording, and whether an amount keeps to it.
type Bound = (&'static str, &'static str, fn(f64, f64) -> bool);

const VALUE_BOUNDS: [Bound; 4] = [
    ("minimum", "at least", |amount, bound| amount >= bound),
    ("exclusiveMinimum", "more than", |amount, bound| amount > bound),
    ("maximum", "at most", |amount, bound| amount <= bound),
    ("exclusiveMaximum", "less than", |amount, bound| amount < bound),
];

/// Checks the enforced keywords, and gives the first mismatch.
pub fn validate(schema: &Object, value: &Value) -> Result<(), Mismatch> {
    let fits_an_alternative =
        || alternatives(schema).is_none_or(|mut all| all.any(|each| validate(each, value).is_ok()));
    if let Some(choices) = choices(schema)
        && !choices.iter().any(|choice| same_value(choice, value))
    {
        return Err(Mismatch::new(one_of(choices)).against(schema, "enum"));
    }
    if !Kinds::of(schema).overlaps(Kinds::of_value(value)) {
        let problem = format!("must be of type {}, but is {}", describe(schema), sort_of(value));
        let fits_type = Kinds::declared(schema).overlaps(Kinds::of_value(value));
        return Err(
            Mismatch::new(problem).against(schema, if fits_type { "anyOf" } else { "type" })
        );
    }
    if !fits_an_alternative() {
        return Err(
            Mismatch::new("fits none of the forms that its type allows").against(schema, "anyOf")
        );
    }
    match value {
        Value::Null | Value::Bool(_) => Ok(()),
        Value::Number(number) => within_bounds(schema, number.as_f64().unwrap_or_default()),
        Value::String(text) => {
            sized(schema, ["minLength", "maxLength"], text.chars().count(), "character")
        }
        Value::Array(list) => {
            sized(schema, ["minItems", "maxItems"], list.len(), "item")?;
            list.iter().enumerate().try_for_each(|(index, item)| {
                validate(items(schema), item).map_err(|wrong| wrong.inside(&format!("[{index}]")))
            })
        }
        Value::Object(record) => fields(schema, record),
    }
}

fn one_of(choices: &[Value]) -> String {
    const SHOWN: usize = 12;
    let shown: Vec<String> = choices.iter().take(SHOWN).map(brief).collect();
    match choices.len() {
        0 => "is not allowed".to_owned(),
        1..=SHOWN => format!("must be one of {}", shown.join(", ")),
        count => format!("must be one of {} and {} more", shown.join(", "), count - SHOWN),
    }
}

fn within_bounds(schema: &Object, number: f64) -> Result<(), Mismatch> {
    for (keyword, words, holds) in VALUE_BOUNDS {
        if let Some(bound) = schema.get(keyword)
            && bound.as_f64().is_some_and(|bound| !holds(number, bound))
        {
            return Err(Mismatch::new(format!("must be {words} {bound}")).against(schema, keyword));
        }
    }
    Ok(())
}

fn sized(
    schema: &Object,
    keywords: [&'static str; 2],
    size: usize,
    unit: &str,
) -> Result<(), Mismatch> {
    let [least, most] = keywords.map(|keyword| schema.get(keyword).and_then(Value::as_f64));
    let (keyword, words, bound) = match (least, most) {
        (Some(least), _) if (size as f64) < least => (keywords[0], "at least", least as u64),
        (_, Some(most)) if size as f64 > most => (keywords[1], "at most", most as u64),
        _ => return Ok(()),
    };
    let plural = if bound == 1 { "" } else { "s" };
    Err(Mismatch::new(format!("must have {words} {bound} {unit}{plural}")).against(schema, keyword))
}

fn fields(schema: &Object, record: &Object) -> Result<(), Mismatch> {
    if let Some(missing) = required(schema).find(|name| !record.contains_key(*name)) {
        return Err(Mismatch::new("is missing").against(schema, "required").inside(missing));
    }
    record.iter().try_for_each(|(name, value)| validate_field(schema, name, value))
}

/// Checks one field of a record, whatever the others hold.
pub fn validate_field(record: &Object, name: &str, value: &Value) -> Result<(), Mismatch> {
    let schema = member(record, name)
        .ok_or_else(|| Mismatch::new("is not allowed").against(record, "additionalProperties"));
    schema.and_then(|schema| validate(schema, value)).map_err(|wrong| wrong.inside(name))
}

/// Equality as JSON means it: `1` is `1.0`, and the order of fields does not matter.
pub fn same_value(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) if a.is_f64() || b.is_f64() => {
            a.as_f64() == b.as_f64()
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_value(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len()
                && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| same_value(a, b)))
        }
        _ => a == b,
    }
}
