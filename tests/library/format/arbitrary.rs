//! Workflows generated from the file's JSON Schema, so that a new field is covered unasked.

use loopwright::{
    format,
    model::{Kind, Workflow},
};
use proptest::{collection::vec, prelude::*, sample::select, strategy::Union};
use serde_json::{Value, json};

const FRAGMENTS: &[&str] = &[
    "a",
    "word",
    " ",
    "  ",
    "\n",
    "\n",
    "\t",
    "\r",
    ": ",
    ":",
    " #",
    "#",
    "- ",
    "-",
    "?",
    ",",
    "[",
    "]",
    "{x}",
    "}",
    "\"",
    "'",
    "\\",
    "&a",
    "*a",
    "!",
    "|",
    ">",
    "%",
    "@",
    "`",
    "<<",
    "=",
    "~",
    "---",
    "...",
    "yes",
    "No",
    "null",
    "true",
    "12",
    "0x1F",
    "1e3",
    "1_000",
    "12:30",
    ".inf",
    "2024-01-02",
    "é",
    "审查",
    "🙂",
    "\0",
    "\u{1b}",
    "\u{7f}",
    "\u{85}",
    "\u{a0}",
    "\u{2028}",
    "\u{feff}",
    "\u{ffff}",
];

pub fn text() -> impl Strategy<Value = String> {
    prop_oneof![
        40 => vec(select(FRAGMENTS), 0..5).prop_map(|fragments| fragments.concat()),
        3 => any::<char>().prop_map(String::from),
        1 => Just("long ".repeat(220)),
    ]
}

fn number() -> impl Strategy<Value = Value> {
    use proptest::num::f64::{NEGATIVE, NORMAL, POSITIVE};
    prop_oneof![
        (-3..40).prop_map(Value::from),
        (POSITIVE | NEGATIVE | NORMAL).prop_map(Value::from)
    ]
}

fn any_value() -> BoxedStrategy<Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<u64>().prop_map(Value::from),
        number(),
        text().prop_map(Value::from),
    ];
    leaf.prop_recursive(4, 12, 3, |inner| {
        prop_oneof![vec(inner.clone(), 0..3).prop_map(Value::from), map_of(inner)]
    })
    .boxed()
}

fn map_of(values: BoxedStrategy<Value>) -> BoxedStrategy<Value> {
    vec((text(), values), 0..3).prop_map(Value::from_iter).boxed()
}

fn instance(schema: &Value, root: &Value) -> BoxedStrategy<Value> {
    let list = |key: &str| schema[key].as_array();
    if let Some(address) = schema["$ref"].as_str() {
        return instance(root.pointer(&address[1..]).unwrap(), root);
    } else if let Some(only) = schema.get("const") {
        return Just(only.clone()).boxed();
    } else if let Some(choices) = list("enum") {
        return select(choices.clone()).boxed();
    } else if let Some(properties) = schema["properties"].as_object() {
        let fields = properties.iter().map(|(key, field)| {
            let required = list("required").is_some_and(|keys| keys.contains(&json!(key)));
            let key = key.clone();
            (instance(field, root), any::<bool>())
                .prop_map(move |(value, given)| (given || required).then(|| (key.clone(), value)))
        });
        let open = schema["additionalProperties"] == true;
        let extras = vec((text(), any_value()), if open { 0..3 } else { 0..1 });
        return (fields.collect::<Vec<_>>(), extras)
            .prop_map(|(fields, extras)| fields.into_iter().flatten().chain(extras).collect())
            .boxed();
    } else if let Some(choices) = list("anyOf").or(list("oneOf")).or(list("allOf")) {
        return Union::new(choices.iter().map(|choice| instance(choice, root))).boxed();
    }
    match schema["type"].as_str().or(schema["type"][0].as_str()) {
        Some("null") => Just(Value::Null).boxed(),
        Some("boolean") => any::<bool>().prop_map(Value::from).boxed(),
        Some("integer") => (-3..40).prop_map(Value::from).boxed(),
        Some("number") => number().boxed(),
        Some("string") => text().prop_map(Value::from).boxed(),
        Some("object") => map_of(instance(&schema["additionalProperties"], root)),
        Some(_) if list("items").is_some() => vec(number(), 2).prop_map(Value::from).boxed(),
        Some(_) => vec(instance(&schema["items"], root), 0..3).prop_map(Value::from).boxed(),
        None => any_value(),
    }
}

pub fn workflow() -> impl Strategy<Value = Workflow> {
    let schema: Value = serde_json::from_str(&format::json_schema()).unwrap();
    instance(&schema, &schema).prop_map(|mut file| {
        for node in file["nodes"].as_object_mut().unwrap().values_mut() {
            let kind: Kind = serde_json::from_value(node["kind"].clone()).unwrap();
            node.as_object_mut().unwrap().retain(|key, _| kind.has(key));
        }
        serde_json::from_value(file).unwrap()
    })
}

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}
