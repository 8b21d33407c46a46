use loopwright::format;
use serde_json::json;

use super::{file, read, refusal};

#[test]
fn a_refusal_gives_line_column_and_cause() {
    let cases = [
        (
            "nodes:\n  a:\n    kind: agent\n    max_tool_iteration: 5",
            "line 5, column 5: in `nodes.a`, unknown key `max_tool_iteration`; \
             the nearest known key is `max_tool_iterations`",
        ),
        (
            "nodes:\nedgs: []",
            "line 3, column 1: unknown key `edgs`; the nearest known key is `edges`",
        ),
        (
            "nodes:\nstate: { é: { merg: append } }",
            "line 3, column 15: in `state.é`, unknown key `merg`; the nearest known key is `merge`",
        ),
        ("nodes:\nnodes:", "line 3, column 1: the key `nodes` is given twice"),
        (
            "state: { x: { items: { a: 1, a: 2 } } }",
            "line 2, column 30: the key `a` is given twice",
        ),
        (
            "nodes:\n  r: { kind: router, tools: [x] }",
            "line 3, column 22: in `nodes.r`, a node of kind `router` has no setting `tools`",
        ),
        (
            "nodes: { a: { kind: agent, max_tool_calls: 1.5 } }",
            "line 2, column 44: in `nodes.a.max_tool_calls`, expected a whole number of at most \
             15 digits, but found `1.5`",
        ),
        (
            "nodes:\nedges: [{ from: a, to: b, failure: yes }]",
            "line 3, column 36: in `edges[0].failure`, expected `true` or `false` without quotes, \
             but found the text `yes`",
        ),
        (
            "nodes: { a: { kind: end, status: done } }",
            "line 2, column 34: in `nodes.a.status`, `done` is not one of `answered`, \
             `incomplete`, `failed`",
        ),
        (
            "nodes:\n  a:\n    kind: agent\n    prompt: {topic}",
            "line 5, column 5: in `nodes.a.prompt`, expected text; if it starts with `{`, quote it",
        ),
        (
            "nodes: { a: { title: A } }",
            "line 2, column 10: in `nodes.a`, the key `kind` is missing",
        ),
        ("nodes: [a]", "line 2, column 1: in `nodes`, expected keys with values, but found a list"),
        (
            "layout: { a: [1, 2, 3] }",
            "line 2, column 11: in `layout.a`, expected a list of 2 values",
        ),
        (
            "state: { x: { default: .inf } }",
            "line 2, column 24: in `state.x.default`, a number must be finite; put text in quotes",
        ),
        ("name: !env X", "line 2, column 12: the tag `!env` is not supported"),
        ("name: &a [*a]", "line 2, column 11: an alias cannot stand inside what it refers to"),
        ("nodes:\n---\nname: x", "line 4, column 1: a file holds one YAML document, not two"),
    ];
    for (rest, message) in cases {
        assert_eq!(refusal(&file(rest)), message);
    }
}

#[test]
fn common_slips_in_yaml_are_named() {
    let cases = [
        ("```yaml\nloopwright: 1\n```", "Markdown fence"),
        ("loopwright: 1\n<<<<<<< HEAD\nname: a\n=======\nname: b\n>>>>>>> main", "merge conflict"),
        ("loopwright: 1\nedges: [{from: a, to: b, description: Fine, carry on}]", "needs quotes"),
        ("// A note\nloopwright: 1", "not `//`"),
        ("loopwright:\u{a0}1\nname: x", "no-break space"),
        ("loopwright: 1\nname: Topic: cats", "quote text that holds `: `"),
    ];
    for (text, cause) in cases {
        assert!(refusal(text).contains(cause), "{}", refusal(text));
    }
}

#[test]
fn json_gets_the_same_messages() {
    let file =
        |rest: &str| format!("{{\"loopwright\": 1,\n\t\"name\": \"\\ud83d\\ude42\",\n{rest}");
    let cases = [
        (
            r#" "node": {}}"#,
            "line 3, column 2: unknown key `node`; the nearest known key is `nodes`",
        ),
        (r#""state": {"x": {"a": 1, "a": 2}}}"#, "line 3, column 25: the key `a` is given twice"),
        (r#""nodes": {"#, "line 3, column 10: the JSON is not valid: it stops in the middle"),
        (r#""nodes": {} "a": 1}"#, "line 3, column 13: the JSON is not valid: expected `,` or `}`"),
    ];
    for (rest, message) in cases {
        assert_eq!(refusal(&file(rest)), message);
    }
}

#[test]
fn a_newer_version_is_refused_before_its_keys_are() {
    let message = refusal("gadgets: 3\nloopwright: 2");
    assert!(
        message.starts_with("line 2, column 1: the file is in format version 2, which is newer")
    );
    assert!(refusal("loopwright: 0\nnodes:").contains("must be 1"));
    assert!(refusal("nodes: { a: { kind: entry } }").contains("add `loopwright: 1`"));
}

#[test]
fn other_tools_files_are_not_taken_for_empty_workflows() {
    let n8n = r#"{"nodes": [{"type": "n8n-nodes-base.set"}], "connections": {}}"#;
    let dify = "kind: app\nworkflow:\n  graph: { nodes: [], edges: [] }";
    for text in [n8n, dify, r#"{"nodes": [], "edges": []}"#, "", "[]", "Dear reader"] {
        let error = format::open(text.as_bytes()).unwrap_err();
        assert!(error.cause.starts_with("this is not a workflow that Loopwright reads"), "{text}");
    }
}

#[test]
fn other_spellings_mean_the_same() {
    let clean = read(&file(
        "nodes:\n  a: { kind: agent, title: '2024', writes: [x], max_tool_iterations: 15 }\n  \
         b: { kind: agent, title: 'no', writes: [x], max_tool_iterations: 15 }",
    ));
    let spellings = [
        "state:\nedges: ~\nlimits: null\nnodes:\n  \
         a: { kind: agent, title: 2024, writes: x, max_tool_iterations: '15', prompt: }\n  \
         b: { kind: agent, title: no, writes: x, max_tool_iterations: 15.0 }\n---\n",
        "nodes:\n  a: &a { kind: agent, title: !!str 2024, writes: [x], max_tool_iterations: 15 }\n  \
         b: { title: no, <<: *a }",
    ];
    for spelling in spellings {
        assert_eq!(read(&file(spelling)), clean);
    }
}

#[test]
fn unquoted_values_follow_yaml_1_2() {
    let workflow =
        read(&file("nodes:\nstate: { x: { enum: [yes, NO, True, 010, 0x10, 1., .5, ~, 1.2.3] } }"));
    let values = json!(["yes", "NO", true, 10, 16, 1.0, 0.5, null, "1.2.3"]);
    assert_eq!(workflow.state["x"].schema["enum"], values);
}

#[test]
fn a_whole_number_too_long_to_hold_keeps_its_digits() {
    let workflow = read(&file(
        "nodes:\nstate: { x: { enum: [89014103211118510720, 100000000000000000000] } }",
    ));
    assert_eq!(workflow.state["x"].schema["enum"], json!(["89014103211118510720", 1e20]));
}

#[test]
fn windows_encodings_give_the_same_workflow() {
    let text = file("name: 审查 🙂\nnodes:\ndescription: |\n  One\n  Two\n");
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect();
    for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), windows.clone().into_bytes()] {
        assert_eq!(format::read(&bytes), Ok(read(&text)));
    }
    let latin_1 = format::read(b"loopwright: 1\nname: caf\xe9").unwrap_err();
    assert_eq!(
        latin_1.to_string(),
        "line 2, column 10: the text is not UTF-8; save the file as UTF-8"
    );
}

#[test]
fn columns_count_characters_however_long_the_line() {
    let line = "aé审🙂".repeat(300);
    let text = format!("{line}\n{line}");
    let lines = format::Lines::new(&text);
    for (index, (offset, _)) in line.char_indices().chain([(line.len(), ' ')]).enumerate() {
        let start = line.len() + 1 + offset;
        let found = lines.locate(start..start);
        assert_eq!((found.line, found.column), (2, index + 1));
    }
}

#[test]
fn a_typed_value_needs_a_space_after_an_unquoted_key() {
    let read = loopwright::format::read_value;
    for typed in ["{units:metric,days:3}", "[{units:metric}]"] {
        assert!(read(typed).unwrap_err().to_string().contains("`units:metric` needs a space"));
    }
    let expected = serde_json::json!({"a:b": null, "at": "1:30"});
    assert_eq!(read(r#"{"a:b":null, at: 1:30}"#).unwrap(), expected);
}
