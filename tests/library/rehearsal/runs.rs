//! What a run does when things go wrong, with the figures worked out by hand.

use loopwright::{
    format,
    model::{Object, Scenario, Status},
    rehearse::{Event, Need, Rehearsal, Run, Stage, Tracing},
};

use super::stage_of;

pub const DESK: &str = "
loopwright: 1
state:
  question: {type: string, input: true}
  urgency: {type: integer, minimum: 0, maximum: 100}
tools:
  search: {effect: read, http: {url: '${URL}'}, retry_with: [{brief: true}]}
  page: {effect: destructive, python: 'pager:page', on_error: raise}
nodes:
  start: {kind: entry}
  ask: {kind: agent, prompt: '{question}', writes: [urgency], tools: [search], max_tool_iterations: 15, loop_mode: fresh}
  review: {kind: router, prompt: Is it right}
  triage: {kind: router, decided_by: rules}
  wake: {kind: tool, tool: page}
  done: {kind: end}
edges:
  - {from: start, to: ask}
  - {from: ask, to: review}
  - {from: review, to: ask, max_times: 2}
  - {from: review, to: triage}
  - {from: triage, to: done, when: [{variable: urgency, is: not_equal, value: 37}]}
  - {from: triage, to: wake}
  - {from: wake, to: done}
";

pub fn desk(settings: &str) -> Stage {
    let yaml = DESK.replace("max_tool_iterations: 15", &format!("max_tool_iterations: {settings}"));
    stage_of(&format::read(yaml.as_bytes()).unwrap())
}

pub fn scenario(yaml: &str) -> Scenario {
    let file = format!("loopwright: 1\nnodes: {{}}\nscenarios: {{it: {{{yaml}}}}}");
    Scenario::clone(&format::read(file.as_bytes()).unwrap().scenarios["it"])
}

/// Plays with a reviewer that is content at once.
fn play(settings: &str, nodes: &str, rest: &str) -> Rehearsal {
    let cues = format!("nodes: {{review: [{{route: triage}}], {nodes}}}, {rest}");
    desk(settings).play(&scenario(&cues), Tracing::On)
}

fn envelopes(rehearsal: &Rehearsal) -> Vec<&str> {
    let envelopes = rehearsal.trace.iter().filter_map(|moment| match &moment.event {
        Event::Result { envelope, .. } => Some(&**envelope),
        _ => None,
    });
    envelopes.collect()
}

#[test]
fn a_plausible_run_uses_each_tool_and_goes_round_each_loop_once() {
    let books = desk("15").play(&Scenario::default(), Tracing::Off).books;
    assert_eq!(books.path.join(" "), "start ask review ask review triage done");
    let outcome = books.outcome;
    assert_eq!((outcome.status, outcome.usage.tool_calls), (Status::Answered, 2));
    assert_eq!(outcome.notices, []);
}

#[test]
fn the_warning_goes_out_once_after_round_12_of_15_and_the_answer_is_forced() {
    let rehearsal = play("15", "ask: never_stops", "");
    let warnings = rehearsal.trace.iter().filter(|it| matches!(it.event, Event::Warned { .. }));
    assert_eq!(warnings.map(|it| it.counters.rounds).collect::<Vec<_>>(), [12]);
    let outcome = rehearsal.books.outcome;
    assert_eq!((outcome.usage.model_calls, outcome.usage.tool_calls), (16 + 1, 15));
    assert_eq!(outcome.notices[0].kind, "forced_answer");
}

#[test]
fn with_on_limit_error_three_calls_take_four_model_calls() {
    let outcome =
        play("15, max_tool_calls: 3, on_limit: error", "ask: never_stops", "").books.outcome;
    assert_eq!((outcome.usage.model_calls, outcome.usage.tool_calls), (4, 3));
    assert_eq!((outcome.status, outcome.reason), (Status::Incomplete, Some("tool_limit")));
}

#[test]
fn a_broken_tool_is_retried_with_backoff_and_its_page_never_reaches_the_model() {
    let rehearsal = play("15", "", "tools: {search: html_502}");
    let waits = rehearsal.trace.iter().filter_map(|moment| match moment.event {
        Event::Waited { seconds } => Some(seconds),
        _ => None,
    });
    assert_eq!(waits.collect::<Vec<_>>(), [1.0, 2.0]);
    let error = "search is unavailable: it answered with status 502. Do not invent its data.";
    assert_eq!(
        envelopes(&rehearsal),
        [format!(r#"{{"ok":false,"error":"{error}","value":null}}"#)]
    );
    let told_to_people = &rehearsal.books.outcome.notices[0].message;
    assert_eq!(told_to_people, "search is unavailable: it answered with status 502.");
}

#[test]
fn a_write_that_hangs_is_not_retried_and_its_outcome_is_called_unknown() {
    let books = play("15", "triage: [{route: wake}]", "tools: {page: hangs}").books;
    assert_eq!((books.attempts["page"], books.outcome.status), (1, Status::Failed));
    assert!(books.outcome.error.unwrap().contains("its outcome is unknown"));
}

#[test]
fn a_reviewer_that_never_approves_is_overruled_and_it_shows() {
    let books = desk("15").play(&scenario("nodes: {review: goes_back}"), Tracing::Off).books;
    assert_eq!((books.visits_to("ask"), books.outcome.notices[0].kind), (3, "spent_cap"));
}

#[test]
fn a_person_who_does_not_answer_leaves_the_run_paused_before_the_tool_runs() {
    let books = play("15", "triage: [{route: wake}]", "people: {page: waits}").books;
    assert_eq!((books.outcome.status, books.outcome.reason), (Status::Paused, Some("approval")));
    assert!(!books.attempts.contains_key("page"));
}

#[test]
fn a_run_asks_for_one_reply_at_a_time() {
    let (stage, inputs) = (desk("15"), Object::from_iter([("question".into(), "Why?".into())]));
    let mut run = Run::new(&stage.checked, inputs, Tracing::Off);
    let mut tries = 0;
    while let Some(Need::Model(request, slot)) = run.advance() {
        assert_eq!(request.messages[0].content, "Why?");
        tries += 1;
        slot.give(None);
    }
    let outcome = run.finish().0.outcome;
    assert_eq!((tries, outcome.usage.seconds, outcome.reason), (3, 363.0, Some("model_error")));
}

#[test]
fn a_run_with_huge_limits_is_cut_short() {
    let rehearsal = play("999999999", "ask: never_stops", "");
    assert!(rehearsal.is_cut_short);
    assert_eq!(rehearsal.books.outcome.reason, Some("too_long_to_rehearse"));
}

#[test]
fn so_is_one_that_never_asks_for_anything() {
    let spin = "{from: triage, to: triage, max_times: 999999999, when";
    let yaml = DESK.replace("{from: triage, to: done, when", spin);
    let stage = stage_of(&format::read(yaml.as_bytes()).unwrap());
    let cues = scenario("nodes: {ask: [{writes: {urgency: 1}}]}");
    assert!(stage.play(&cues, Tracing::Off).is_cut_short);
}

#[test]
fn a_long_chain_can_append_at_every_node_up_to_the_lists_bound() {
    let chain: String = (0..3000).map(|n| format!(" -> a{n}")).collect();
    let mut workflow = loopwright::model::sketch(&format!("entry{chain}"));
    let log = serde_json::json!({"type": "array", "maxItems": 5000, "merge": "append"});
    workflow.state.rows_mut().insert("log".into(), serde_json::from_value(log).unwrap());
    for node in workflow.nodes.rows_mut().values_mut().filter(|node| node.calls_a_model()) {
        std::sync::Arc::make_mut(node).writes = vec!["log".into()];
    }
    let stage = stage_of(&workflow);
    let rehearsal = stage.play(&Default::default(), Tracing::On);
    let outcome = &rehearsal.books.outcome;
    assert_eq!((outcome.reason, outcome.state["log"].as_array().unwrap().len()), (None, 5000));
    assert_eq!(stage.snapshot(&rehearsal, usize::MAX).state, outcome.state);
}
