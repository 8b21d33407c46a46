mod bundles;
mod exporting;
mod importing;
mod samples;

use loopwright::{
    format::{self, Opened},
    model::Workflow,
    rules::{self, Severity},
};
use serde_json::Value;

/// A sound workflow: write with a worker's help, judge, and either go back or send.
fn asl() -> Value {
    serde_json::from_str(include_str!("../../fixtures/agentish.json")).unwrap()
}

fn open(file: &Value) -> Opened {
    format::open(file.to_string().as_bytes()).unwrap()
}

fn errors(workflow: &Workflow) -> Vec<&'static str> {
    let findings = rules::check(workflow).findings.into_iter();
    let errors = findings.filter(|finding| finding.rule.severity == Severity::Error);
    let mut rules: Vec<_> = errors.map(|finding| finding.rule.id).collect();
    rules.sort_unstable();
    rules.dedup();
    rules
}

#[track_caller]
fn assert_mentions(sentences: &[String], words: &[&str]) {
    for word in words {
        assert!(sentences.iter().any(|it| it.contains(word)), "{word} is not in {sentences:#?}");
    }
}
