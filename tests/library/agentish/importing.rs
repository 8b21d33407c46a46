use loopwright::{format, model::template};
use serde_json::{Value, json};

use super::{asl, assert_mentions, errors, open};

/// The sound workflow with the value at a pointer under `/graph` set.
fn with(pointer: &str, value: Value) -> Value {
    let mut file = asl();
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    file["graph"].pointer_mut(parent).unwrap()[key] = value;
    file
}

#[test]
fn a_sound_workflow_comes_in_whole() {
    let expected = "
loopwright: 1
state:
  brief: { type: string, input: true }
  drafts: { type: array, items: { type: string }, merge: append }
  letter: { anyOf: [{ type: string }, { type: 'null' }] }
tools:
  look_up:
    effect: read
    http: { url: 'http://facts:8002/mcp/look_up' }
    parameters: { type: object, properties: { word: { type: string } }, required: [word] }
    returns: { type: object, properties: { found: { type: array, items: { type: string } } } }
nodes:
  start: { kind: entry, title: Start }
  write: { kind: agent, title: Write, system_prompt: Do your part., prompt: 'Use {brief}.',
           reads: brief, writes: drafts, max_tool_iterations: 15, loop_mode: fresh }
  judge: { kind: router, title: Judge, system_prompt: Judge it., reads: drafts }
  agent: { kind: agent, title: 发送, system_prompt: Do your part., prompt: 'Use {drafts}.',
           reads: drafts, writes: letter }
  look_up_2: { kind: worker, title: Look up, description: Finds facts., system_prompt: Find.,
               tools: look_up }
edges:
  - { from: start, to: write }
  - { from: write, to: judge }
  - { from: write, to: look_up_2 }
  - { from: judge, to: write, description: Weak. }
  - { from: judge, to: agent, description: Good. }
";
    let opened = open(&asl());
    assert_eq!(opened.workflow, format::read(expected.as_bytes()).unwrap());
    assert_eq!(errors(&opened.workflow), [""; 0]);
    assert_mentions(&opened.notes, &["`brief`", "`count`", "HTTP method"]);
}

#[test]
fn python_types_become_schemas() {
    let cases = [
        ("Any", json!({})),
        (
            "typing.Dict[str, list[ int ]]",
            json!({ "type": "object", "additionalProperties": { "type": "array", "items": { "type": "integer" } } }),
        ),
        ("float | None", json!({ "anyOf": [{ "type": "number" }, { "type": "null" }] })),
        ("Literal['a', 2]", json!({ "enum": ["a", 2] })),
        ("Annotated[int, lambda a, b: a + b]", json!({ "type": "integer", "merge": "add" })),
        (
            "Annotated[str, operator.add]",
            json!({ "type": "array", "items": { "type": "string" }, "merge": "append" }),
        ),
        ("Annotated[list, lambda a, b: b]", json!({ "type": "array" })),
        ("__import__('os').system('x')", json!({})),
    ];
    for (python, variable) in cases {
        let opened = open(&with("/state/schema/x", json!(python)));
        assert_eq!(json!(opened.workflow.state["x"]), variable, "{python}");
    }
    let deep = "List[".repeat(10_000) + &"]".repeat(10_000);
    assert_mentions(&open(&with("/state/schema/x", json!(deep))).notes, &["not fully understood"]);
}

#[test]
fn a_prompt_renders_as_it_did_there() {
    let opened =
        open(&with("/nodes/1/config/human_prompt", json!(r"{{brief}} {nope} \{x} {brief.a}")));
    let rendered = template::render(&opened.workflow.nodes["write"].prompt, |_| "B".into());
    assert_eq!(rendered, r"B {nope} \{x} {brief.a}");
    assert_mentions(&opened.notes, &["`{nope}` in “Write”"]);
}

#[test]
fn faults_come_along_as_findings() {
    let cases = [
        ("/edges/4/to", json!("99"), "invalid-edge"),
        ("/edges/2/to", json!("4"), "several-next-steps"),
        ("/edges/0/implicit", json!(true), "entry-not-connected"),
        ("/nodes/1/config/output_state_keys", json!(["nope"]), "unknown-variable"),
        ("/tools", json!({}), "unknown-tool"),
    ];
    for (pointer, value, rule) in cases {
        assert!(errors(&open(&with(pointer, value)).workflow).contains(&rule), "{rule}");
    }
    let dangling = open(&with("/edges/4/to", json!("99"))).workflow;
    assert_eq!(
        json!(dangling.edges[4]),
        json!({ "from": "judge", "to": "missing_99", "description": "Good." })
    );
}

#[test]
fn nothing_is_dropped_in_silence() {
    let cases = [
        ("/nodes/1/config/temperature", json!(1), "`temperature` of “Write”"),
        ("/nodes/2/config/selected_tools", json!(["x"]), "`tools` of “Judge”"),
        ("/nodes/2/config/router_values/0/node", json!("Gone"), "“Gone” (Good.)"),
        (
            "/nodes/1/config/structured_output_schema",
            json!([{ "name": "letter" }]),
            "`letter` of “Write”",
        ),
        ("/state/schema/last_error", json!("int"), "`last_error_2`"),
    ];
    for (pointer, value, words) in cases {
        assert_mentions(&open(&with(pointer, value)).notes, &[words]);
    }
}

#[test]
fn an_output_field_that_is_no_variable_becomes_one() {
    let row = json!([{ "name": "score", "type": "float", "description": "How sure." }]);
    let workflow = open(&with("/nodes/1/config/structured_output_schema", row)).workflow;
    assert_eq!(
        json!(workflow.state["score"]),
        json!({ "type": "number", "description": "How sure." })
    );
    assert_eq!(json!(workflow.nodes["write"].writes), json!(["drafts", "score"]));
}

#[test]
fn python_source_never_comes_in() {
    let custom = json!({ "type": "custom", "implementation": "import os" });
    let opened = open(&with("/tools/look_up", custom));
    assert_eq!(json!(opened.workflow.tools["look_up"]), json!({ "python": "tools:look_up" }));
    assert_mentions(&opened.notes, &["Python source left out"]);
}

#[test]
fn a_malformed_file_is_refused_with_its_field() {
    let cases = [
        (
            "/nodes/2/config/router_values",
            json!({ "a": "b" }),
            "in `graph.nodes[2].config.router_values`, expected a list",
        ),
        ("/nodes/3/id", json!("2"), "in `graph.nodes[3].id`, two nodes have the id `2`"),
        ("/nodes/3/type", json!("Gadget"), "`Gadget` is no node type"),
        ("/entrypoint", json!("2"), "`2` is not the id of the `EntryPoint`"),
    ];
    for (pointer, value, cause) in cases {
        let error = format::open(format!("{:#}", with(pointer, value)).as_bytes()).unwrap_err();
        assert!(error.cause.contains(cause) && error.location.is_some(), "{error}");
    }
}
