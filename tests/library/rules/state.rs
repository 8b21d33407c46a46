//! `read-before-write` and `value-overwritten`, against every walk through generated workflows.

use std::collections::BTreeSet;

use loopwright::{
    analysis::uses,
    model::{DecidedBy, Kind, Merge, Namespace, Owner, Workflow},
    rehearse::Dice,
};

use super::{
    findings_of,
    generate::{self, VARIABLES},
    read,
    topology_oracle::Oracle,
};

/// Variables, each with a node.
pub type Pairs = BTreeSet<(String, String)>;

fn reported(rule: &str, workflow: &Workflow) -> Pairs {
    let mut pairs = Pairs::new();
    for finding in findings_of(rule, workflow) {
        let Owner::Named(_, variable) = &finding.places.last().unwrap().owner else { panic!() };
        pairs.extend(finding.nodes.iter().map(|node| (variable.to_string(), node.to_string())));
        assert!(!finding.evidence(workflow).edges.is_empty(), "{}", finding.message);
    }
    pairs
}

/// The node, and those of its workers, that read the variable on every visit to it.
pub fn readers<'a>(oracle: &Oracle<'a>, id: &'a str, variable: &str) -> Vec<&'a str> {
    let reads = |id: &&str| {
        let node = oracle.node(id);
        let mentions = |text: &str| text.contains(&format!("{{{variable}}}"));
        let is_shown = mentions(&node.prompt) || node.reads.contains(&variable.into());
        match (node.kind, node.decided_by) {
            (Kind::Router, DecidedBy::Rules) => {
                oracle.from(id).iter().flat_map(|edge| &edge.when).any(|it| it.variable == variable)
            }
            (Kind::Router, DecidedBy::Person) => is_shown,
            _ => {
                let arguments = serde_json::to_string(&node.arguments).unwrap();
                let texts = [&node.system_prompt, &node.iteration_warning_message, &arguments];
                is_shown || texts.into_iter().any(|text| mentions(text))
            }
        }
    };
    let workers = oracle.bindings.iter().filter(|edge| &*edge.from == id).map(|edge| &*edge.to);
    workers.chain([id]).filter(reads).collect()
}

/// Every path from `start` that meets no node twice, and each with one more step that does.
fn paths<'a>(oracle: &Oracle<'a>, start: &'a str, variable: &str) -> Vec<Vec<&'a str>> {
    let mut paths = vec![vec![start]];
    let mut next = 0;
    while let Some(path) = paths.get(next).cloned() {
        next += 1;
        let (last, earlier) = path.split_last().unwrap();
        let writes = oracle.node(last).writes.contains(&variable.into());
        for edge in oracle.from(last) {
            if !earlier.contains(last) && (!writes || oracle.fails(edge)) {
                paths.push([&path[..], &[&edge.to]].concat());
            }
        }
    }
    paths
}

fn unset_reads(workflow: &Workflow) -> Pairs {
    let oracle = Oracle::new(workflow);
    let mut pairs = Pairs::new();
    for variable in VARIABLES.into_iter().filter(|&it| !workflow.state[it].is_set_from_the_start())
    {
        for path in oracle.entries().into_iter().flat_map(|entry| paths(&oracle, entry, variable)) {
            let last = path[path.len() - 1];
            let comes_back = |path: &Vec<&str>| path[1..].contains(&last);
            let is_fed = oracle.node(last).loop_feedback.as_deref() == Some(variable);
            let fed =
                (is_fed && paths(&oracle, last, variable).iter().any(comes_back)).then_some(last);
            let unset = readers(&oracle, last, variable).into_iter().chain(fed);
            pairs.extend(unset.map(|node| (variable.to_owned(), node.to_owned())));
        }
    }
    pairs
}

fn lost_writes(workflow: &Workflow) -> Pairs {
    let oracle = Oracle::new(workflow);
    let mut pairs = Pairs::new();
    for variable in VARIABLES.into_iter().filter(|&it| workflow.state[it].merge == Merge::Replace) {
        let writes = |id: &str| oracle.node(id).writes.contains(&variable.into());
        let is_unclear = |id| !oracle.can_end(id) || oracle.has_refused_edge(id);
        let sees = |id| {
            let is_fed = oracle.node(id).loop_feedback.as_deref() == Some(variable);
            !readers(&oracle, id, variable).is_empty()
                || (is_fed && oracle.after(id, &|_| true).contains(id))
                || (oracle.is_last(id) && !writes(id))
                || is_unclear(id)
        };
        for writer in oracle.live().into_iter().filter(|id| writes(id)) {
            let next = oracle.from(writer).into_iter().filter(|edge| !oracle.fails(edge));
            let mut met = next.flat_map(|edge| paths(&oracle, &edge.to, variable)).flatten();
            if !oracle.is_last(writer) && !is_unclear(writer) && !met.any(sees) {
                pairs.insert((variable.to_owned(), writer.to_owned()));
            }
        }
    }
    pairs
}

#[test]
fn both_rules_agree_with_path_enumeration() {
    let mut times_fired = [0, 0];
    for seed in 0..3000 {
        let workflow = generate::with_state(&mut Dice(seed), &VARIABLES);
        if workflow.nodes.values().any(|node| node.kind == Kind::Fork) {
            continue;
        }
        let (unset, lost) = (unset_reads(&workflow), lost_writes(&workflow));
        assert_eq!(reported("read-before-write", &workflow), unset, "seed {seed}");
        assert_eq!(reported("value-overwritten", &workflow), lost, "seed {seed}");
        times_fired = [times_fired[0] + unset.len(), times_fired[1] + lost.len()];
    }
    assert!(times_fired.iter().all(|&times| times > 100), "{times_fired:?}");
}

const NESTED_LOOPS: &str = "
state: {notes: {type: string}}
nodes:
  start: {kind: entry}
  outer: {kind: router}
  draft: {kind: agent, loop_feedback: notes}
  critic: {kind: agent, writes: [notes]}
  inner: {kind: router, decided_by: rules}
  done: {kind: end}
edges:
  - {from: start, to: outer}
  - {from: outer, to: draft}
  - {from: draft, to: critic}
  - {from: critic, to: inner}
  - {from: inner, to: draft, when: [{variable: notes, is: not_empty}]}
  - {from: inner, to: outer}
  - {from: outer, to: done}";

#[test]
fn feedback_need_not_be_set_on_the_first_visit() {
    assert_eq!(findings_of("read-before-write", &read(NESTED_LOOPS)), []);
}

#[test]
fn the_witness_goes_round_by_the_failure_edge() {
    let workflow = read(&format!("{NESTED_LOOPS}\n  - {{from: critic, to: outer, failure: true}}"));
    let finding = findings_of("read-before-write", &workflow).remove(0);
    assert_eq!(finding.places[0], Owner::Node("draft".into()).at("loop_feedback"));
    assert_eq!(finding.evidence(&workflow).edges, [0, 1, 2, 7]);
}

#[test]
fn a_condition_is_a_use_by_its_router() {
    let notes = uses(&read(NESTED_LOOPS), Namespace::Variable, "notes");
    assert_eq!(notes.readers, ["draft".into(), "inner".into()]);
    assert_eq!(notes.writers, ["critic".into()]);
    let model = uses(&read(NESTED_LOOPS), Namespace::Model, "default");
    assert_eq!(model.readers, ["critic".into(), "draft".into(), "outer".into()]);
}
