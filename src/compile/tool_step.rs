//! A tool step's call, with each argument marked as text or as a typed value.

use std::sync::Arc;

use serde_json::Value;

use crate::{
    model::{Name, Node, Object, Table, Variable, Workflow, template},
    types::{self, Kinds},
};

#[derive(Clone, Debug)]
pub struct ToolStep {
    pub tool: Name,
    pub arguments: Vec<(String, Argument)>,
    pub writes: Option<Name>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    /// A number, a boolean or null.
    Constant(Value),
    /// A template.
    Text(String),
    /// The value at this path, as it is: a lone placeholder where the parameter does not take text.
    Typed(String),
    List(Vec<Argument>),
    Object(Vec<(String, Argument)>),
}

impl ToolStep {
    pub(super) fn new(workflow: &Workflow, variables: &Table<Arc<Variable>>, node: &Node) -> Self {
        let tool = node.tool.clone().expect("a checked tool step names its tool");
        let arguments = fields(&node.arguments, &workflow.tools[&tool].parameters, variables);
        Self { tool, arguments, writes: node.writes.first().cloned() }
    }
}

impl Argument {
    fn new(value: &Value, schema: &Object, variables: &Table<Arc<Variable>>) -> Self {
        match value {
            Value::String(source) => match template::placeholders(source).next() {
                Some(only)
                    if only.span.len() == source.len()
                        && stays_typed(only.path, schema, variables) =>
                {
                    Self::Typed(only.path.into())
                }
                _ => Self::Text(source.clone()),
            },
            Value::Array(items) => {
                let item = |item| Self::new(item, types::items(schema), variables);
                Self::List(items.iter().map(item).collect())
            }
            Value::Object(object) => Self::Object(fields(object, schema, variables)),
            constant => Self::Constant(constant.clone()),
        }
    }
}

fn stays_typed(path: &str, parameter: &Object, variables: &Table<Arc<Variable>>) -> bool {
    // Absent text must reach a parameter that allows null as null, not as the word.
    let is_text_or_null = || {
        let (name, field) = template::split(path);
        let source = variables.get(name).and_then(|it| types::field_at(&it.schema, field));
        source.is_some_and(types::takes_text)
    };
    !types::takes_text(parameter)
        || (Kinds::of(parameter).overlaps(Kinds::NULL) && is_text_or_null())
}

fn fields(
    object: &Object,
    schema: &Object,
    variables: &Table<Arc<Variable>>,
) -> Vec<(String, Argument)> {
    let field = |(name, value): (&String, _)| {
        let schema = types::member(schema, name).unwrap_or(types::anything());
        (name.clone(), Argument::new(value, schema, variables))
    };
    object.iter().map(field).collect()
}
