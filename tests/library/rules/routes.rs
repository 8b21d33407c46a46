//! Which routes can be taken, against trying every state.

use std::sync::Arc;

use loopwright::{
    model::{Comparison, Condition, Edge, Owner, Whole, Workflow},
    rehearse::Dice,
};
use serde_json::{Value, json};

use super::{findings_of, generate::parse, read};

const ROUTER: &str = "
state:
  size: {type: integer, minimum: 0, maximum: 4}
  share: {type: number}
  colour: {enum: [red, green, blue]}
  note: {type: object, properties: {urgent: {type: boolean}}}
nodes: {pick: {kind: router, decided_by: rules}, done: {kind: end}}";

const PATHS: [&str; 4] = ["size", "share", "colour", "note.urgent"];

/// Enough states to tell all the generated conditions apart, with a value for each of `PATHS`.
fn states() -> Vec<[Value; 4]> {
    let mut states = Vec::new();
    for (size, share) in
        (0..5).flat_map(|size| (1..6).map(move |half| (size, f64::from(half) / 2.0)))
    {
        for colour in ["red", "green", "blue"] {
            let urgent = [json!(true), json!(false), Value::Null];
            states.extend(urgent.map(|it| [json!(size), json!(share), json!(colour), it]));
        }
    }
    states
}

fn condition(dice: &mut Dice, paths: usize) -> Condition {
    let comparisons = ["equal", "not_equal", "less", "at_most", "greater", "at_least"];
    let path = (dice.index(2) + paths) % PATHS.len();
    let (comparisons, values) = match path {
        0 => (&comparisons[..], json!([0, 1, 2, 2.5, 4, 5])),
        1 => (&comparisons[..], json!([1, 2])),
        2 => (&comparisons[..2], json!(["red", "green", "blue", "pink"])),
        _ => (&comparisons[..2], json!([true, false, null])),
    };
    let value = dice.pick(values.as_array().unwrap());
    parse(json!({"variable": PATHS[path], "is": dice.pick(comparisons), "value": value}))
}

fn holds(condition: &Condition, state: &[Value; 4]) -> bool {
    let found = &state[PATHS.iter().position(|path| *path == condition.variable).unwrap()];
    let numbers = found.as_f64().zip(condition.value.as_f64());
    let is_equal = numbers.map_or(*found == condition.value, |(a, b)| a == b);
    let is_less = numbers.is_some_and(|(a, b)| a < b);
    match condition.is {
        Comparison::Equal => is_equal,
        Comparison::NotEqual => !is_equal,
        Comparison::Less => is_less,
        Comparison::AtMost => is_less || is_equal,
        Comparison::Greater => !is_less && !is_equal,
        _ => !is_less,
    }
}

fn never_taken(workflow: &Workflow) -> Vec<Owner> {
    let findings = findings_of("route-never-taken", workflow);
    findings.into_iter().map(|finding| finding.places[0].owner.clone()).collect()
}

#[test]
fn coverage_agrees_with_trying_every_state() {
    let (router, states) = (read(ROUTER), states());
    let mut complete = 0;
    for seed in 0..1500 {
        let dice = &mut Dice(seed);
        let paths = dice.index(PATHS.len());
        let routes = (0..1 + dice.roll(6)).map(|_| Edge {
            when: (0..1 + dice.roll(2)).map(|_| condition(dice, paths)).collect(),
            max_times: dice.one_in(6).then_some(Whole(1)),
            ..Edge::new("pick", "done")
        });
        let workflow =
            Workflow { edges: Arc::new(routes.map(Arc::new).collect()), ..router.clone() };

        let mut unmatched: Vec<_> = states.iter().collect();
        let mut never = Vec::new();
        for (index, route) in workflow.edges.iter().enumerate() {
            let matches = |state: &&[Value; 4]| route.when.iter().all(|it| holds(it, state));
            never.extend((!unmatched.iter().any(matches)).then_some(Owner::Edge(index)));
            unmatched.retain(|state| route.max_times.is_some() || !matches(state));
        }
        assert_eq!(never_taken(&workflow), never, "seed {seed}");
        let is_complete = findings_of("no-otherwise-route", &workflow).is_empty();
        assert_eq!(is_complete, unmatched.is_empty(), "seed {seed}");
        complete += u32::from(is_complete);
    }
    assert!(complete > 100, "{complete}");
}

#[test]
fn an_otherwise_counts_only_while_it_is_open() {
    let with = |routes: &str| read(&format!("{ROUTER}\nedges: [{routes}]"));
    let (open, capped) = ("{from: pick, to: done}", "{from: pick, to: done, max_times: 1}");
    assert_eq!(findings_of("no-otherwise-route", &with(capped)).len(), 1);
    assert_eq!(never_taken(&with(&format!("{capped}, {open}"))), []);
    assert_eq!(never_taken(&with(&format!("{open}, {capped}"))), [Owner::Edge(1)]);
}

#[test]
fn the_way_out_of_a_spent_cap_keeps_the_conditions_and_is_incomplete() {
    let routes = "{from: pick, to: done, when: [{variable: note, is: empty}]}, \
        {from: pick, to: done, max_times: 1}";
    let workflow = read(&format!("{ROUTER}\nedges: [{routes}]"));
    let [fix] = &findings_of("no-otherwise-route", &workflow)[0].fixes[..] else { panic!() };
    let fixed = fix.edit.clone().applied_to(&workflow);
    assert_eq!(fixed.nodes[&fixed.edges[2].to].status, loopwright::model::EndStatus::Incomplete);
}

#[test]
fn empty_and_not_empty_cover_everything() {
    let route = |is| format!("{{from: pick, to: done, when: [{{variable: note, is: {is}}}]}}");
    let routes = ["empty", "not_empty", "empty"].map(route).join(", ");
    let workflow = read(&format!("{ROUTER}\nedges: [{routes}]"));
    assert_eq!(findings_of("no-otherwise-route", &workflow), []);
    assert_eq!(never_taken(&workflow), [Owner::Edge(2)]);
}

#[test]
fn a_second_otherwise_is_told_to_get_a_condition() {
    let route = "{from: pick, to: done}";
    let found =
        findings_of("route-never-taken", &read(&format!("{ROUTER}\nedges: [{route}, {route}]")));
    assert!(found[0].message.ends_with("Give it a condition, move it up, or delete it."));
}
