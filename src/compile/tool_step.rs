//! A tool step's call, with each argument marked as text or as a typed value.

use serde_json::Value;

use super::{Part, Text};
use crate::model::{Name, Node, Object, Workflow};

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
    Text(Text),
    /// The value at this path, as it is: a lone placeholder where the parameter does not take text.
    Typed(String),
    List(Vec<Argument>),
    Object(Vec<(String, Argument)>),
}

impl ToolStep {
    pub(super) fn new(workflow: &Workflow, node: &Node) -> Self {
        let tool = node.tool.clone().expect("a checked tool step names its tool");
        let arguments = fields(&node.arguments, workflow.tools[&tool].parameters.get("properties"));
        Self { tool, arguments, writes: node.writes.first().cloned() }
    }
}

impl Argument {
    fn new(value: &Value, schema: Option<&Value>) -> Self {
        let keyword = |name| schema?.get(name);
        match value {
            Value::String(source) => {
                let text = Text::new(source);
                let takes_text = keyword("type").is_some_and(|name| name == "string");
                match text.0.as_slice() {
                    [Part::Value(path)] if !takes_text => Self::Typed(path.clone()),
                    _ => Self::Text(text),
                }
            }
            Value::Array(items) => {
                Self::List(items.iter().map(|item| Self::new(item, keyword("items"))).collect())
            }
            Value::Object(object) => Self::Object(fields(object, keyword("properties"))),
            constant => Self::Constant(constant.clone()),
        }
    }
}

fn fields(object: &Object, properties: Option<&Value>) -> Vec<(String, Argument)> {
    let field = |(name, value): (&String, _)| {
        (name.clone(), Argument::new(value, properties.and_then(|all| all.get(name))))
    };
    object.iter().map(field).collect()
}
