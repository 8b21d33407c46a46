//! The variables: how they start, and how writes are checked and merged.

use serde_json::{Number, Value};

use crate::{
    compile::{Checked, problem_with, say},
    model::{Merge, Object, Variable},
    types::same_value,
};

/// The state, and what is wrong with the inputs.
pub(super) fn starting_state(checked: &Checked, inputs: &Object) -> (Object, Vec<String>) {
    let accepted = checked.variables().iter().filter(|(_, variable)| variable.input);
    let unknown =
        |name: &&String| checked.variables().get(name.as_str()).is_none_or(|it| !it.input);
    let refusal = |name: &String| {
        let names: Vec<&str> = accepted.clone().map(|(name, _)| &**name).collect();
        let names = if names.is_empty() { "none".into() } else { names.join(", ") };
        say("start.unknown", &[("name", name), ("inputs", &names)])
    };
    let mut problems: Vec<String> = inputs.keys().filter(unknown).map(refusal).collect();
    let mut state = Object::new();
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
            Some(value) => state.extend([(name.to_string(), value)]),
            None if variable.input => problems.push(say("start.missing", &[("name", name)])),
            None => {}
        }
    }
    (state, problems)
}

/// A variable's value after a write, or what is wrong with it.
pub fn merged(
    name: &str,
    variable: &Variable,
    state: &Object,
    value: &Value,
) -> Result<Value, String> {
    let check =
        |value: &Value, schema: &Object| problem_with(value, schema, name).map_or(Ok(()), Err);
    let check_type = |kind: &str| check(value, &Object::from_iter([("type".into(), kind.into())]));
    let before = super::look_up(state, name);
    let after = match variable.merge {
        Merge::Replace => value.clone(),
        Merge::Append => {
            check_type("array")?;
            [before, value].into_iter().filter_map(Value::as_array).flatten().cloned().collect()
        }
        Merge::Add => {
            check_type("number")?;
            sum(before, value).ok_or_else(|| format!("{name} is out of range"))?.into()
        }
    };
    check(&after, &variable.schema).map(|()| after)
}

/// A variable's value once `state` has what a branch made of it, starting from `before`.
pub(super) fn joined(
    name: &str,
    variable: &Variable,
    before: &Object,
    state: &Object,
    value: &Value,
) -> Result<Value, String> {
    let start = super::look_up(before, name);
    let added = match variable.merge {
        _ if variable.merge == Merge::Replace || same_value(start, &state[name]) => {
            return Ok(value.clone());
        }
        Merge::Add => difference(value, start).into(),
        _ => {
            let items = value.as_array().into_iter().flatten();
            items.skip(start.as_array().map_or(0, Vec::len)).cloned().collect()
        }
    };
    merged(name, variable, state, &added)
}

fn difference(a: &Value, b: &Value) -> Option<Number> {
    let whole = || a.as_i64()?.checked_sub(b.as_i64()?).map(Number::from);
    whole().or_else(|| Number::from_f64(a.as_f64()? - b.as_f64().unwrap_or(0.0)))
}

fn sum(a: &Value, b: &Value) -> Option<Number> {
    let whole = || a.as_i64()?.checked_add(b.as_i64()?).map(Number::from);
    whole().or_else(|| Number::from_f64(a.as_f64().unwrap_or(0.0) + b.as_f64()?))
}
