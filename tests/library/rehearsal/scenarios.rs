//! Scenarios: their verdicts, their upkeep, and the stress test that writes them.

use loopwright::{
    edit::Edit,
    format,
    model::{Namespace, NodeCue, PersonCue, Scenario, Status, ToolCue},
    rehearse::{Actor, Cue, Stage, Stress, Tracing},
};

use super::{
    runs::{DESK, desk, scenario},
    sound_examples, stage_of,
};

fn failures(yaml: &str) -> Vec<String> {
    desk("15").judge(&scenario(yaml)).1
}

#[test]
fn every_example_has_scenarios_and_they_pass() {
    for stage in sound_examples() {
        let workflow = stage.checked.workflow();
        assert!(workflow.scenarios.len() >= 3, "{}", workflow.name);
        for (name, scenario) in workflow.scenarios.iter() {
            assert_eq!(stage.judge(scenario).1, [""; 0], "{}: {name}", workflow.name);
        }
    }
}

#[test]
fn each_unmet_expectation_says_what_happened_instead() {
    let expect = "status: failed, reason: tool_error, path: [start], model_calls: 1, tool_calls: 1, \
        visits: {ask: 1}, attempts: {page: 1}, notices: {spent_cap: 1}, state: {urgency: 1}";
    let expected = [
        "Status: expected failed, got answered.",
        "Reason: expected tool_error, got none.",
        "Path after start (step 1): expected no more, got ask → review → ask → ….",
        "Model calls: expected 1, got 6.",
        "Tool calls: expected 1, got 2.",
        "Visits to ask: expected 1, got 2.",
        "Attempts of page: expected 1, got 0.",
        "Notices of kind spent_cap: expected 1, got 0.",
        "urgency: expected 1, got 75.",
    ];
    assert_eq!(failures(&format!("expect: {{{expect}}}")), expected);
}

#[test]
fn a_scenario_that_tests_nothing_fails() {
    for (yaml, failure) in [
        ("nodes: {gone: down}", "There is no node named gone."),
        ("expect: {attempts: {gone: 0}}", "There is no tool named gone."),
        ("expect: {notices: {spent: 0}}", "There is no kind of notice named spent."),
        ("nodes: {review: [{route: done}]}", "review cannot follow the cue “chooses done”."),
        ("nodes: {triage: down}", "triage cannot follow the cue “is down”."),
        ("tools: {page: hangs}", "page has cues, but the run never got that far."),
        ("inputs: {question: 5}", "An input is wrong: question must be of type string."),
        (
            "nodes: {ask: [{writes: {urgency: 1}}], triage: [{route: wake}]}",
            "The rules of triage chose done, not wake.",
        ),
    ] {
        assert_eq!(failures(yaml), [failure]);
    }
}

#[test]
fn scenarios_follow_renames_and_survive_a_file() {
    let cues =
        "inputs: {question: Why}, tools: {search: [html_502, works]}, people: {page: says_no},
        nodes: {ask: [{calls: search}, {writes: {urgency: 37}}], review: [{route: triage}]},
        expect: {status: failed, visits: {ask: 1}, attempts: {search: 2}, state: {urgency: 37},
          path: [start, ask, review, triage, wake]}";
    let mut workflow = format::read(DESK.as_bytes()).unwrap();
    Edit::PutScenario("Denied".into(), scenario(cues).into()).apply(&mut workflow);
    let (variables, tools) = (["question", "urgency"], ["search", "page"]);
    let names = [(Namespace::Variable, variables), (Namespace::Tool, tools)];
    for (namespace, from) in names.into_iter().flat_map(|(it, names)| names.map(|name| (it, name)))
    {
        let (from, to) = (from.into(), format!("new_{from}").into());
        Edit::Rename { namespace, from, to }.apply(&mut workflow);
    }
    for id in ["ask", "triage"] {
        Edit::RenameNode { from: id.into(), to: format!("new_{id}").into() }.apply(&mut workflow);
    }
    let reread = format::read(format::to_yaml(&workflow).as_bytes()).unwrap();
    assert_eq!(reread.scenarios, workflow.scenarios);
    assert_eq!(stage_of(&reread).judge(&reread.scenarios["Denied"]).1, [""; 0]);
}

#[test]
fn a_what_if_leads_the_run_to_its_actor_and_can_be_pinned() {
    for stage in sound_examples().chain([desk("15")]) {
        for actor in stage.actors() {
            for fault in stage.faults(&actor) {
                let mut scenario = Scenario::default();
                stage.what_if(&mut scenario, &actor, vec![fault]);
                let books = stage.play(&scenario, Tracing::Off).books;
                assert!(books.has_met(&actor), "{scenario:?}");
                assert_eq!(stage.judge(&books.pin(&scenario)).1, [""; 0], "{scenario:?}");
            }
        }
    }
}

#[test]
fn saving_a_run_keeps_what_was_expected_by_hand() {
    let written = scenario("expect: {model_calls: 3, visits: {ask: 2}, state: {urgency: 75}}");
    let pinned = desk("15").play(&written, Tracing::Off).books.pin(&written);
    let expected = "expect: {model_calls: 3, visits: {ask: 2}, state: {urgency: 75}, \
        status: answered, tool_calls: 2, path: [start, ask, review, ask, review, triage, done], \
        attempts: {search: 2}, notices: {any: 0}}";
    assert_eq!(pinned, scenario(expected));
}

#[test]
fn accepting_a_run_checks_the_same_things_as_before() {
    let stage = desk("15");
    let written = scenario(
        "nodes: {gone: down}, expect: {model_calls: 3, visits: {ask: 9, gone: 1}, \
        attempts: {page: 1}, notices: {spent_cap: 1}, state: {urgency: 1, gone: 1}}",
    );
    let books = stage.play(&written, Tracing::Off).books;
    let expected = "expect: {model_calls: 6, visits: {ask: 2}, attempts: {page: 0}, \
        notices: {spent_cap: 0}, state: {urgency: 75}}";
    assert_eq!(books.accept(&written, stage.checked.workflow()), scenario(expected));
    assert_eq!(failures(expected), [""; 0]);
}

#[test]
fn new_expectations_cost_a_scenario_none_of_its_cues() {
    let (stage, cued) = (desk("15"), scenario("inputs: {question: 1}, tools: {search: [hangs]}"));
    let books = stage.play(&cued, Tracing::Off).books;
    assert_eq!(books.outcome.reason, Some("cannot_start"));
    assert_eq!(books.accept(&cued, stage.checked.workflow()), cued);
}

#[test]
fn paths_are_shown_from_where_they_part() {
    let path = |ids: &str| failures(&format!("expect: {{path: [{ids}]}}"));
    assert_eq!(path("done"), ["Path: expected done, got start → ask → review → …."]);
    assert_eq!(
        path("start, ask, review, ask, review, triage, wake, done"),
        ["Path after triage (step 6): expected wake → done, got done."]
    );
}

#[test]
fn only_tools_that_a_run_can_call_are_actors() {
    let yaml = "loopwright: 1
tools: {used: {python: 't:a', fallback: spare}, spare: {python: 't:b'}, idle: {python: 't:c'}}
nodes: {start: {kind: entry}, call: {kind: tool, tool: used}}
edges: [{from: start, to: call}]";
    let actors = stage_of(&format::read(yaml.as_bytes()).unwrap()).actors();
    assert_eq!(actors, ["used", "spare"].map(|name| Actor::Tool(name.into())));
}

#[test]
fn changing_one_turn_leaves_the_others_as_they_were() {
    let mut changed = scenario("tools: {search: hangs}");
    changed.set_turn(&Actor::Tool("search".into()), 2, Cue::Tool(ToolCue::Works));
    assert_eq!(changed, scenario("tools: {search: [hangs, hangs, works, hangs]}"));
}

fn stressed(stage: &Stage, runs: usize) -> Stress {
    let mut stress = Stress::new(stage, runs);
    while stress.step(stage) {}
    stress
}

#[test]
fn stress_sums_up_runs_that_can_each_be_replayed() {
    let stage = desk("15");
    let stress = stressed(&stage, 200);
    assert_eq!(stress.endings.iter().map(|ending| ending.runs.len()).sum::<usize>(), 200);
    assert!(stress.unreached_nodes(&stage).is_empty() && stress.untaken_edges(&stage).is_empty());
    for ending in &stress.endings {
        let outcome = stage.play(&stress.scenario(ending.runs[0]), Tracing::On).books.outcome;
        assert_eq!((outcome.status, outcome.reason), (ending.status, ending.reason));
    }
    let status_with = |actor: Actor, cue: Cue| {
        let mut found = stress.weaknesses.iter();
        found.find(|it| it.fault.actor == actor && it.fault.cue == cue).map(|it| it.status)
    };
    let (down, broken) = (Cue::Node(NodeCue::Down), Cue::Tool(ToolCue::Html502));
    assert_eq!(status_with(Actor::Node("review".into()), down), Some(Status::Failed));
    assert_eq!(status_with(Actor::Tool("page".into()), broken.clone()), Some(Status::Failed));
    assert_eq!(status_with(Actor::Tool("search".into()), broken), None);
}

#[test]
fn stress_names_what_no_run_can_reach() {
    let workflow = format::read(DESK.replace("value: 37", "value: 137").as_bytes()).unwrap();
    let stage = stage_of(&workflow);
    let stress = stressed(&stage, 50);
    assert_eq!(stress.unreached_nodes(&stage), [&"wake".into()]);
    assert_eq!(stress.untaken_edges(&stage), [5]);
}

#[test]
fn a_person_who_also_approves_gets_an_error_to_pass_on() {
    let yaml = DESK.replace("on_error: raise", "on_error: ask_person");
    let stage = stage_of(&format::read(yaml.as_bytes()).unwrap());
    let mut draft = scenario("nodes: {triage: [{route: wake}]}");
    let cues = vec![Cue::Person(PersonCue::PassesError)];
    stage.what_if(&mut draft, &Actor::Person("page".into()), cues);
    assert_eq!(stage.play(&draft, Tracing::Off).books.questions["page"], 2);
}

#[test]
fn a_what_if_breaks_the_fallbacks_that_stand_before_a_person() {
    let yaml = "loopwright: 1
tools:
  first: {python: 'mine:first', on_error: ask_person, fallback: spare}
  spare: {python: 'mine:spare'}
nodes: {start: {kind: entry}, look: {kind: tool, tool: first}}
edges: [{from: start, to: look}]";
    let stage = stage_of(&format::read(yaml.as_bytes()).unwrap());
    let person = Actor::Person("first".into());
    for cue in [stage.faults(&person), stage.choices(&person)].concat() {
        let mut draft = Scenario::default();
        stage.what_if(&mut draft, &person, vec![cue]);
        assert!(stage.play(&draft, Tracing::Off).books.has_met(&person), "{draft:?}");
    }
}

#[test]
fn a_worker_that_fails_is_shown_so_and_is_a_notice_of_any_kind() {
    let yaml = "loopwright: 1
nodes: {start: {kind: entry}, boss: {kind: agent, prompt: Go.}, hand: {kind: worker}}
edges: [{from: start, to: boss}, {from: boss, to: hand}]";
    let stage = stage_of(&format::read(yaml.as_bytes()).unwrap());
    let (run, failures) =
        stage.judge(&scenario("nodes: {hand: down}, expect: {notices: {any: 0}}"));
    assert_eq!(failures, ["Notices of kind any: expected 0, got 1."]);
    let nodes = stage.snapshot(&run, usize::MAX).nodes;
    assert_eq!([nodes["boss"].has_failed, nodes["hand"].has_failed], [false, true]);
}
