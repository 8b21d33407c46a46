//! An OpenAPI schema as JSON Schema that stands alone, with its references written out.

use serde_json::{Value, json};

use crate::{model::Object, types};

/// In schemas within schemas. Each takes two of a file's 64 levels.
const DEEPEST: usize = 12;

/// What a reference points at, or the value itself. `Null` if it leads nowhere or in a circle.
pub fn follow<'a>(document: &'a Value, value: &'a Value) -> &'a Value {
    let target = |value: &&'a Value| {
        let pointer = value["$ref"].as_str()?.strip_prefix('#');
        Some(pointer.and_then(|pointer| document.pointer(pointer)).unwrap_or(&Value::Null))
    };
    let mut chain = std::iter::successors(Some(value), target).take(DEEPEST);
    chain.find(|value| !value["$ref"].is_string()).unwrap_or(&Value::Null)
}

pub struct Inliner<'a> {
    document: &'a Value,
    /// Roughly in bytes. References can multiply a small file past any size.
    room: usize,
    /// The schemas being written out, to notice one that holds itself.
    open: Vec<&'a Value>,
    /// The flag of a field that this side of a call does not carry: `readOnly` or `writeOnly`.
    absent: &'static str,
    /// Whether some part now allows any value.
    pub is_cut: bool,
}

impl<'a> Inliner<'a> {
    pub fn new(document: &'a Value, room: usize, absent: &'static str) -> Self {
        Self { document, room, absent, open: Vec::new(), is_cut: false }
    }

    pub fn schema(&mut self, given: &'a Value) -> Object {
        let source = follow(self.document, given);
        let is_open = self.open.iter().any(|open| std::ptr::eq(*open, source));
        let is_possible = !is_open && self.open.len() < DEEPEST && self.spend(8);
        let Some(keywords) = source.as_object().filter(|_| is_possible) else {
            self.is_cut |= given.is_object();
            return Object::new();
        };
        self.open.push(source);
        let mut schema = Object::new();
        for (keyword, value) in keywords {
            if !self.spend(keyword.len() + 1) {
                break;
            }
            if let Some(value) = self.keyword(keyword, value) {
                schema.insert(keyword.clone(), value);
            }
        }
        self.open.pop();
        self.excusing_absent_fields(modernise(schema))
    }

    fn excusing_absent_fields(&self, mut schema: Object) -> Object {
        let is_absent = |field: &Object| field.get(self.absent) == Some(&true.into());
        let absent = types::properties(&schema).filter(|(_, field)| is_absent(field));
        let absent: foldhash::HashSet<String> = absent.map(|(name, _)| name.into()).collect();
        if let Some(Value::Array(names)) = schema.get_mut("required") {
            names.retain(|name| !absent.contains(name.as_str().unwrap_or_default()));
        }
        schema
    }

    fn keyword(&mut self, keyword: &str, value: &'a Value) -> Option<Value> {
        Some(match (keyword, value) {
            ("example" | "xml" | "discriminator" | "externalDocs", _) => return None,
            _ if keyword.starts_with("x-") => return None,
            ("items" | "additionalProperties" | "not", Value::Object(_)) => {
                self.schema(value).into()
            }
            ("allOf" | "anyOf" | "oneOf", Value::Array(all)) if self.spend(all.len()) => {
                all.iter().map(|one| self.schema(one)).collect()
            }
            ("properties", Value::Object(fields))
                if fields.keys().all(|it| self.spend(it.len() + 1)) =>
            {
                fields.iter().map(|(name, field)| (name.clone(), self.schema(field))).collect()
            }
            _ => self.copy(value)?,
        })
    }

    pub fn copy(&mut self, value: &Value) -> Option<Value> {
        self.afford(value, DEEPEST).then(|| value.clone())
    }

    fn afford(&mut self, value: &Value, depth: usize) -> bool {
        self.is_cut |= depth == 0;
        depth > 0
            && self.spend(1 + value.as_str().map_or(0, str::len))
            && value.as_array().into_iter().flatten().all(|item| self.afford(item, depth - 1))
            && (value.as_object().into_iter().flatten())
                .all(|(key, field)| self.spend(key.len()) && self.afford(field, depth - 1))
    }

    fn spend(&mut self, bytes: usize) -> bool {
        let left = self.room.checked_sub(bytes);
        self.room = left.unwrap_or(0);
        self.is_cut |= left.is_none();
        left.is_some()
    }
}

/// Folds `allOf` into its schema, and respells what OpenAPI 3.0 spells its own way.
fn modernise(mut schema: Object) -> Object {
    let parts = schema.shift_remove("allOf").unwrap_or_default();
    for (keyword, value) in
        parts.as_array().into_iter().flatten().filter_map(Value::as_object).flatten()
    {
        match (keyword.as_str(), schema.entry(keyword).or_insert(value.clone()), value) {
            ("properties", Value::Object(fields), Value::Object(more)) => {
                fields.extend(more.clone())
            }
            ("required", Value::Array(names), Value::Array(more)) if names != more => {
                names.extend(more.clone())
            }
            _ => {}
        }
    }
    for (flag, bound) in [("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")] {
        if schema.get(flag).is_some_and(Value::is_boolean)
            && schema.shift_remove(flag) == Some(true.into())
            && let Some(limit) = schema.shift_remove(bound)
        {
            schema.insert(flag.into(), limit);
        }
    }
    if schema.shift_remove("nullable") == Some(true.into()) {
        if let Some(kind) = schema.get_mut("type").filter(|kind| kind.is_string()) {
            *kind = json!([kind, "null"]);
        }
        if let Some(Value::Array(choices)) = schema.get_mut("enum")
            && !choices.contains(&Value::Null)
        {
            choices.push(Value::Null);
        }
    }
    schema
}
