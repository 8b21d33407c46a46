//! `unclosed-placeholder`: what it closes, and what it takes for text.

use loopwright::model::Workflow;
use serde_json::json;

use super::{findings_of, read};

const STATE: &str = "state:
  total: {type: number}
  totem: {type: string}
  größe: {type: number}
  note: {type: string}
  notes: {type: string}
  ticket: {type: object, properties: {size: {type: number}}}";

fn mended(node: &str) -> Option<Workflow> {
    let workflow = read(&format!("{STATE}\nnodes: {{a: {node}}}"));
    let fix = findings_of("unclosed-placeholder", &workflow).pop()?.fixes.remove(0);
    Some(fix.edit.applied_to(&workflow))
}

fn mended_prompt(text: &str) -> Option<String> {
    Some(mended(&json!({"kind": "agent", "prompt": text}).to_string())?.nodes["a"].prompt.clone())
}

#[test]
fn a_name_or_the_start_of_only_one_is_closed() {
    for (text, expected) in [
        ("Policy {tota", "Policy {total}"),
        ("{note", "{note}"),
        ("{{grö \r\nNext", "{{größe}} \r\nNext"),
        ("{ticket.size\n{rout", "{ticket.size}\n{routing_reason}"),
        ("{tota\nGive {note} as {\"a\": 1}", "{total}\nGive {note} as {\"a\": 1}"),
    ] {
        assert_eq!(mended_prompt(text).as_deref(), Some(expected));
    }
}

#[test]
fn json_code_and_doubtful_words_are_text() {
    for text in [
        "{tot",
        "{other",
        "{",
        "{total}",
        "{total and more",
        "{ticket.colour",
        "\\{total",
        "echo ${total",
        "{\n  \"total\": {\"note\": 1}\n}",
        "const {total\n  , note} = order;",
        "if (late) {total\n  += fee({a: 1});\n}",
    ] {
        assert_eq!(mended_prompt(text), None, "{text}");
    }
}

#[test]
fn only_settings_in_use_are_read() {
    let step = mended("{kind: tool, arguments: {x: [{y: '{tota'}]}}").unwrap();
    assert_eq!(step.nodes["a"].arguments["x"], json!([{"y": "{total}"}]));
    let worker = mended("{kind: worker, system_prompt: '{tota'}").unwrap();
    assert_eq!(worker.nodes["a"].system_prompt, "{total}");
    assert!(mended("{kind: router, decided_by: rules, prompt: '{tota'}").is_none());
}

#[test]
fn a_warning_is_read_like_any_prompt() {
    let node = json!({"kind": "agent", "iteration_warning_message": "{used\nof {total"});
    let mended = mended(&node.to_string()).unwrap();
    assert_eq!(mended.nodes["a"].iteration_warning_message, "{used}\nof {total}");
}
