//! `unmatched-fork`, `write-conflict`, and variables in branches.

use std::sync::Arc;

use loopwright::{
    analysis::DEEPEST_FORK,
    model::{Kind, Owner, Workflow, sketch},
    rehearse::Dice,
    rules::{Severity, check},
};

use super::{
    findings_of, fired,
    generate::{self, VARIABLES},
    parallel_oracle::{Nesting, unset_reads},
    read,
    state::Pairs,
    topology_oracle::Oracle,
};

fn errors(workflow: &Workflow) -> Vec<&'static str> {
    let rules = check(workflow).findings.into_iter().map(|finding| finding.rule);
    rules.filter(|rule| rule.severity == Severity::Error).map(|rule| rule.id).collect()
}

#[test]
fn both_rules_and_variable_flow_agree_with_trying_every_run() {
    let mut times = [0; 4];
    for seed in 0..6000 {
        let mut workflow = generate::with_state(&mut Dice(seed), &VARIABLES);
        if workflow.nodes.values().all(|node| node.kind != Kind::Fork) {
            continue;
        }
        workflow
            .nodes
            .rows_mut()
            .values_mut()
            .for_each(|it| Arc::make_mut(it).loop_feedback = None);
        let oracle = Oracle::new(&workflow);
        let nesting = Nesting::of(&oracle);
        let is_matched = findings_of("unmatched-fork", &workflow).is_empty();
        assert_eq!(is_matched, nesting.is_some(), "seed {seed}");
        times[usize::from(is_matched)] += 1;
        let runs_through = oracle.starts() && oracle.live().iter().all(|id| oracle.can_end(id));
        let Some(nesting) = nesting.filter(|_| runs_through) else { continue };
        let [never_set, unset] = unset_reads(&workflow, &oracle, &nesting);
        assert_eq!(readers("read-before-write", &workflow), never_set, "seed {seed}");
        assert_eq!(readers("write-conflict", &workflow), unset, "seed {seed}");
        times[2] += never_set.len();
        times[3] += unset.len();
    }
    assert!(times.iter().all(|&times| times > 100), "{times:?}");
}

fn readers(rule: &str, workflow: &Workflow) -> Pairs {
    let mut pairs = Pairs::new();
    for finding in findings_of(rule, workflow) {
        let Owner::Named(_, variable) = &finding.places.last().unwrap().owner else { panic!() };
        for place in finding.places.iter().filter(|it| !matches!(it.key, Some("writes" | "as"))) {
            let reader = match &place.owner {
                Owner::Node(id) => id,
                Owner::Edge(edge) => &workflow.edges[*edge].from,
                _ => continue,
            };
            pairs.insert((variable.to_string(), reader.to_string()));
        }
    }
    pairs
}

#[test]
fn one_mistake_is_one_finding() {
    let sound = "entry -> fork -> a -> b -> join -> c -> end; fork -> d -> join";
    assert_eq!(errors(&sketch(sound)), [""; 0]);
    for (mistake, words) in [
        ("fork -> e", "stops at “e”"),
        ("a -!> c", "from “a” to “c” enters or leaves"),
        ("c -!> r -1> b; r -> end", "from “r” to “b” enters or leaves"),
        ("a -!> d", "from “a” to “d” enters or leaves"),
        ("fork -> e -> join2", "to “join2” does not lead to a join"),
        ("c -!> join2", "“join2” with no fork open"),
    ] {
        let findings = findings_of("unmatched-fork", &sketch(&format!("{sound}; {mistake}")));
        let [only] = &findings[..] else { panic!("{mistake}: {findings:?}") };
        assert!(only.message.contains(words), "{}", only.message);
    }
}

#[test]
fn the_fixes_that_add_a_join_leave_no_error() {
    for (chains, label) in [
        ("entry -> a; entry -> b", "Run them in parallel"),
        ("entry -> a -> b -> c -> e -> end; a -> d -> e", "Run them in parallel"),
        ("entry -> a -> b -> c; a -> c", "Run them in parallel"),
        ("entry -> a -> r -> b -> e; r -> e; a -> d -> e", "Run them in parallel"),
        (
            "entry -> fork -> a -> b -> join; a -> c -> join; fork -> d -> join",
            "Run them in parallel",
        ),
        ("entry -> a -> b -> join; a -> c -> join", "Run them in parallel"),
        ("entry -> fork -> a -> c -> end; fork -> b -> c", "Add the join"),
        ("entry -> fork -> a; fork -> b", "Add the join"),
        ("entry -> fork -> a -> join -> end; fork -> b", "Lead it to the join"),
        ("entry -> fork -> a -> join -> c; fork -> b -> c", "Lead it to the join"),
        ("entry -> fork -> r -1> a -> join; r -1> join", "Add an exit from “r”"),
    ] {
        let workflow = sketch(chains);
        let mut fixes = check(&workflow).findings.into_iter().flat_map(|finding| finding.fixes);
        let fix = fixes.find(|fix| fix.label == label).expect(chains);
        assert_eq!(errors(&fix.edit.applied_to(&workflow)), [""; 0], "{chains}");
    }
}

#[test]
fn forks_nest_only_so_deep() {
    let nested = |depth: usize| {
        let forks = (0..depth).map(|n| format!("fork{n} -> "));
        let joins = (0..depth).rev().map(|n| format!("join{n} -> "));
        sketch(&format!("entry -> {}end", forks.chain(joins).collect::<String>()))
    };
    assert_eq!(errors(&nested(DEEPEST_FORK)), [""; 0]);
    for depth in [DEEPEST_FORK + 1, 5000] {
        let findings = findings_of("unmatched-fork", &nested(depth));
        let [only] = &findings[..] else { panic!("{findings:?}") };
        assert!(only.message.contains("none can lie deeper"));
    }
}

const EACH: &str = "
state:
  books: {type: array, input: true, items: {type: object, properties: {title: {type: string}}}}
nodes:
  start: {kind: entry}
  each: {kind: fork, for_each: books, as: book}
  read: {kind: agent, prompt: 'Read {book.title}.'}
  meet: {kind: join}
  last: {kind: agent, prompt: Sum up.}
edges: [{from: start, to: each}, {from: each, to: read}, {from: read, to: meet}, {from: meet, to: last}]";

#[test]
fn an_item_has_the_type_of_its_list_and_lives_only_in_its_branch() {
    assert_eq!(fired(&read(EACH)), [""; 0]);
    for (sound, mistaken, rule) in [
        ("book.title", "book.author", "unknown-variable"),
        ("Sum up.", "'Sum up {book}.'", "write-conflict"),
        ("type: array,", "type: string,", "type-mismatch"),
        ("state:", "state:\n  book: {type: number}", "type-mismatch"),
        ("for_each: books, ", "", "type-mismatch"),
        ("as: book", "as: book, max_items: 0", "invalid-limit"),
        ("as: book", "as: book, max_concurrency: 0", "invalid-limit"),
        ("input: true, ", "", "read-before-write"),
    ] {
        assert!(fired(&read(&EACH.replace(sound, mistaken))).contains(&rule), "{mistaken}");
    }
}

#[test]
fn feedback_from_a_sibling_is_there_on_the_next_pass_if_it_is_always_written() {
    let mut workflow =
        sketch("entry -> fork -> a -> join -> r -> end; fork -> b -> join; r -1> fork");
    workflow.state.rows_mut().insert("notes".into(), loopwright::model::Variable::text().into());
    Arc::make_mut(&mut workflow.nodes.rows_mut()["a"]).loop_feedback = Some("notes".into());
    Arc::make_mut(&mut workflow.nodes.rows_mut()["b"]).writes = vec!["notes".into()];
    assert_eq!(errors(&workflow), [""; 0]);
    Arc::make_mut(&mut workflow.edges).push(sketch("b -!> join").edges[0].clone());
    assert_eq!(errors(&workflow), ["read-before-write"]);
}

#[test]
fn merging_by_append_says_when_values_pile_up_from_pass_to_pass() {
    for (way_back, label) in [
        ("", "Make it a list and merge by append"),
        ("; r -1> fork", "Make it a list and merge by append, keeping every pass"),
    ] {
        let chains = "entry -> fork -> a -> join -> r -> end; fork -> b -> join";
        let mut workflow = sketch(&[chains, way_back].concat());
        let notes = loopwright::model::Variable::text();
        workflow.state.rows_mut().insert("notes".into(), notes.into());
        for writer in ["a", "b"] {
            Arc::make_mut(&mut workflow.nodes.rows_mut()[writer]).writes = vec!["notes".into()];
        }
        Arc::make_mut(&mut workflow.nodes.rows_mut()["r"]).reads = vec!["notes".into()];
        assert_eq!(findings_of("write-conflict", &workflow)[0].fixes[0].label, label);
    }
}

#[test]
fn what_each_item_writes_must_be_read_in_its_branch_or_kept() {
    let text = EACH.replace("state:", "state:\n  gist: {type: string}");
    let text = text.replace("{book.title}.'", "{book.title}.', writes: [gist]");
    let workflow = read(&text);
    assert_eq!(fired(&workflow), ["value-overwritten"]);
    let keep = &findings_of("value-overwritten", &workflow)[0].fixes[0];
    assert_eq!(fired(&keep.edit.clone().applied_to(&workflow)), [""; 0]);
    let with_reader = text
        .replace("to: meet}", "to: file}, {from: file, to: meet}")
        .replace("  meet:", "  file: {kind: agent, prompt: 'File {gist}.'}\n  meet:");
    assert_eq!(fired(&read(&with_reader)), [""; 0]);
}

#[test]
fn a_failure_that_was_to_end_the_run_still_does_and_no_join_is_added_in_vain() {
    let workflow = sketch("entry -> fork -> a -> join; fork -> b -> join; a -!> end");
    let fix = findings_of("unmatched-fork", &workflow).remove(0).fixes.remove(0);
    let mended = fix.edit.applied_to(&workflow);
    assert_eq!(errors(&mended), [""; 0]);
    assert_eq!(mended.edges.last(), sketch("fork -!> end").edges.first());
    let trapped = sketch("entry -> fork -> a -> r; r -1> a");
    assert!(findings_of("unmatched-fork", &trapped)[0].fixes.is_empty());
}

#[test]
fn the_singular_of_a_list_is_taken_for_its_item() {
    let workflow = read(&EACH.replace("as: book", "as: item"));
    assert_eq!(findings_of("unknown-variable", &workflow)[0].fixes[0].label, "Change it to `item`");
}
