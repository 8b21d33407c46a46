//! The JSON types that a schema allows, as a set.

use std::ops::{BitAnd, BitOr};

use serde_json::Value;

use super::field::{alternatives, choices};
use crate::model::Object;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kinds(u8);

impl Kinds {
    pub const NONE: Self = Self(0);
    pub const NULL: Self = Self(1);
    pub const BOOLEAN: Self = Self(2);
    pub const INTEGER: Self = Self(4);
    pub const FRACTION: Self = Self(8);
    pub const NUMBER: Self = Self(4 | 8);
    pub const TEXT: Self = Self(16);
    pub const LIST: Self = Self(32);
    pub const RECORD: Self = Self(64);
    pub const ALL: Self = Self(127);

    /// What `type`, `enum` and `anyOf` leave possible.
    pub fn of(schema: &Object) -> Self {
        let mut kinds = Self::declared(schema);
        if let Some(choices) = choices(schema) {
            kinds = kinds & choices.iter().map(Self::of_value).fold(Self::NONE, Self::bitor);
        }
        if let Some(alternatives) = alternatives(schema) {
            kinds = kinds & alternatives.map(Self::of).fold(Self::NONE, Self::bitor);
        }
        kinds
    }

    /// What `type` alone allows. A name that is no type limits nothing: it is reported by itself.
    pub(super) fn declared(schema: &Object) -> Self {
        let named = |name: &Value| Self::named(name).unwrap_or(Self::ALL);
        match schema.get("type") {
            Some(Value::Array(names)) => names.iter().map(named).fold(Self::NONE, Self::bitor),
            Some(name) => named(name),
            None => Self::ALL,
        }
    }

    pub(super) fn named(name: &Value) -> Option<Self> {
        Some(match name.as_str()? {
            "null" => Self::NULL,
            "boolean" => Self::BOOLEAN,
            "integer" => Self::INTEGER,
            "number" => Self::NUMBER,
            "string" => Self::TEXT,
            "array" => Self::LIST,
            "object" => Self::RECORD,
            _ => return None,
        })
    }

    pub fn of_value(value: &Value) -> Self {
        match value {
            Value::Null => Self::NULL,
            Value::Bool(_) => Self::BOOLEAN,
            Value::Number(n) if n.as_f64().is_some_and(|n| n.fract() != 0.0) => Self::FRACTION,
            Value::Number(_) => Self::INTEGER,
            Value::String(_) => Self::TEXT,
            Value::Array(_) => Self::LIST,
            Value::Object(_) => Self::RECORD,
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }
}

impl BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Kinds {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// Whether a parameter takes only text (or null), so that a lone placeholder is passed to it as text.
pub fn takes_text(schema: &Object) -> bool {
    let kinds = Kinds::of(schema);
    kinds.overlaps(Kinds::TEXT) && kinds.is_within(Kinds::TEXT | Kinds::NULL)
}
