//! Whether types go together, judged before there is any value.

use serde_json::Value;

use super::{
    Kinds, brief, describe,
    describe::sort_of,
    field::{alternatives, choices, items, member, properties, required},
    validate,
};
use crate::model::{Comparison, Condition, Object};

/// Whether values of `source` can fit `target`. Those that only may are validated in the run.
pub fn can_fit(source: &Object, target: &Object) -> bool {
    if let Some(choices) = choices(source) {
        return choices.iter().any(|choice| validate(target, choice).is_ok());
    }
    let shared = Kinds::of(source) & Kinds::of(target);
    // Two types that share only null go together no better than they would without it.
    let is_only_null = shared == Kinds::NULL && Kinds::of(source) != Kinds::NULL;
    if shared == Kinds::NONE || is_only_null {
        return false;
    }
    if let Some(mut all) = alternatives(source) {
        return all.any(|each| can_fit(each, target));
    }
    if let Some(mut all) = alternatives(target) {
        return all.any(|each| can_fit(source, each));
    }
    match shared {
        Kinds::LIST => can_fit(items(source), items(target)),
        Kinds::RECORD => {
            required(target).all(|name| member(source, name).is_some())
                && required(source).all(|name| member(target, name).is_some())
                && properties(source).all(|(name, field)| {
                    member(target, name).is_none_or(|wanted| can_fit(field, wanted))
                })
        }
        _ => true,
    }
}

/// Checks that a condition makes sense for what it tests, which `may_be_absent` if it is a field.
pub fn check_condition(
    condition: &Condition,
    schema: &Object,
    may_be_absent: bool,
) -> Result<(), String> {
    let absent = if may_be_absent { Kinds::NULL } else { Kinds::NONE };
    let kinds = Kinds::of(schema) | absent;
    let value = &condition.value;
    let is_like = |kinds: Kinds| match value {
        Value::Number(_) => kinds.overlaps(Kinds::NUMBER),
        _ => kinds.overlaps(Kinds::of_value(value)),
    };
    let (applies, value_fits) = match condition.is {
        Comparison::Equal | Comparison::NotEqual => (true, is_like(kinds)),
        Comparison::Less | Comparison::AtMost | Comparison::Greater | Comparison::AtLeast => {
            (kinds.overlaps(Kinds::NUMBER), value.is_number())
        }
        Comparison::Contains => (
            kinds.overlaps(Kinds::TEXT | Kinds::LIST),
            (kinds.overlaps(Kinds::TEXT) && value.is_string())
                || (kinds.overlaps(Kinds::LIST) && is_like(Kinds::of(items(schema)))),
        ),
        Comparison::Empty | Comparison::NotEmpty => {
            (!kinds.is_within(Kinds::NUMBER | Kinds::BOOLEAN), true)
        }
    };
    let problem = match value {
        _ if !applies => format!("to which “{}” does not apply", condition.is.symbol()),
        _ if value_fits => return Ok(()),
        Value::Null => "and the condition has no value to compare it with".to_owned(),
        _ => format!("but {} is {}", brief(value), sort_of(value)),
    };
    Err(format!("`{}` is of type {}, {problem}", condition.variable, describe(schema)))
}
