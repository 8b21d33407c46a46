use loopwright::{
    compile::Checked,
    export::agentish::{Bundle, bundle},
    format,
    model::{Kind, Workflow},
};
use serde_json::{Value, json};

use super::{asl, assert_mentions, errors, open};

const GUARDED: &str = r#"
loopwright: 1
limits: { max_model_calls: 900 }
state:
  Topic: { type: string, input: true, maxLength: 9 }
  count: { type: integer }
tools:
  wipe: { effect: destructive, python: "disk:wipe" }
  ping: { http: { url: "https://example.com/ping" }, timeout_seconds: 2 }
nodes:
  start: { kind: entry }
  a: { kind: agent, title: Same, prompt: "On {Topic}", writes: count, tools: [wipe, ping],
       max_tool_calls: 4, loop_mode: fresh, iteration_warning_message: "{remaining} {unit} left" }
  r: { kind: router, system_prompt: Pick., reads: count }
  b: { kind: agent, title: Same, prompt: Go on. }
  c: { kind: agent, prompt: Finish. }
  done: { kind: end }
edges:
  - { from: start, to: a }
  - { from: a, to: r }
  - { from: r, to: a, max_times: 2 }
  - { from: r, to: b, description: Next. }
  - { from: r, to: c, description: Skip. }
  - { from: b, to: c }
  - { from: c, to: done }
"#;

fn export(yaml: &str) -> Result<Bundle, Vec<String>> {
    bundle(&Checked::new(&format::read(yaml.as_bytes()).unwrap()).unwrap())
}

fn member(zip: &[u8], index: usize) -> Value {
    let archive = rawzip::ZipArchive::from_slice(zip).unwrap();
    let header = archive.entries().nth(index).unwrap().unwrap();
    serde_json::from_slice(archive.get_entry(header.wayfinder()).unwrap().data()).unwrap()
}

pub fn out_and_in(workflow: &Workflow) -> Workflow {
    format::open(&bundle(&Checked::new(workflow).unwrap()).unwrap().zip).unwrap().workflow
}

#[test]
fn what_came_from_agentish_goes_back_unchanged() {
    let original = open(&asl()).workflow;
    assert_eq!(Workflow { layout: original.layout.clone(), ..out_and_in(&original) }, original);
}

#[test]
fn both_files_hold_the_same_workflow() {
    let zip = export(GUARDED).unwrap().zip;
    let [meaning, layout] = [0, 1].map(|index| open(&member(&zip, index)).workflow);
    assert_eq!((&meaning.nodes, &meaning.edges), (&layout.nodes, &layout.edges));
    assert_eq!(meaning.state, layout.state);
    assert_eq!(errors(&meaning), ["unknown-tool"]);
}

#[test]
fn the_bundle_meets_what_agentish_demands() {
    let graph = member(&export(GUARDED).unwrap().zip, 0)["graph"].take();
    let of_nodes = |key: &str| -> Value {
        graph["nodes"].as_array().unwrap().iter().map(|node| node["config"][key].clone()).collect()
    };
    assert_eq!(of_nodes("title"), json!(["start", "Same", "r", "Same (b)", "c"]));
    assert_eq!(of_nodes("loop_mode"), json!([null, "fresh", null, null, "fresh"]));
    assert_eq!(
        of_nodes("input_state_keys"),
        json!([null, ["topic"], ["count_2"], ["count"], ["count"]])
    );
    assert_eq!(of_nodes("iteration_warning_message")[1], "6 rounds left");
    assert_eq!(
        of_nodes("router_values")[2][0],
        json!({ "node": "Same", "description": "Go to Same." })
    );
    let slots: Value =
        graph["edges"].as_array().unwrap().iter().map(|it| it["target_slot"].clone()).collect();
    assert_eq!(slots, json!([0, 0, 1, 0, 0, 1]));
}

#[test]
fn every_safeguard_left_behind_is_listed() {
    let listed = [
        "`limits` of the workflow",
        "`max_times` of the route from “r” to “Same”",
        "`max_tool_calls` of “Same”",
        "`timeout_seconds` of `ping`",
        "approval: `wipe`",
        "default: `topic`",
        "“done”",
    ];
    assert_mentions(&export(GUARDED).unwrap().notes, &listed);
}

#[test]
fn a_step_that_reads_nothing_is_told_why_it_reads_count() {
    let note = "These read none, so they now read its built-in `count`: “Same";
    assert_mentions(&export(GUARDED).unwrap().notes, &[note]);
}

#[test]
fn an_end_that_a_route_leads_to_becomes_an_agent_that_writes_nothing() {
    let Bundle { zip, notes } = export(&GUARDED.replace("r, to: c", "r, to: done")).unwrap();
    assert_mentions(&notes, &["cost a model call: “done”"]);
    let back = format::open(&zip).unwrap().workflow;
    assert_eq!(errors(&back), ["unknown-tool"]);
    assert_eq!((back.nodes["done"].kind, back.nodes["done"].writes.len()), (Kind::Agent, 0));
    let into_it = back.edges.iter().filter(|edge| &*edge.to == "done");
    assert_eq!(into_it.map(|edge| &*edge.from).collect::<Vec<_>>(), ["r"]);
}

#[test]
fn what_would_change_the_flow_is_refused_by_name() {
    let cases = [
        ("system_prompt: Pick.", "decided_by: person", "decides every route: “r”"),
        ("kind: agent, prompt: Finish.", "kind: tool, tool: ping", "routers and workers: “c”"),
        (
            "r, to: c",
            "r, to: b, description: Or this. }\n  - { from: r, to: c",
            "to the same node: “r”",
        ),
        ("b, to: c", "b, to: c, failure: true", "failure edges: “Same”"),
        ("r, to: a", "r, to: r", "into a router or worker: “r”"),
    ];
    for (old, new, words) in cases {
        assert_mentions(&export(&GUARDED.replace(old, new)).unwrap_err(), &[words]);
    }
}
