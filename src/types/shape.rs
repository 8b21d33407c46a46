//! The types that a designer picks from, and the schemas that they stand for.

use serde_json::{Value, json};

use super::{choices, required};
use crate::model::Object;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    Text,
    Number,
    WholeNumber,
    YesNo,
    Choice,
    List,
    Record,
    /// Anything, or a mixture that only the schema itself can say.
    #[default]
    Other,
}

/// Keywords that mean the same whatever the type.
const NEUTRAL_KEYWORDS: [&str; 3] = ["title", "description", "default"];

impl Shape {
    pub const ALL: [Self; 8] = [
        Self::Text,
        Self::Number,
        Self::WholeNumber,
        Self::YesNo,
        Self::Choice,
        Self::List,
        Self::Record,
        Self::Other,
    ];

    pub fn of(schema: &Object) -> Self {
        if choices(schema).is_some() {
            return Self::Choice;
        }
        let declared = schema.get("type");
        Self::ALL
            .into_iter()
            .find(|shape| shape.schema().get("type") == declared)
            .unwrap_or_default()
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Text => "Text",
            Self::Number => "Number",
            Self::WholeNumber => "Whole number",
            Self::YesNo => "Yes/no",
            Self::Choice => "Choice",
            Self::List => "List",
            Self::Record => "Record",
            Self::Other => "Anything",
        }
    }

    /// Changes a schema's type, and drops the keywords that spoke of the old one.
    pub fn impose_on(self, schema: &mut Object) {
        if Self::of(schema) != self {
            let old = std::mem::replace(schema, self.schema());
            let is_kept =
                |(keyword, _): &(String, Value)| NEUTRAL_KEYWORDS.contains(&keyword.as_str());
            schema.extend(old.into_iter().filter(is_kept));
        }
    }

    fn schema(self) -> Object {
        let (name, detail) = match self {
            Self::Text => ("string", None),
            Self::Number => ("number", None),
            Self::WholeNumber => ("integer", None),
            Self::YesNo => ("boolean", None),
            Self::Choice => ("string", Some(("enum", json!(["first", "second"])))),
            Self::List => ("array", Some(("items", Self::Text.schema().into()))),
            Self::Record => ("object", None),
            Self::Other => return Object::new(),
        };
        let keywords = [("type", name.into())].into_iter().chain(detail);
        keywords.map(|(keyword, value)| (keyword.to_owned(), value)).collect()
    }
}

/// The plainest value that fits.
pub fn blank_value(schema: &Object) -> Option<Value> {
    let blanks = [json!(""), json!(0), json!(false), json!([]), json!({}), Value::Null];
    let given = choices(schema).and_then(|all| all.first()).or(schema.get("minimum"));
    let fits = |value: &Value| {
        super::Kinds::of(schema).overlaps(super::Kinds::of_value(value))
            && super::validate(schema, value).is_ok()
    };
    blanks.into_iter().chain(given.cloned()).find(fits)
}

/// A field of a record.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Member {
    pub name: String,
    pub schema: Object,
    pub is_required: bool,
}

impl Member {
    pub fn text(name: String) -> Self {
        Self { name, schema: Shape::Text.schema(), is_required: true }
    }

    pub fn all_of(record: &Object) -> Vec<Self> {
        let member = |(name, schema): (&str, &Object)| Self {
            name: name.to_owned(),
            schema: schema.clone(),
            is_required: required(record).any(|other| other == name),
        };
        super::properties(record).map(member).collect()
    }

    pub fn put_all(record: &mut Object, members: Vec<Self>) {
        let was_member = |name: &&str| super::properties(record).any(|(other, _)| other == *name);
        let undeclared = required(record).filter(|name| !was_member(name));
        let named = members.iter().filter(|member| member.is_required).map(|member| &*member.name);
        let names: Vec<Value> = named.chain(undeclared).map(Value::from).collect();
        let fields = members.into_iter().map(|member| (member.name, member.schema.into()));
        record.entry("type").or_insert("object".into());
        record.insert("properties".into(), Value::Object(fields.collect()));
        if names.is_empty() {
            record.shift_remove("required");
        } else {
            record.insert("required".into(), names.into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn object(value: Value) -> Object {
        value.as_object().unwrap().clone()
    }

    #[test]
    fn every_shape_can_be_imposed_on_every_other() {
        for (from, to) in Shape::ALL.into_iter().flat_map(|from| Shape::ALL.map(|to| (from, to))) {
            let mut schema = object(json!({"description": "kept"}));
            from.impose_on(&mut schema);
            to.impose_on(&mut schema);
            assert_eq!((Shape::of(&schema), &schema["description"]), (to, &json!("kept")));
            assert_eq!(crate::types::check_schema(&schema), Ok(()));
        }
    }

    #[test]
    fn renaming_a_member_keeps_it_required_and_spares_other_keywords() {
        let mut record = object(json!({
            "properties": {"a": {"pattern": "x"}}, "required": ["a", "z"], "additionalProperties": true
        }));
        let mut members = Member::all_of(&record);
        members[0].name = "b".into();
        Member::put_all(&mut record, members);
        let expected = json!({
            "properties": {"b": {"pattern": "x"}}, "required": ["b", "z"],
            "additionalProperties": true, "type": "object"
        });
        assert_eq!(record, object(expected));
    }
}
