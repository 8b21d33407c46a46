//! `loopwright rehearse`

use super::{Folder, SOUND, with_an_error};

const SCENARIOS: &str = "
scenarios:
  Never content: { nodes: { review: goes_back }, expect: { visits: { draft: 4 } } }
  Outage: { nodes: { draft: down }, expect: { status: answered } }
";

#[test]
fn plays_every_scenario_and_fails_if_one_does() {
    let folder = Folder::with(&[("a.yaml", &format!("{SOUND}{SCENARIOS}"))]);
    let all = folder.run("rehearse a.yaml");
    let report = "pass  Never content\nFAIL  Outage\n      Status: expected answered, got failed.\n\
        1 of 2 scenarios passed\n";
    assert_eq!((all.status, &*all.out), (1, report));
    assert_eq!(folder.run("rehearse a.yaml --format json").json()[0]["passed"], true);

    let one = folder.run("rehearse a.yaml --scenario Outage");
    assert!(one.status == 1 && one.out.contains("The model fails with status 503"), "{one:?}");
    let unknown = folder.run("rehearse a.yaml --scenario Other");
    assert!(unknown.status == 2 && unknown.err.contains("Never content, Outage"), "{unknown:?}");
}

#[test]
fn the_worst_run_comes_with_its_usage_and_trace() {
    let run = Folder::with(&[("a.yaml", SOUND)]).run("rehearse a.yaml --worst --format json");
    let result = run.json();
    assert_eq!((run.status, &result["usage"]["model_calls"]), (0, &12.into()));
    let moments = result["trace"].as_array().unwrap().iter();
    assert_eq!(moments.filter(|moment| moment["event"] == "model").count(), 12);
}

#[test]
fn a_workflow_with_errors_is_not_played() {
    let run = Folder::with(&[("a.yaml", &with_an_error())]).run("rehearse a.yaml");
    assert!(
        run.status == 1 && run.out.is_empty() && run.err.contains("unreachable-node"),
        "{run:?}"
    );
}

#[test]
fn a_trace_keeps_its_text_and_escapes_what_a_terminal_would_obey() {
    let yaml = SOUND.replace("Write a slogan.", r#""é \"\e\x7f\x9b""#);
    let run = Folder::with(&[("a.yaml", &yaml)]).run("rehearse a.yaml --format json");
    assert!(!run.out.contains(|c: char| c.is_control() && c != '\n'));
    let trace = run.json()["trace"].take();
    let model = trace.as_array().unwrap().iter().find(|moment| moment["event"] == "model").unwrap();
    assert_eq!(model["request"]["messages"][0]["content"], "é \"\x1b\x7f\u{9b}");
}

#[test]
fn a_scenario_that_expects_nothing_shows_how_it_ended() {
    let file = format!("{SOUND}scenarios: {{ Outage: {{ nodes: {{ draft: down }} }} }}");
    let run = Folder::with(&[("a.yaml", &file)]).run("rehearse a.yaml");
    assert!(run.out.contains("It expects nothing. Failed at"), "{run:?}");
}

#[test]
fn a_list_that_must_be_longer_than_its_fork_allows_meets_that_limit() {
    let file = "loopwright: 1
state: { cities: { type: array, minItems: 12, input: true } }
nodes: { start: { kind: entry }, each: { kind: fork, for_each: cities, as: city }, meet: { kind: join } }
edges: [{ from: start, to: each }, { from: each, to: meet }]";
    let run = Folder::with(&[("a.yaml", file)]).run("rehearse a.yaml --format json");
    assert_eq!(run.json()["reason"], "item_limit");
}
