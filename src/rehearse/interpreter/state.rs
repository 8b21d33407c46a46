//! The variables: how they start, and how writes are checked and merged.

use serde_json::{Number, Value};

use super::values::items_of;
use crate::{
    compile::{Checked, problem_with, say},
    model::{Merge, Name, Object, Variable},
    types,
};

/// What a valid write does to its variable.
pub enum Change {
    Set(Value),
    /// Only the new items, so that a write costs no more as the list grows.
    Append(Vec<Value>),
}

pub(super) type Changes = Vec<(Name, Change)>;

impl Change {
    /// Returns the variable's new value.
    pub fn apply<'a>(self, name: &str, state: &'a mut Object) -> &'a Value {
        match (self, state.entry(name).or_insert(Value::Null)) {
            (Self::Append(items), whole) => {
                match whole {
                    Value::Array(list) => list.extend(items),
                    _ => *whole = Value::Array(items),
                }
                whole
            }
            (Self::Set(value), whole) => {
                *whole = value;
                whole
            }
        }
    }
}

/// The first values, and what is wrong with the inputs.
pub(super) fn starting_state(checked: &Checked, inputs: &Object) -> (Changes, Vec<String>) {
    let accepted = checked.variables().iter().filter(|(_, variable)| variable.input);
    let unknown =
        |name: &&String| checked.variables().get(name.as_str()).is_none_or(|it| !it.input);
    let refusal = |name: &String| {
        let names: Vec<&str> = accepted.clone().map(|(name, _)| &**name).collect();
        let names = if names.is_empty() { "none".into() } else { names.join(", ") };
        say("start.unknown", &[("name", name), ("inputs", &names)])
    };
    let mut problems: Vec<String> = inputs.keys().filter(unknown).map(refusal).collect();
    let mut state = Changes::new();
    for (name, variable) in checked.variables().iter() {
        let given = inputs.get(&**name).filter(|_| variable.input).cloned();
        let problem = given.as_ref().and_then(|it| problem_with(it, &variable.schema, name));
        problems.extend(problem.map(|problem| say("start.wrong", &[("problem", &problem)])));
        let empty = match variable.merge {
            Merge::Replace => None,
            Merge::Append => Some(Value::Array(Vec::new())),
            Merge::Add => Some(0.into()),
        };
        match given.or_else(|| variable.default_value().cloned()).or(empty) {
            Some(value) => state.push((name.clone(), Change::Set(value))),
            None if variable.input => problems.push(say("start.missing", &[("name", name)])),
            None => {}
        }
    }
    (state, problems)
}

/// What writing `value` does to a variable that holds `before`, or what is wrong with that.
pub fn merged(
    name: &str,
    variable: &Variable,
    before: &Value,
    value: Value,
) -> Result<Change, String> {
    let check = |value: &Value| problem_with(value, &variable.schema, name).map_or(Ok(()), Err);
    let not_a = |kind| say("schema.type", &[("path", name), ("expected", kind)]);
    let after = match (variable.merge, value) {
        (Merge::Replace, value) => value,
        (Merge::Append, Value::Array(items)) => {
            let before = items_of(before);
            if !plainly_takes(&variable.schema, before.len(), &items) {
                check(&Value::Array([before, &items].concat()))?;
            }
            return Ok(Change::Append(items));
        }
        (Merge::Append, _) => return Err(not_a("array")),
        (Merge::Add, value @ Value::Number(_)) => {
            sum(before, &value).ok_or_else(|| format!("{name} is out of range"))?.into()
        }
        (Merge::Add, _) => return Err(not_a("number")),
    };
    check(&after).map(|()| Change::Set(after))
}

/// Whether a valid list of this length stays valid, as far as the new items alone can tell.
fn plainly_takes(schema: &Object, length: usize, items: &[Value]) -> bool {
    let total = (length + items.len()) as f64;
    let holds = |(keyword, given): (&String, &Value)| match keyword.as_str() {
        "enum" | "anyOf" => false,
        "type" => given == "array",
        "minItems" => given.as_f64().is_some_and(|least| total >= least),
        "maxItems" => given.as_f64().is_some_and(|most| total <= most),
        _ => true,
    };
    let each = types::items(schema);
    schema.iter().all(holds) && items.iter().all(|item| types::validate(each, item).is_ok())
}

/// The same for a tool step. A variable that appends takes items, or else one item.
pub fn written(
    name: &str,
    variable: &Variable,
    before: &Value,
    value: Value,
) -> Result<Change, String> {
    if variable.merge != Merge::Append {
        return merged(name, variable, before, value);
    }
    let as_one = |value| merged(name, variable, before, Value::Array(vec![value]));
    if !value.is_array() {
        return as_one(value);
    }
    merged(name, variable, before, value.clone())
        .or_else(|as_items| as_one(value).or(Err(as_items)))
}

/// The same for a branch that took the variable from `start` to `end`.
pub(super) fn joined(
    name: &str,
    variable: &Variable,
    before: &Value,
    start: &Value,
    end: &Value,
) -> Result<Change, String> {
    let added = match variable.merge {
        _ if variable.merge == Merge::Replace || types::same_value(start, before) => {
            return Ok(Change::Set(end.clone()));
        }
        Merge::Add => difference(end, start).into(),
        _ => Value::Array(items_of(end).get(items_of(start).len()..).unwrap_or_default().to_vec()),
    };
    merged(name, variable, before, added)
}

fn difference(a: &Value, b: &Value) -> Option<Number> {
    let whole = || a.as_i64()?.checked_sub(b.as_i64()?).map(Number::from);
    whole().or_else(|| Number::from_f64(a.as_f64()? - b.as_f64().unwrap_or(0.0)))
}

fn sum(a: &Value, b: &Value) -> Option<Number> {
    let whole = || a.as_i64()?.checked_add(b.as_i64()?).map(Number::from);
    whole().or_else(|| Number::from_f64(a.as_f64().unwrap_or(0.0) + b.as_f64()?))
}
