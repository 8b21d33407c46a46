//! The largest workflows, on a stack far smaller than a browser's.

use std::sync::Arc;

use loopwright::{
    model::{MAX_NODES, Variable, Workflow, sketch},
    rules::{check, fix_all},
};

use super::findings_of;

fn on_a_small_stack(test: fn()) {
    std::thread::Builder::new().stack_size(128 * 1024).spawn(test).unwrap().join().unwrap();
}

/// Agents in a line after `start`, each reading what the one before it wrote.
fn chain(length: usize, start: &str, finish: &str, read_as: &str) -> Workflow {
    let agents: Vec<_> = (0..length).map(|number| format!("a{number}")).collect();
    let mut workflow = sketch(&format!("{start} {} {finish}", agents.join(" -> ")));
    for (number, id) in agents.iter().enumerate() {
        let name = format!("value_{}", number % 1000);
        let agent = Arc::make_mut(&mut workflow.nodes.rows_mut()[id.as_str()]);
        agent.prompt = match number {
            0 => "Begin.".to_owned(),
            _ => format!("Improve {{{read_as}_{}}}.", (number - 1) % 1000),
        };
        agent.writes = vec![name.as_str().into()];
        workflow.state.rows_mut().insert(name.into(), Arc::new(Variable::text()));
    }
    workflow
}

#[test]
fn the_longest_chain_is_checked() {
    on_a_small_stack(|| {
        let report = check(&chain(MAX_NODES - 1, "entry ->", "", "value"));
        assert_eq!(report.findings, []);
        assert_eq!(report.budget.unwrap().model_calls, 3 * (MAX_NODES as u64 - 1));
    });
}

#[test]
fn the_largest_loop_is_found_shown_and_capped() {
    on_a_small_stack(|| {
        let workflow = chain(MAX_NODES - 3, "entry ->", "-> r -> a0; r -> end", "value");
        let finding = findings_of("uncapped-loop", &workflow).remove(0);
        assert_eq!(finding.evidence(&workflow).edges.len(), MAX_NODES - 2);
        assert_eq!(finding.fixes.len(), 1);
    });
}

#[test]
fn each_of_a_thousand_variables_is_followed() {
    let workflow = chain(1001, "entry -> r ->", "; r -> a130; r -> a900", "value");
    let unset = findings_of("read-before-write", &workflow).into_iter().flat_map(|it| it.nodes);
    assert_eq!(unset.collect::<Vec<_>>(), ["a130".into(), "a900".into()]);
}

#[test]
fn a_thousand_typos_are_fixed_together() {
    let [misspelt, sound] = ["vaule", "value"].map(|name| chain(2000, "entry ->", "", name));
    assert!(fix_all(&misspelt) == sound);
}
