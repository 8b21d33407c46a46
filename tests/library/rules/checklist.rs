//! The safeguards checklist.

use loopwright::{
    model::{Namespace, Owner},
    rules::{Standing, checklist, standings},
};

use super::read;

const CARELESS: &str = "
state: {verdict: {type: string}, extra: {}}
tools: {look: {python: 'a:f'}}
nodes:
  start: {kind: entry}
  judge: {kind: agent, max_tool_iterations: 900, tools: [look], writes: [verdict]}
  sort: {kind: router, decided_by: rules}
  review: {kind: router}
  done: {kind: end}
edges:
  - {from: start, to: judge}
  - {from: judge, to: sort}
  - {from: sort, to: done, when: [{variable: verdict, is: equal, value: good}]}
  - {from: sort, to: review}
  - {from: review, to: judge}
  - {from: review, to: done}";

#[test]
fn each_row_names_the_field_that_misses_it() {
    let missing: Vec<_> = checklist(&read(CARELESS)).into_iter().map(|row| row.missing).collect();
    let variable = |name: &str| Owner::Named(Namespace::Variable, name.into());
    let expected = [
        Owner::Node("judge".into()).at("max_tool_iterations"),
        Owner::Node("judge".into()).at("iteration_warning_message"),
        Owner::Named(Namespace::Tool, "look".into()).at("returns"),
        Owner::Node("review".into()).into(),
        variable("verdict").at("type"),
        variable("extra").at("type"),
        Owner::Edge(4).at("max_times"),
    ];
    assert_eq!(missing, expected.map(|place| vec![place]));
}

#[test]
fn every_row_can_be_met() {
    let careful = [
        ("900,", "9, iteration_warning_message: Wrap up,"),
        ("'a:f'", "'a:f', returns: {type: string}"),
        ("review, to: done", "review, to: done, fallback: true"),
        ("verdict: {type: string}, extra: {}", "verdict: {enum: [good, bad]}"),
        ("review, to: judge", "review, to: judge, max_times: 2"),
    ];
    let yaml = careful.iter().fold(CARELESS.to_owned(), |yaml, (old, new)| yaml.replace(old, new));
    assert_eq!(standings_of(&yaml), [Standing::Met; 7]);
    assert_eq!(standings_of(CARELESS), [Standing::Missed; 7]);
}

#[test]
fn nothing_applies_to_a_blank_workflow() {
    assert_eq!(standings_of("nodes: {start: {kind: entry}}"), [Standing::NotApplicable; 7]);
}

fn standings_of(yaml: &str) -> Vec<Standing> {
    standings(&read(yaml)).into_iter().map(|(_, standing)| standing).collect()
}
