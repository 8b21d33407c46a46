//! A piece of a run's state.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Object, setting::is_default};

pub const ROUTING_REASON: &str = "routing_reason";
pub const LAST_ERROR: &str = "last_error";

/// Strings that every workflow has. They start empty.
pub const BUILT_IN_VARIABLES: [&str; 2] = [ROUTING_REASON, LAST_ERROR];

/// A variable: a JSON Schema, with `input` and `merge` beside its keywords.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
pub struct Variable {
    #[serde_with(skip_apply)]
    #[serde(flatten)]
    pub schema: Object,
    /// Whether a run is given it at the start.
    pub input: bool,
    pub merge: Merge,
}

/// How a write combines with the value already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Merge {
    #[default]
    Replace,
    Append,
    Add,
}

impl Variable {
    pub fn text() -> Self {
        Self { schema: Object::from_iter([("type".into(), "string".into())]), ..Self::default() }
    }

    /// Keeps its own description. A default, `input` or `merge` in the schema is no part of a type.
    pub fn take_type(&mut self, schema: &Object) {
        let description = self.schema.shift_remove_entry("description");
        self.schema = schema.clone();
        self.schema.retain(|keyword, _| !["default", "input", "merge"].contains(&&**keyword));
        self.schema.extend(description);
    }

    pub fn default_value(&self) -> Option<&Value> {
        self.schema.get("default")
    }

    pub fn is_set_from_the_start(&self) -> bool {
        self.input || self.merge != Merge::Replace || self.default_value().is_some()
    }
}
