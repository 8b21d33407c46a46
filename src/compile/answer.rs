//! The shape of an agent's answer.

use std::sync::Arc;

use serde_json::Value;

use super::{compact, say};
use crate::model::{Merge, Name, Object, Table, Variable};

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// Plain text, and the variable that takes it.
    Text(Option<Name>),
    Json(Arc<Form>),
}

/// A JSON object with a field for each variable written.
#[derive(Debug, PartialEq)]
pub struct Form {
    pub writes: Vec<Name>,
    pub schema: Object,
    /// The paragraph of the system prompt that asks for it.
    pub instruction: String,
}

impl Answer {
    pub(super) fn new(writes: Vec<Name>, variables: &Table<Arc<Variable>>) -> Self {
        match writes.as_slice() {
            [] => Self::Text(None),
            [only] if is_plain_string(&variables[only]) => Self::Text(Some(only.clone())),
            _ => Self::Json(Arc::new(Form::new(writes, variables))),
        }
    }

    pub fn writes(&self) -> &[Name] {
        match self {
            Self::Text(variable) => variable.as_slice(),
            Self::Json(form) => &form.writes,
        }
    }
}

impl Form {
    fn new(writes: Vec<Name>, variables: &Table<Arc<Variable>>) -> Self {
        let (mut properties, mut required) = (Object::new(), Vec::<Value>::new());
        for name in &writes {
            properties.insert(name.to_string(), write_schema(&variables[name]));
            required.push((**name).into());
        }
        let mut schema = Object::new();
        schema.insert("type".into(), "object".into());
        schema.insert("properties".into(), properties.into());
        schema.insert("required".into(), Value::Array(required));
        let instruction = say("prompt.schema", &[("schema", &compact(&schema.clone().into()))]);
        Self { writes, schema, instruction }
    }
}

fn is_plain_string(variable: &Variable) -> bool {
    let constraints = ["enum", "anyOf", "minLength", "maxLength"];
    variable.schema.get("type").is_some_and(|name| name == "string")
        && !constraints.iter().any(|&keyword| variable.schema.contains_key(keyword))
}

/// What one write must fit. These bounds speak of the total where writes add up.
fn write_schema(variable: &Variable) -> Value {
    let of_the_total =
        ["enum", "minItems", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];
    let mut schema = variable.schema.clone();
    schema.retain(|keyword, _| {
        keyword != "default"
            && (variable.merge == Merge::Replace || !of_the_total.contains(&keyword.as_str()))
    });
    schema.into()
}
