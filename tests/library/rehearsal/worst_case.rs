//! Runs against the budget: none passes it, and the worst reaches it.

use loopwright::{
    analysis::{Budget, Graph},
    format,
    model::{Kind, Scenario},
    rehearse::{Stage, Tracing, Usage},
};

use super::{
    generate::{self, Obstacles},
    sound_examples, stage_of,
};

fn budget(stage: &Stage) -> Budget {
    Budget::of(&Graph::new(stage.checked.workflow()))
}

fn worst(stage: &Stage) -> Usage {
    let scenario = Scenario { worst_case: true, ..Scenario::default() };
    stage.play(&scenario, Tracing::Off).books.outcome.usage
}

#[test]
fn no_run_passes_the_budget() {
    for seed in 0..150 {
        let stage = generate::workflow(seed, Obstacles::Some);
        let budget = budget(&stage);
        let scenarios = (0..6).map(|run| generate::scenario(&stage, seed * 6 + run));
        let runs = scenarios.map(|it| stage.play(&it, Tracing::Off).books.outcome.usage);
        for used in runs.chain([worst(&stage)]) {
            let is_within = used.model_calls <= budget.model_calls
                && used.tool_calls <= budget.tool_calls
                && used.seconds <= budget.seconds;
            assert!(is_within, "seed {seed}: {used:?} passes {budget:?}");
        }
    }
}

#[test]
fn the_worst_run_reaches_the_budget() {
    let mut with_forks = 0;
    for seed in 0..300 {
        let stage = generate::workflow(seed, Obstacles::None);
        let has_fork = stage.checked.steps().values().any(|step| step.node.kind == Kind::Fork);
        let budget = budget(&stage);
        if budget.exact || !has_fork {
            assert_eq!(worst(&stage).model_calls, budget.model_calls, "seed {seed}");
            with_forks += usize::from(has_fork);
        }
    }
    assert!(with_forks > 10, "{with_forks}");
}

#[test]
fn it_does_so_in_every_example() {
    for stage in sound_examples() {
        assert_eq!(worst(&stage).model_calls, budget(&stage).model_calls);
    }
}

#[test]
fn it_steers_the_rules_of_the_alert_triage_example() {
    let Ok(file) = std::fs::read("../shared/examples/alert-triage.yaml") else {
        return eprintln!("skipped: ../shared is absent");
    };
    let used = worst(&stage_of(&format::read(&file).unwrap()));
    assert_eq!((used.model_calls, used.tool_calls), (193, 320));
}
