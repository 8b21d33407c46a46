//! The checker: each rule's examples, oracles on generated workflows, and every fix.

mod checklist;
mod examples;
mod fixes;
pub mod generate;
mod names;
mod parallel;
mod parallel_oracle;
mod placeholders;
mod routes;
mod scale;
mod state;
mod tools;
mod topology;
mod topology_oracle;
mod typing;

use loopwright::{
    format,
    model::Workflow,
    rules::{Finding, check},
};

pub fn read(yaml: &str) -> Workflow {
    let read = format::read(format!("loopwright: 1\n{yaml}").as_bytes());
    read.unwrap_or_else(|error| panic!("{error}\n{yaml}"))
}

pub fn fired(workflow: &Workflow) -> Vec<&'static str> {
    check(workflow).findings.iter().map(|finding| finding.rule.id).collect()
}

pub fn findings_of(rule: &str, workflow: &Workflow) -> Vec<Finding> {
    check(workflow).findings.into_iter().filter(|finding| finding.rule.id == rule).collect()
}
