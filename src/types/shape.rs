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

    /// Changes a schema's type. The keywords of the old one are set aside until it is chosen again.
    pub fn impose_on(self, schema: &mut Object, set_aside: &mut Vec<Object>) {
        if Self::of(schema) != self {
            let earlier = set_aside.iter().position(|earlier| Self::of(earlier) == self);
            let new = earlier.map_or_else(|| self.schema(), |at| set_aside.swap_remove(at));
            let mut old = std::mem::replace(schema, new);
            let neutral = NEUTRAL_KEYWORDS.into_iter();
            schema.extend(neutral.filter_map(|keyword| old.shift_remove_entry(keyword)));
            set_aside.retain(|earlier| Self::of(earlier) != Self::of(&old));
            set_aside.push(old);
        }
    }

    pub fn schema(self) -> Object {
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
            let set_aside = &mut Vec::new();
            from.impose_on(&mut schema, set_aside);
            to.impose_on(&mut schema, set_aside);
            assert_eq!((Shape::of(&schema), &schema["description"]), (to, &json!("kept")));
            assert_eq!(crate::types::check_schema(&schema), Ok(()));
        }
    }

    #[test]
    fn a_shape_that_is_chosen_again_gets_its_keywords_back() {
        let choice = object(json!({"type": "string", "enum": ["a", "b"], "description": "kept"}));
        let undone = object(json!({"type": "string", "enum": ["old"]}));
        let (mut schema, set_aside) = (choice.clone(), &mut vec![undone]);
        Shape::ALL.into_iter().for_each(|shape| shape.impose_on(&mut schema, set_aside));
        Shape::Choice.impose_on(&mut schema, set_aside);
        assert_eq!(schema, choice);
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
