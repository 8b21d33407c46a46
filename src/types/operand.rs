//! Whether a condition makes sense for the type that it tests.

use serde_json::Value;

use super::{Kinds, brief, describe, describe::sort_of, items};
use crate::model::{Comparison, Condition, Object};

/// The type of what a condition tests, looked into once however many conditions test it.
#[derive(Clone, Copy)]
pub struct Operand<'a> {
    pub schema: &'a Object,
    /// With null, if it may be absent.
    pub kinds: Kinds,
    /// Whether it lies in an optional field, and so may read as null.
    pub may_be_absent: bool,
    item_kinds: Kinds,
}

impl<'a> Operand<'a> {
    pub fn new(schema: &'a Object, may_be_absent: bool) -> Self {
        let kinds = Kinds::of(schema) | if may_be_absent { Kinds::NULL } else { Kinds::NONE };
        Self { schema, kinds, may_be_absent, item_kinds: Kinds::of(items(schema)) }
    }

    /// Says what is wrong, if the condition compares unlike things.
    pub fn check(self, condition: &Condition) -> Result<(), String> {
        let Self { schema, kinds, item_kinds, .. } = self;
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
                    || (kinds.overlaps(Kinds::LIST) && is_like(item_kinds)),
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
}
