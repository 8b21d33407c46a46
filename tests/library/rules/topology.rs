//! The topology rules, against the oracle and on shapes that are easy to get wrong.

use std::collections::BTreeMap;

use loopwright::{
    model::{Owner, Workflow, sketch},
    rehearse::Dice,
    rules::{RULES, check},
};

use super::{
    findings_of, fired, generate, read,
    topology_oracle::{Oracle, Verdict},
};

const TOPOLOGY_RULES: usize = 14;

fn verdicts(workflow: &Workflow) -> Vec<Verdict> {
    let findings = check(workflow).findings.into_iter();
    let mut verdicts: Vec<Verdict> = findings
        .filter(|finding| RULES[..TOPOLOGY_RULES].contains(&finding.rule))
        .map(|finding| (finding.rule.id, finding.nodes.iter().map(|id| id.to_string()).collect()))
        .collect();
    verdicts.sort();
    verdicts
}

#[test]
fn every_rule_agrees_with_the_oracle() {
    let mut times_fired = BTreeMap::<_, u32>::new();
    for seed in 0..3000 {
        let workflow = generate::graph(&mut Dice(seed));
        let verdicts = verdicts(&workflow);
        assert_eq!(verdicts, Oracle::new(&workflow).verdicts(), "seed {seed}");
        verdicts.iter().for_each(|(rule, _)| *times_fired.entry(*rule).or_default() += 1);
    }
    assert_eq!(times_fired.len(), TOPOLOGY_RULES);
    assert!(times_fired.values().all(|&times| times >= 30), "{times_fired:?}");
}

#[test]
fn findings_do_not_depend_on_the_order_of_nodes_or_edges() {
    let shown = |workflow: &Workflow| -> Vec<_> {
        let findings = check(workflow).findings.into_iter();
        let labels = |fixes: Vec<loopwright::rules::Fix>| fixes.into_iter().map(|fix| fix.label);
        findings.map(|it| (it.message, it.nodes, labels(it.fixes).collect::<Vec<_>>())).collect()
    };
    for seed in 0..2000 {
        let dice = &mut Dice(seed);
        let workflow = generate::anything(dice);
        assert_eq!(shown(&workflow), shown(&generate::shuffled(dice, &workflow)), "seed {seed}");
    }
}

#[test]
fn one_mistake_is_one_finding() {
    for (chains, expected) in [
        ("entry -> r -> a -> c; r -> b -> c", &[][..]),
        ("a -> b -> end", &["entry-count"]),
        ("entry; a -> b -> end", &["entry-not-connected"]),
        ("entry -> missing; a -> end", &["invalid-edge"]),
        ("entry -> end; a -> b -> r -> a; r -> c", &["unreachable-node"]),
        ("entry -> t -> r -2> t; r -> missing", &["invalid-edge"]),
        ("entry -> r1 -> end; r1 -> t1 -> t2 -> t1", &["loop-without-router"]),
        ("entry -> r1 -> end; r1 -> t -> r2 -> a -> t; r2 -> t", &["loop-without-exit"]),
        ("entry -> r -1> a; r -1> b", &["loop-without-exit"]),
    ] {
        let rules: Vec<_> = verdicts(&sketch(chains)).into_iter().map(|(rule, _)| rule).collect();
        assert_eq!(rules, expected, "{chains}");
    }
}

#[test]
fn the_cap_goes_on_the_way_back_and_never_on_the_last_exit() {
    for (chains, expected) in [
        ("entry -> a -> r -> end; r -> b -> a", &["r>b"][..]),
        ("entry -> a -> r1 -> b -> r2 -> a; r1 -> c -> d -> r2 -> end", &["r2>a"]),
        ("entry -> r -> a -> r -> end", &["r>a"]),
        ("entry -> r1 -> end; r1 -> r2 -> a -> r2 -> b -> r1", &["r2>a", "r1>r2"]),
        ("entry -> a -> end; a -!> r -> a; r -1> end", &[]),
    ] {
        let workflow = sketch(chains);
        let finding = findings_of("uncapped-loop", &workflow).remove(0);
        let fixed = finding.fixes.iter().map(|fix| fix.edit.clone().applied_to(&workflow));
        let edges = fixed.flat_map(|fixed| Vec::clone(&fixed.edges));
        let capped = edges.filter(|edge| edge.max_times.is_some_and(|cap| cap.0 == 3));
        let mut capped: Vec<_> = capped.map(|edge| format!("{}>{}", edge.from, edge.to)).collect();
        capped.sort_by(|a, b| b.cmp(a));
        assert_eq!(capped, expected, "{chains}");
    }
}

#[test]
fn evidence_is_the_loop_itself() {
    let workflow = sketch("entry -> a -> b -> r -2> a; r -> end");
    let evidence = findings_of("loop-mode-missing", &workflow)[0].evidence(&workflow);
    assert_eq!(evidence.nodes, ["a".into(), "b".into(), "r".into()]);
    assert_eq!(evidence.edges, [1, 2, 3]);
}

#[test]
fn long_lists_are_cut_short() {
    let island = findings_of("unreachable-node", &sketch("entry -> end; e -> d -> c -> b -> a"));
    assert!(island[0].message.contains("“e”, “a” and 3 more"), "{}", island[0].message);
}

#[test]
fn every_number_has_a_range() {
    let workflow = read(
        "limits: {max_visits: 0, max_model_calls: 0, max_seconds: 0}
models:
  default: {temperature: -1, timeout_seconds: 0, retries: -1, context_tokens: 0, max_output_tokens: 0, input_price: -1, output_price: 1e300}
tools:
  t: {python: 'm:f', timeout_seconds: -1, retries: -1, retry_delay_seconds: -1, max_result_chars: 0}
nodes:
  start: {kind: entry}
  a: {kind: agent, prompt: Go, tools: [t], max_tool_iterations: 1000000001, max_tool_calls: 0, warn_at: 1.1, max_output_retries: -1}
edges: [{from: start, to: a}]",
    );
    assert_eq!(fired(&workflow), ["invalid-limit"; 18]);
    let places = check(&workflow).findings.into_iter().flat_map(|finding| finding.places);
    let of_the_run: Vec<_> =
        places.filter(|it| it.owner == Owner::Limits).flat_map(|it| it.key).collect();
    assert_eq!(of_the_run, ["max_visits", "max_model_calls", "max_seconds"]);

    let mend_first = |workflow: &Workflow| {
        Some(check(workflow).findings.first()?.fixes[0].edit.clone().applied_to(workflow))
    };
    assert_eq!(std::iter::successors(Some(workflow), mend_first).take(30).count(), 19);
}

#[test]
fn a_fresh_start_hears_the_router_unless_the_loop_already_tells_it_something() {
    for (settings, expected) in [
        ("prompt: Write.", Some("routing_reason")),
        ("prompt: 'Follow {plan}.'", Some("routing_reason")),
        ("prompt: 'Mind {notes}.'", None),
        ("reads: [notes]", None),
        ("prompt: 'Mind {routing_reason}.'", None),
        ("loop_feedback: notes", Some("notes")),
    ] {
        let workflow = read(&format!(
            "state: {{plan: {{type: string}}, notes: {{type: string, default: ''}}}}
nodes:
  start: {{kind: entry}}
  before: {{kind: agent, writes: [plan]}}
  draft: {{kind: agent, {settings}}}
  critic: {{kind: agent, writes: [notes]}}
  review: {{kind: router}}
edges: [{{from: start, to: before}}, {{from: before, to: draft}}, {{from: draft, to: critic}},
  {{from: critic, to: review}}, {{from: review, to: draft}}]"
        ));
        let fresh = findings_of("loop-mode-missing", &workflow).remove(0).fixes.remove(0);
        let fixed = fresh.edit.applied_to(&workflow);
        assert_eq!(fixed.nodes["draft"].loop_feedback.as_deref(), expected, "{settings}");
    }
}

#[test]
fn conditions_that_a_model_would_ignore_can_become_the_description() {
    let workflow = super::read(
        "nodes: {r: {kind: router}, e: {kind: end}}
edges: [{from: r, to: e, when: [{variable: size, is: at_most, value: 3}]}]",
    );
    let fix = findings_of("invalid-edge", &workflow).remove(0).fixes.remove(0);
    let fixed = fix.edit.applied_to(&workflow);
    assert_eq!((&*fixed.edges[0].description, fixed.edges[0].when.len()), ("size ≤ 3", 0));
}
