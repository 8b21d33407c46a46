//! The variables: how they start, and how writes are checked and merged.

use serde_json::{Number, Value};

use crate::{
    compile::{Checked, problem_with},
    model::{Merge, Object, Variable},
};

/// The state, and what is wrong with the inputs.
pub(super) fn starting_state(checked: &Checked, mut inputs: Object) -> (Object, Vec<String>) {
    let (mut state, mut problems) = (Object::new(), Vec::new());
    for (name, variable) in checked.variables().iter() {
        let given = variable.input.then(|| inputs.shift_remove(&**name)).flatten();
        let problem = given.as_ref().and_then(|it| problem_with(it, &variable.schema, name));
        problems.extend(problem.map(|problem| format!("An input is wrong: {problem}.")));
        let empty = match variable.merge {
            Merge::Replace => None,
            Merge::Append => Some(Value::Array(Vec::new())),
            Merge::Add => Some(0.into()),
        };
        match given.or_else(|| variable.default_value().cloned()).or(empty) {
            Some(value) => state.extend([(name.to_string(), value)]),
            None if variable.input => problems.push(format!("The input {name} is missing.")),
            None => {}
        }
    }
    problems.extend(inputs.keys().map(|name| format!("There is no input named {name}.")));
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

fn sum(a: &Value, b: &Value) -> Option<Number> {
    let whole = || a.as_i64()?.checked_add(b.as_i64()?).map(Number::from);
    whole().or_else(|| Number::from_f64(a.as_f64().unwrap_or(0.0) + b.as_f64()?))
}
