//! JSON Schema: what is enforced, and how it is put into words.

use loopwright::{
    model::Object,
    types::{Notation, check_schema, describe, field_at, typed_number, unenforced, validate},
};
use serde_json::{Value, json};

fn schema(json: Value) -> Object {
    serde_json::from_value(json).unwrap()
}

#[test]
fn each_enforced_keyword_accepts_and_refuses() {
    for (keywords, fits, does_not) in [
        (json!({"type": "number"}), json!(5), json!("5")),
        (json!({"type": "integer"}), json!(5.0), json!(5.5)),
        (json!({"type": "boolean"}), json!(false), json!(0)),
        (json!({"type": ["string", "null"]}), json!(null), json!(1)),
        (json!({"enum": [1, [2]]}), json!([2.0]), json!(true)),
        (json!({"anyOf": [{"minimum": 5}, {"maximum": 1}]}), json!(0), json!(3)),
        (json!({"minimum": 1}), json!(1), json!(0.9)),
        (json!({"maximum": 1}), json!("no number"), json!(2)),
        (json!({"exclusiveMinimum": 1}), json!(1.1), json!(1)),
        (json!({"exclusiveMaximum": 1}), json!(0), json!(1)),
        (json!({"minLength": 2}), json!("ab"), json!("😀")),
        (json!({"maxLength": 1}), json!("😀"), json!("ab")),
        (json!({"minItems": 1}), json!([0]), json!([])),
        (json!({"maxItems": 1}), json!([0]), json!([0, 0])),
        (json!({"items": false}), json!([]), json!([0])),
        (json!({"required": ["a"]}), json!({"a": null}), json!({})),
        (json!({"properties": {"a": {"type": "string"}}}), json!({"b": 1}), json!({"a": 1})),
        (json!({"additionalProperties": false}), json!({}), json!({"b": 1})),
        (json!({"additionalProperties": {"type": "number"}}), json!({"b": 1}), json!({"b": ""})),
    ] {
        let schema = schema(keywords);
        assert_eq!(check_schema(&schema), Ok(()));
        assert_eq!(validate(&schema, &fits), Ok(()), "{schema:?}");
        assert!(validate(&schema, &does_not).is_err(), "{schema:?}");
    }
}

#[test]
fn a_mismatch_gives_the_path_and_not_the_value() {
    let rows = json!({"items": {"properties": {"size": {"type": "integer"}}}});
    let schema = schema(json!({"properties": {"rows": rows}}));
    let wrong = validate(&schema, &json!({"rows": [{}, {"size": "private"}]})).unwrap_err();
    assert_eq!(wrong.to_string(), "`rows[1].size` must be of type whole number, but is text");
}

#[test]
fn other_keywords_are_listed_and_not_enforced() {
    let fields = json!({"pattern": {"format": "email", "description": "An address"}});
    let schema = schema(json!({"properties": fields, "const": 1, "items": {"format": "uri"}}));
    assert_eq!(unenforced(&schema), ["const", "format"]);
    assert_eq!(validate(&schema, &json!({"pattern": "none"})), Ok(()));
}

#[test]
fn a_malformed_schema_is_located() {
    for (keywords, path) in [
        (json!({"properties": {"a": {"items": {"type": "str"}}}}), "properties.a.items.type"),
        (json!({"properties": {"a": "string"}}), "properties"),
        (json!({"enum": []}), "enum"),
        (json!({"minItems": -1}), "minItems"),
        (json!({"minimum": 2, "maximum": 1}), "minimum"),
    ] {
        assert_eq!(check_schema(&schema(keywords)).unwrap_err().path, path);
    }
}

#[test]
fn types_have_plain_names() {
    for (keywords, name) in [
        (json!({}), "anything"),
        (json!({"type": "number"}), "number"),
        (json!({"type": "string", "enum": ["a"]}), "choice"),
        (json!({"type": "array", "items": {"type": "string"}}), "list of text"),
        (json!({"type": "array", "items": {"type": "integer"}}), "list of whole numbers"),
        (json!({"anyOf": [{"type": "object"}, {"type": "null"}]}), "record or nothing"),
    ] {
        assert_eq!(describe(&schema(keywords)), name);
    }
}

#[test]
fn fields_are_found_through_optional_records() {
    let owner = json!({"anyOf": [{"properties": {"name": {"type": "string"}}}, {"type": "null"}]});
    let ticket = schema(json!({"properties": {"owner": owner}}));
    assert_eq!(field_at(&ticket, ""), Some(&ticket));
    assert_eq!(field_at(&ticket, "owner.name").map(describe).as_deref(), Some("text"));
    assert_eq!(field_at(&ticket, "owner.age"), None);
}

#[test]
fn a_typed_number_may_have_either_decimal_mark_and_grouped_thousands() {
    use Notation::{DecimalComma, DecimalPoint, Whole};
    for (text, whole, with_point, with_comma) in [
        ("0,15", None, Some(0.15), Some(0.15)),
        ("0,150", None, Some(0.15), Some(0.15)),
        (" -2,5", None, Some(-2.5), Some(-2.5)),
        ("1,250", Some(1250.0), Some(1250.0), Some(1.25)),
        ("1.250", Some(1250.0), Some(1.25), Some(1.25)),
        ("1,250.5", None, Some(1250.5), Some(1250.5)),
        ("1.250,5", None, Some(1250.5), Some(1250.5)),
        ("1.000.000", Some(1e6), Some(1e6), Some(1e6)),
        ("128\u{202f}000", Some(128e3), Some(128e3), Some(128e3)),
        ("15.", Some(15.0), Some(15.0), Some(15.0)),
        ("1e3", Some(1e3), Some(1e3), Some(1e3)),
        ("1,2,3", None, None, None),
        ("NaN", None, None, None),
        ("1e15", None, None, None),
        ("", None, None, None),
    ] {
        let read = [Whole, DecimalPoint, DecimalComma].map(|notation| typed_number(text, notation));
        assert_eq!(read, [whole, with_point, with_comma], "{text}");
    }
}
