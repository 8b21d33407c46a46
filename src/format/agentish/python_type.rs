//! Types in Python's notation, as Agentish keeps them. They are parsed, never evaluated.

use serde_json::{Value, json};

use crate::{
    format::Notes,
    model::{Merge, Object, Variable},
    types::{self, Kinds},
};

const DEEPEST: usize = 16;

/// JSON Schema's types with their Python names.
const SIMPLE: [(&str, &str); 7] = [
    ("string", "str"),
    ("integer", "int"),
    ("number", "float"),
    ("boolean", "bool"),
    ("array", "list"),
    ("object", "dict"),
    ("null", "None"),
];

/// `owner` names what has the type, for the report.
pub fn schema(text: &str, owner: &str, notes: &mut Notes) -> Object {
    let mut is_understood = true;
    let schema = parse(text, 0, &mut is_understood);
    if !is_understood {
        notes.about(
            "Types not fully understood, which now allow any value",
            format!("`{owner}: {text}`"),
        );
    }
    schema.as_object().cloned().unwrap_or_default()
}

pub fn variable(text: &str, name: &str, notes: &mut Notes) -> Variable {
    let mut variable = Variable { schema: schema(text, name, notes), ..Variable::default() };
    let (head, arguments) = split(text);
    if head != "annotated" || arguments.len() < 2 {
        return variable;
    }
    let reducer: String = arguments[1..].join(",").split_whitespace().collect();
    let lambda = reducer.strip_prefix("lambda").and_then(|rest| rest.split_once(':'));
    let adds = match lambda {
        Some((parameters, body)) => body == parameters.replace(',', "+"),
        None => {
            matches!(reducer.trim_start_matches("operator."), "add" | "concat" | "add_messages")
        }
    };
    let kinds = Kinds::of(&variable.schema);
    let mut guess = |sentence| notes.about(sentence, format!("`{name}: {text}`"));
    if !adds && !reducer.contains('+') {
        guess("Reducers left out, so that each write replaces the value");
    } else if kinds.is_within(Kinds::NUMBER) {
        variable.merge = Merge::Add;
    } else {
        variable.merge = Merge::Append;
        if !kinds.is_within(Kinds::LIST) {
            guess("Now lists of what is written, as only lists and numbers add up");
            let items = ("items".to_owned(), variable.schema.into());
            variable.schema = Object::from_iter([("type".to_owned(), "array".into()), items]);
        }
    }
    if !adds && variable.merge != Merge::Replace {
        guess("Reducers taken to add each write to the value");
    }
    variable
}

fn parse(text: &str, depth: usize, is_understood: &mut bool) -> Value {
    let alternatives = split_outside_brackets(text, '|');
    let (head, arguments) =
        if alternatives.len() > 1 { ("union".into(), alternatives) } else { split(text) };
    let mut inner = |text: &str| parse(text, depth + 1, is_understood);
    let known = match (head.as_str(), &arguments[..]) {
        _ if depth > DEEPEST => None,
        ("any" | "", []) => Some(json!({})),
        ("annotated", [kind, ..]) => Some(inner(kind)),
        ("list" | "sequence", [item]) => Some(json!({ "type": "array", "items": inner(item) })),
        ("dict", [_, value]) => {
            Some(json!({ "type": "object", "additionalProperties": inner(value) }))
        }
        ("optional", [kind]) => Some(json!({ "anyOf": [inner(kind), { "type": "null" }] })),
        ("union", [_, ..]) => {
            Some(json!({ "anyOf": arguments.iter().map(|it| inner(it)).collect::<Value>() }))
        }
        ("literal", [_, ..]) => {
            let values =
                arguments.iter().map(|it| serde_json::from_str(&it.replace('\'', "\"")).ok());
            values.collect::<Option<Vec<Value>>>().map(|values| json!({ "enum": values }))
        }
        (name, []) => SIMPLE
            .iter()
            .find(|(json, python)| name == *json || name.eq_ignore_ascii_case(python))
            .map(|(json, _)| json!({ "type": json })),
        _ => None,
    };
    *is_understood &= known.is_some();
    known.unwrap_or(json!({}))
}

/// `typing.Dict[str, int]` as `dict` and its arguments.
fn split(text: &str) -> (String, Vec<&str>) {
    let text = text.trim();
    let (head, arguments) = match text.strip_suffix(']').and_then(|open| open.split_once('[')) {
        Some((head, inside)) => (head, split_outside_brackets(inside, ',')),
        None => (text, Vec::new()),
    };
    (head.trim().trim_start_matches("typing.").to_ascii_lowercase(), arguments)
}

fn split_outside_brackets(text: &str, separator: char) -> Vec<&str> {
    let mut depth = 0_isize;
    let is_separator = |c: char| {
        depth += isize::from("[({".contains(c)) - isize::from("])}".contains(c));
        c == separator && depth == 0
    };
    text.split(is_separator).map(str::trim).collect()
}

/// The nearest Python type. Bounds, choices and a record's fields have no place in it.
pub fn write(schema: &Object) -> String {
    let inner = |value: &Value| write(value.as_object().unwrap_or(types::anything()));
    let alternatives: Vec<Value> = match (schema.get("anyOf"), schema.get("type")) {
        (Some(Value::Array(all)), _) => all.clone(),
        (_, Some(Value::Array(names))) => {
            names.iter().map(|name| json!({ "type": name })).collect()
        }
        _ => Vec::new(),
    };
    let simple = SIMPLE.iter().find(|(json, _)| schema.get("type").is_some_and(|it| it == json));
    match (&alternatives[..], simple, schema.get("items"), schema.get("additionalProperties")) {
        ([kind, none] | [none, kind], ..) if none["type"] == "null" => {
            format!("Optional[{}]", inner(kind))
        }
        (_, Some(("array", _)), Some(item), _) => format!("List[{}]", inner(item)),
        (_, Some(("object", _)), _, Some(value @ Value::Object(_))) => {
            format!("Dict[str, {}]", inner(value))
        }
        (_, Some((_, python)), ..) => (*python).to_owned(),
        _ => "Any".to_owned(),
    }
}

pub fn write_variable(variable: &Variable) -> String {
    match variable.merge {
        Merge::Replace => write(&variable.schema),
        _ => format!("Annotated[{}, lambda x, y: x + y]", write(&variable.schema)),
    }
}
