use crate::{
    analysis::{Facts, Measure},
    model::Owner,
    rules::{Finding, Rule, Severity, evidence::Witness, wording::grouped},
};

pub static RULE: Rule = Rule {
    id: "over-budget",
    severity: Severity::Warning,
    summary: "The worst case passes the run's limit on model calls or on seconds.",
    explanation: "A run that reaches `limits.max_model_calls` or `limits.max_seconds` is stopped where \
        it stands and ends as incomplete. Some run that keeps every other limit could get that \
        far.\n\n\
        Lower the rounds, caps or timeouts on the dearest path, or raise the limit. If it is \
        meant as a backstop that may cut a run short, leave it.",
    bad: r#"loopwright: 1
limits: { max_model_calls: 10 }
tools:
  search: { effect: read, python: "library:search" }
nodes:
  start: { kind: entry }
  assist: { kind: agent, prompt: Find a book., tools: [search], max_tool_iterations: 15 }
edges:
  - { from: start, to: assist }
"#,
    good: r#"loopwright: 1
limits: { max_model_calls: 10 }
tools:
  search: { effect: read, python: "library:search" }
nodes:
  start: { kind: entry }
  assist: { kind: agent, prompt: Find a book., tools: [search], max_tool_iterations: 5 }
edges:
  - { from: start, to: assist }
"#,
    check,
};

fn check(Facts { workflow, budget, .. }: &Facts, findings: &mut Vec<Finding>) {
    let Some(budget) = budget else { return };
    let calls = workflow.limits.max_model_calls.map(|limit| limit.0 as f64);
    let seconds = workflow.limits.max_seconds.map(|limit| limit.0);
    for (measure, key, unit, worst, limit) in [
        (Measure::ModelCalls, "max_model_calls", "model calls", budget.model_calls as f64, calls),
        (Measure::Seconds, "max_seconds", "seconds", budget.seconds, seconds),
    ] {
        let Some(limit) = limit.filter(|&limit| worst > limit) else { continue };
        let worst = if worst < 1e15 {
            format!("up to {}", grouped(&worst.ceil()))
        } else {
            "countless".to_owned()
        };
        let limit = grouped(&limit);
        let message = format!(
            "A run may need {worst} {unit}, but is stopped at {limit} and would end incomplete. Lower the limits on the dearest path, or raise this one."
        );
        findings.push(
            RULE.finding(message).at(Owner::Limits.at(key)).shown_by(Witness::Dearest(measure)),
        );
    }
}
