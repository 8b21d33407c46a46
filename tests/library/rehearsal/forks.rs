//! Forks on the virtual clock.

use std::sync::Arc;

use loopwright::{
    format,
    model::{DecidedBy, Kind, Node, Scenario, Status, Whole, Workflow, sketch},
    rehearse::{Rehearsal, Stage, Tracing},
};
use serde_json::json;

use super::{runs::scenario, stage_of};

fn for_each(chains: &str, max_concurrency: Option<Whole>) -> Workflow {
    let mut workflow = sketch(chains);
    let list = serde_json::from_value(json!({"type": "array", "input": true})).unwrap();
    workflow.state.rows_mut().insert("list".into(), list);
    for node in workflow.nodes.rows_mut().values_mut().filter(|it| it.kind == Kind::Fork) {
        let fork = Arc::make_mut(node);
        (fork.for_each, fork.r#as) = (Some("list".into()), Some("item".into()));
        fork.max_concurrency = max_concurrency;
    }
    workflow
}

fn worst(workflow: &Workflow) -> Rehearsal {
    stage_of(workflow).play(&Scenario { worst_case: true, ..Scenario::default() }, Tracing::On)
}

#[test]
fn time_is_that_of_the_longest_branch_or_the_longest_lane() {
    let seconds = |workflow: &Workflow| worst(workflow).books.outcome.usage.seconds;
    let one = seconds(&sketch("entry -> a"));
    assert_eq!(seconds(&sketch("entry -> fork -> a -> b -> join; fork -> c -> join")), 2.0 * one);
    assert_eq!(seconds(&for_each("entry -> fork -> a -> join", None)), one);
    assert_eq!(seconds(&for_each("entry -> fork -> a -> join", Some(Whole(4)))), 3.0 * one);
}

#[test]
fn a_snapshot_shows_an_item_in_its_branch_and_not_after_the_join() {
    let workflow = for_each("entry -> fork -> a -> join", None);
    let (stage, rehearsal) = (stage_of(&workflow), worst(&workflow));
    let has_item = |moment| stage.snapshot(&rehearsal, moment).state.contains_key("item");
    assert!(has_item(rehearsal.trace.iter().position(|moment| &*moment.node == "a").unwrap()));
    assert!(!has_item(usize::MAX));
    assert_eq!((rehearsal.books.visits_to("a"), rehearsal.books.visits_to("join")), (10, 1));
}

#[test]
fn lists_within_lists_cannot_hang_a_rehearsal() {
    let forks = (0..16).map(|n| format!("fork{n} -> "));
    let chain: String = forks.chain((0..16).rev().map(|n| format!("join{n} -> "))).collect();
    let rehearsal = worst(&for_each(&format!("entry -> {chain}end"), None));
    assert_eq!((rehearsal.is_cut_short, rehearsal.books.outcome.status), (true, Status::Paused));
}

#[test]
fn what_follows_each_answer_adds_up_and_counts_against_the_time_limit() {
    let play = |limits: &str| {
        let yaml = format!(
            "loopwright: 1
limits: {limits}
tools: {{ erase: {{ effect: destructive, python: 'mine:erase' }} }}
nodes:
  entry: {{ kind: entry }}
  fork: {{ kind: fork }}
  a: {{ kind: tool, tool: erase }}
  b: {{ kind: tool, tool: erase }}
  c: {{ kind: agent, prompt: Think. }}
  join: {{ kind: join }}
edges: [{{ from: entry, to: fork }}, {{ from: fork, to: a }}, {{ from: fork, to: b }},
  {{ from: fork, to: c }}, {{ from: a, to: join }}, {{ from: b, to: join }}, {{ from: c, to: join }}]"
        );
        let stage = stage_of(&format::read(yaml.as_bytes()).unwrap());
        let outcome = stage.play(&Scenario::default(), Tracing::Off).books.outcome;
        (outcome.reason, outcome.usage.seconds)
    };
    assert_eq!(play("{}"), (None, 2.0 + 0.5 + 0.5));
    assert_eq!(play("{ max_seconds: 2.75 }"), (Some("time_limit"), 2.75));
}

/// Refunds each line of each order that is worth more than 100.
fn refunds() -> Stage {
    let yaml = "loopwright: 1
state:
  orders:
    type: array
    input: true
    items: {properties: {lines: {type: array, items: {properties: {sum: {type: number}}}}}}
tools: {pay: {python: 'mine:pay'}}
nodes:
  entry: {kind: entry}
  orders: {kind: fork, for_each: orders, as: order, max_items: 3}
  lines: {kind: fork, for_each: order.lines, as: line, max_items: 4}
  big: {kind: router, decided_by: rules}
  refund: {kind: tool, tool: pay}
  inner: {kind: join}
  outer: {kind: join}
edges:
  - {from: entry, to: orders}
  - {from: orders, to: lines}
  - {from: lines, to: big}
  - {from: big, to: inner, when: [{variable: line.sum, is: at_most, value: 100}]}
  - {from: big, to: refund}
  - {from: refund, to: inner}
  - {from: inner, to: outer}";
    stage_of(&format::read(yaml.as_bytes()).unwrap())
}

#[test]
fn made_up_items_steer_the_rules_in_their_branches() {
    let stage = refunds();
    let refunded = |yaml: &str| {
        let (rehearsal, failures) = stage.judge(&scenario(yaml));
        assert_eq!(failures, [""; 0], "{yaml}");
        rehearsal.books.visits_to("refund")
    };
    assert_eq!(refunded(""), 0);
    assert_eq!(refunded("nodes: {big: [{route: refund}]}"), 4);
    assert_eq!(refunded("nodes: {big: [{route: inner}, {route: refund}, {route: inner}]}"), 1);
    assert_eq!(refunded("worst_case: true"), 12);
    let with_refunds = (0..100).filter(|seed| refunded(&format!("seed: {seed}")) > 0).count();
    assert!((15..60).contains(&with_refunds), "{with_refunds}");
}

#[test]
fn each_item_takes_the_next_cue_for_rules_that_test_what_it_writes() {
    let yaml = "loopwright: 1
state: {list: {type: array, input: true}, score: {type: number}}
nodes:
  entry: {kind: entry}
  fork: {kind: fork, for_each: list, as: item}
  rate: {kind: agent, prompt: '{item}', writes: [score]}
  gate: {kind: router, decided_by: rules}
  praise: {kind: agent, prompt: Praise it.}
  join: {kind: join}
edges: [{from: entry, to: fork}, {from: fork, to: rate}, {from: rate, to: gate},
  {from: gate, to: praise, when: [{variable: score, is: greater, value: 9}]},
  {from: gate, to: join}, {from: praise, to: join}]";
    let stage = stage_of(&format::read(yaml.as_bytes()).unwrap());
    let (run, failures) = stage.judge(&scenario("nodes: {gate: [{route: praise}, {route: join}]}"));
    assert_eq!((run.books.visits_to("praise"), failures), (1, vec![]));
    let cues = scenario("nodes: {gate: [{route: praise}, {route: join}]}");
    let takes = stage.snapshot(&stage.play(&cues, Tracing::On), usize::MAX).takes;
    assert_eq!([3, 4].map(|route| takes.get(&route)), [Some(&0), Some(&1)], "both stay lit");
}

#[test]
fn an_input_steers_the_rules_in_any_branch() {
    let yaml = "loopwright: 1
state: {size: {type: number, input: true}}
nodes:
  entry: {kind: entry}
  fork: {kind: fork}
  gate: {kind: router, decided_by: rules}
  split: {kind: agent, prompt: Split it.}
  join: {kind: join}
edges: [{from: entry, to: fork}, {from: fork, to: join}, {from: fork, to: gate},
  {from: gate, to: split, when: [{variable: size, is: greater, value: 100}]},
  {from: gate, to: join}, {from: split, to: join}]";
    let stage = stage_of(&format::read(yaml.as_bytes()).unwrap());
    assert_eq!(stage.judge(&scenario("nodes: {gate: [{route: split}]}")).1, [""; 0]);
}

/// The failures of a sketch whose routers follow rules. Each condition is an edge's ends and a test.
fn failures_under_rules(chains: &str, state: &str, conditions: &[&str], cues: &str) -> Vec<String> {
    let mut workflow = sketch(chains);
    let file = format!("{{loopwright: 1, nodes: {{}}, state: {{{state}}}}}");
    workflow.state = format::read(file.as_bytes()).unwrap().state;
    for (id, node) in workflow.nodes.rows_mut() {
        let node = Arc::make_mut(node);
        match node.kind {
            Kind::Router => {
                *node = Node { decided_by: DecidedBy::Rules, ..Node::new(Kind::Router, "") }
            }
            Kind::Fork if workflow.state.contains_key("list") => {
                (node.for_each, node.r#as) = (Some("list".into()), Some(format!("of_{id}").into()));
            }
            _ => {}
        }
    }
    for edge in Arc::make_mut(&mut workflow.edges).iter_mut().map(Arc::make_mut) {
        let ends = format!("{} {} ", edge.from, edge.to);
        for test in conditions.iter().filter_map(|it| it.strip_prefix(&ends)) {
            let [variable, is, value] = test.split(' ').collect::<Vec<_>>()[..] else { panic!() };
            let value: serde_json::Value = value.parse().unwrap();
            let test = json!({"variable": variable, "is": is, "value": value});
            edge.when.push(serde_json::from_value(test).unwrap());
        }
    }
    stage_of(&workflow).judge(&scenario(&format!("{cues}, expect: {{status: answered}}"))).1
}

const NUMBERS: &str = "list: {type: array, items: {type: number}, input: true}";
const SIZE: &str = "size: {type: number, input: true}";

#[test]
fn a_cue_outranks_a_router_that_has_none() {
    let two_forks = "entry -> fork1 -> r1 -> a -> join1; r1 -> join1; \
        join1 -> fork2 -> r2 -> b -> join2; r2 -> join2";
    let conditions = ["r1 a of_fork1 less 10", "r2 b of_fork2 greater 100"];
    for cues in ["nodes: {r1: [{route: a}]}", "nodes: {r2: [{route: b}]}"] {
        assert_eq!(failures_under_rules(two_forks, NUMBERS, &conditions, cues), [""; 0]);
    }
    let in_turn = "entry -> r1 -> a -> r2 -> b; r1 -> r2 -> c";
    let conditions = ["r1 a size at_most 10", "r2 b size greater 100"];
    let cues = "nodes: {r2: [{route: b}]}";
    assert_eq!(failures_under_rules(in_turn, SIZE, &conditions, cues), [""; 0]);
}

#[test]
fn a_wide_fork_hides_no_rules_after_it() {
    let branches: String = (0..200).map(|n| format!("fork -> a{n} -> join; ")).collect();
    let chains = format!("entry -> fork; {branches}join -> r -> b; r -> c");
    let (conditions, cues) = (["r b size greater 100"], "nodes: {r: [{route: b}]}");
    assert_eq!(failures_under_rules(&chains, SIZE, &conditions, cues), [""; 0]);
}

#[test]
fn an_item_that_passes_a_router_by_uses_none_of_its_cues() {
    let chains = "entry -> fork -> r1 -> join; r1 -> r2 -> a -> join; r2 -> b -> join";
    let conditions = ["r1 join of_fork less 0", "r2 a of_fork greater 100"];
    let cues = "nodes: {r1: [{route: join}, {route: r2}], r2: [{route: a}, {route: b}]}";
    assert_eq!(failures_under_rules(chains, NUMBERS, &conditions, cues), [""; 0]);
}

#[test]
fn an_item_is_never_steered_out_of_its_declared_type() {
    let state = "list: {type: array, input: true}, of_fork: {type: string, minLength: 1}";
    let chains = "entry -> fork -> r -> a -> join; r -> join";
    assert_eq!(
        failures_under_rules(chains, state, &["r a of_fork empty null"], "seed: null"),
        [""; 0]
    );
}
