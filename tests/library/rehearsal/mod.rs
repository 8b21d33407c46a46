//! The reference interpreter, its scripted cast, and scenarios.

mod agreement;
mod forks;
mod generate;
mod runs;
mod scenarios;
mod worst_case;

use loopwright::{compile::Checked, format, model::Workflow, rehearse::Stage};

fn stage_of(workflow: &Workflow) -> Stage {
    Stage::new(Checked::new(workflow).unwrap_or_else(|report| panic!("{:#?}", report.findings)))
}

fn sound_examples() -> impl Iterator<Item = Stage> {
    let examples = loopwright::gallery::EXAMPLES.iter();
    let workflows = examples.map(|example| format::read(example.yaml.as_bytes()).unwrap());
    workflows.filter_map(|workflow| Checked::new(&workflow).ok().map(Stage::new))
}
