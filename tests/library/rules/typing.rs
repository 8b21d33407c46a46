//! `type-mismatch`: each case, with the field that it is reported at or `None` if it is sound.

use loopwright::rules::fix_all;
use serde_json::json;

use super::{findings_of, read};

const STATE: &str = "state:
  word: {type: string}
  count: {type: integer}
  colour: {enum: [red, green]}
  words: {type: array, items: {type: string}, merge: append}
  total: {type: number, merge: add}
  tags: {type: array, items: {enum: [a, b]}, merge: append}
  maybe: {anyOf: [{type: array, items: {enum: [a]}}, {type: 'null'}]}
  ticket: {type: object, properties: {size: {type: number}}}";

fn assert_reported(yaml: &str, expected: Option<&str>) {
    let findings = findings_of("type-mismatch", &read(yaml));
    let keys: Vec<_> = findings.iter().flat_map(|finding| finding.places[0].key).collect();
    assert_eq!(keys, Vec::from_iter(expected), "{yaml}");
}

#[test]
fn declarations() {
    for (declaration, expected) in [
        ("state: {a: {type: number, default: 5}}", None),
        ("state: {a: {type: number, default: '5'}}", Some("default")),
        ("state: {a: {type: str}}", Some("type")),
        ("state: {a: {type: string, merge: append}}", Some("merge")),
        ("state: {a: {type: array, merge: add}}", Some("merge")),
        ("state: {last_error: {type: string}}", None),
        ("state: {last_error: {type: number}}", Some("type")),
        ("tools: {t: {parameters: {type: string}}}", Some("parameters")),
        ("tools: {t: {returns: {required: yes}}}", Some("returns")),
        (
            "tools: {t: {parameters: {properties: {a: {enum: [1]}}}, retry_with: [{a: 2}]}}",
            Some("retry_with"),
        ),
    ] {
        assert_reported(&format!("{declaration}\nnodes: {{}}"), expected);
    }
}

#[test]
fn conditions() {
    for (condition, is_sound) in [
        ("count, is: less, value: 2.5", true),
        ("count, is: equal, value: '2'", false),
        ("count, is: equal", false),
        ("count, is: empty", false),
        ("word, is: greater, value: 1", false),
        ("word, is: contains, value: a", true),
        ("words, is: contains, value: 1", false),
        ("colour, is: equal, value: pink", true),
        ("ticket.size, is: empty", true),
        ("ticket.size, is: at_least, value: big", false),
    ] {
        let nodes = "nodes: {r: {kind: router, decided_by: rules}, e: {kind: end}}";
        let edges = format!("edges: [{{from: r, to: e, when: [{{variable: {condition}}}]}}]");
        assert_reported(&format!("{STATE}\n{nodes}\n{edges}"), (!is_sound).then_some("when"));
    }
}

#[test]
fn a_value_that_converts_exactly_is_converted() {
    let cases = [
        ("count, is: greater, value: '1000'", json!(1000)),
        ("count, is: greater, value: '1,000'", json!("1,000")),
        ("count, is: equal, value: '007'", json!("007")),
        ("count, is: equal, value: '5.0'", json!(5)),
        ("count, is: equal, value: 'yes'", json!("yes")),
        ("total, is: less, value: '99999999999999999999999'", json!("99999999999999999999999")),
        ("ticket.size, is: less, value: '-2.50'", json!(-2.5)),
        ("urgent, is: equal, value: 'Yes'", json!(true)),
        ("urgent, is: equal, value: 'false'", json!(false)),
        ("urgent, is: equal, value: '1'", json!("1")),
        ("word, is: equal, value: '12'", json!("12")),
        ("word, is: equal, value: 02134", json!(2134)),
        ("word, is: greater, value: 12", json!(12)),
        ("words, is: contains, value: 3.10", json!(3.1)),
    ];
    let when = cases.each_ref().map(|(condition, _)| format!("{{variable: {condition}}}"));
    let workflow = read(&format!(
        "{STATE}
  urgent: {{type: boolean}}
nodes: {{r: {{kind: router, decided_by: rules}}, e: {{kind: end}}}}
edges: [{{from: r, to: e, when: [{}]}}]",
        when.join(", ")
    ));
    let findings = findings_of("type-mismatch", &workflow);
    let labels: Vec<_> = findings.iter().flat_map(|it| &it.fixes).map(|fix| &*fix.label).collect();
    assert_eq!(labels[0], "Compare with the number 1000");
    assert!(labels.contains(&"Compare with the text “3.1”"), "{labels:?}");
    let fixed = fix_all(&workflow);
    for (condition, (written, expected)) in fixed.edges[0].when.iter().zip(cases) {
        assert_eq!(condition.value, expected, "{written}");
    }
}

fn step(tool: &str, settings: &str) -> String {
    format!("{STATE}\ntools: {{t: {{{tool}}}}}\nnodes: {{s: {{kind: tool, tool: t, {settings}}}}}")
}

#[test]
fn arguments() {
    for (parameter, arguments, is_sound) in [
        ("type: number", "x: '{count}'", true),
        ("type: number", "x: '{word}'", false),
        ("type: number", "x: '{count} items'", false),
        ("type: number", "x: '5'", false),
        ("type: number", "", false),
        ("type: number", "x: 5, y: 1", false),
        ("type: string", "x: '{words}'", true),
        ("type: string", "x: 5", false),
        ("enum: [blue]", "x: '{colour}'", false),
        ("enum: [red]", "x: '{colour}'", true),
        ("type: array, items: {type: number}", "x: '{words}'", false),
        ("type: array, items: {type: number}", "x: [1, '{ticket.size}']", true),
        ("type: array, items: {type: number}", "x: [1, '{word}']", false),
        ("required: [a, b]", "x: {a: '{word}'}", false),
    ] {
        let schema = format!(
            "properties: {{x: {{{parameter}}}}}, required: [x], additionalProperties: false"
        );
        let yaml =
            step(&format!("parameters: {{{schema}}}"), &format!("arguments: {{{arguments}}}"));
        assert_reported(&yaml, (!is_sound).then_some("arguments"));
    }
}

#[test]
fn results() {
    for (tool, writes, is_sound) in [
        ("", "count", true),
        ("", "count, word", false),
        ("on_error: return_none", "", true),
        ("on_error: return_none", "word", false),
        ("returns: {type: string}", "count", false),
        ("returns: {type: string}", "words", true),
        ("returns: {type: array, items: {type: string}}", "words", true),
        ("returns: {type: number}", "words", false),
        ("returns: {type: integer}", "total", true),
        ("returns: {type: object, properties: {size: {type: string}}}", "ticket", false),
        ("returns: {enum: [red, null]}", "colour", true),
        ("returns: {enum: [red, blue]}", "colour", false),
        ("returns: {anyOf: [{enum: [a, b]}, {type: array, items: {enum: [a]}}]}", "tags", true),
        ("returns: {type: array, items: {enum: [a, c]}}", "tags", false),
        ("returns: {type: array, items: {enum: [a, b]}}", "maybe", false),
        ("returns: {anyOf: [{enum: [red, blue]}, {type: 'null'}]}", "colour", false),
    ] {
        assert_reported(
            &step(tool, &format!("writes: [{writes}]")),
            (!is_sound).then_some("writes"),
        );
    }
}

#[test]
fn a_variable_that_lacks_an_option_of_its_tool_can_take_the_tools_type() {
    let list_of = |options| format!("items: {{properties: {{status: {{enum: [{options}]}}}}}}");
    let workflow = read(&format!(
        "state: {{orders: {{description: Mine., {}}}}}\ntools: {{t: {{returns: {{{}}}}}}}
nodes: {{s: {{kind: tool, tool: t, writes: [orders]}}}}",
        list_of("shipped, missing"),
        list_of("shipped, lost"),
    ));
    let [finding] = &findings_of("type-mismatch", &workflow)[..] else { panic!() };
    assert!(finding.message.contains(r#"has no place for "lost""#), "{}", finding.message);
    let fixed = finding.fixes[0].edit.clone().applied_to(&workflow);
    assert_eq!(findings_of("type-mismatch", &fixed), []);
    assert_eq!(fixed.state["orders"].schema["description"], "Mine.");
}
