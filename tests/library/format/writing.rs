use loopwright::format::{self, from_snapshot, link, to_json, to_snapshot, to_yaml};
use proptest::prelude::*;

use super::{arbitrary, file, read};

const TIDY: &str = r#"loopwright: 1
name: Tidy

state:
  topic: { type: string, input: true }

nodes:
  start: { kind: entry }
  draft:
    kind: agent
    system_prompt: |-
      Write well.

      Be brief.
    prompt: "Topic: {topic}"
    tools: [search, "no"]

edges:
  - { from: start, to: draft }
  - from: draft
    to: start
    description: This description is long enough to push the edge past the width of a line.

layout:
  start: [0, -20.5]
"#;

proptest! {
    #![proptest_config(arbitrary::seeded(300))]

    #[test]
    fn save_then_open_is_the_identity(workflow in arbitrary::workflow()) {
        let snapshot = to_snapshot(&workflow);
        // Snapshots also differ when keys change order, which equality overlooks.
        prop_assert_eq!(&to_snapshot(&read(&to_yaml(&workflow))), &snapshot);
        prop_assert_eq!(&to_snapshot(&read(&to_json(&workflow))), &snapshot);
        prop_assert_eq!(&from_snapshot(&snapshot).unwrap(), &workflow);
        prop_assert_eq!(&link::decode(&link::encode(&workflow)).unwrap(), &workflow);
    }

    #[test]
    fn a_damaged_file_is_refused_or_saves_faithfully(
        insertion in arbitrary::text(), at in 0..TIDY.len(), cut in 0..4usize, json: bool,
    ) {
        let mut text = if json { to_json(&read(TIDY)) } else { TIDY.to_owned() };
        text.replace_range(at..(at + cut).min(text.len()), &insertion);
        if let Ok(workflow) = format::read(text.as_bytes()) {
            prop_assert_eq!(read(&to_yaml(&workflow)), workflow);
        }
    }
}

#[test]
fn a_tidy_file_is_written_back_as_it_was() {
    assert_eq!(to_yaml(&read(TIDY)), TIDY);
}

#[test]
fn defaults_are_left_out() {
    let workflow = read(&file("nodes: { a: { kind: agent, max_tool_iterations: 30 } }\nedges: []"));
    assert_eq!(to_yaml(&workflow), file("\nnodes:\n  a: { kind: agent }\n"));
}

#[test]
fn moving_a_node_changes_one_line() {
    for write in [to_yaml, to_json] {
        let (before, after) = (write(&read(TIDY)), write(&read(&TIDY.replace("0, -20.5", "5, 6"))));
        assert_eq!(before.lines().count(), after.lines().count());
        assert_eq!(before.lines().zip(after.lines()).filter(|(a, b)| a != b).count(), 1);
    }
}

#[test]
fn what_yaml_1_1_would_misread_is_spelt_out() {
    let workflow = read(&file("nodes:\nstate: { x: { enum: [on, 1_000, 12:30, 1e30, 1e-7] } }"));
    assert!(to_yaml(&workflow).contains(r#"["on", "1_000", "12:30", 1.0e+30, 1.0e-7]"#));
}

#[test]
fn a_snapshot_loads_even_if_a_file_would_be_refused() {
    let mut workflow = read(TIDY);
    std::sync::Arc::make_mut(&mut workflow.nodes.rows_mut()[0]).prompt = "stray".into();
    assert_eq!(from_snapshot(&to_snapshot(&workflow)), Ok(workflow));
}

#[test]
fn a_link_cut_short_says_so() {
    let link = link::encode(&read(TIDY));
    for end in 0..link.len() {
        assert!(link::decode(&link[..end]).unwrap_err().cause.contains("cut short"));
    }
}

#[test]
fn the_published_schema_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/public/workflow.schema.json");
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        std::fs::write(path, format::json_schema()).unwrap();
    }
    let is_current = std::fs::read_to_string(path).unwrap() == format::json_schema();
    assert!(is_current, "run `UPDATE_GENERATED=1 cargo test --test library published_schema`");
}

#[test]
fn the_outside_example_is_saved_with_nothing_lost_but_defaults() {
    let Ok(source) = std::fs::read_to_string("../shared/examples/alert-triage.yaml") else {
        return eprintln!("skipped: ../shared is absent");
    };
    let defaults = ["      method: GET\n", "    effect: write\n", "    decided_by: model\n"];
    let expected = defaults.iter().fold(source.clone(), |text, line| text.replace(line, ""));
    let saved = loopwright::format::to_yaml(&loopwright::format::read(source.as_bytes()).unwrap());
    assert_eq!(loopwright::format::read_value(&saved), loopwright::format::read_value(&expected));
}

#[test]
fn a_report_may_be_deeper_than_a_file() {
    let deep = (0..140).fold(serde_json::json!(1), |inner, _| serde_json::json!([inner]));
    let written: String = loopwright::format::value_to_json(&deep).split_whitespace().collect();
    assert_eq!(written, deep.to_string());
}
