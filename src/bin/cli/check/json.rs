//! Findings for scripts.

use serde_json::{Value, json};

use super::verdict::{Diagnostic, Verdict};

pub fn report(verdicts: &[Verdict]) -> Value {
    verdicts.iter().map(file).collect()
}

fn file(verdict: &Verdict) -> Value {
    let findings: Value = verdict.diagnostics.iter().map(finding).collect();
    let budget = verdict.budget.as_ref().map(|budget| {
        let mut figures =
            json!({ "model_calls": budget.model_calls, "tool_calls": budget.tool_calls });
        if let Some(cost) = verdict.cost() {
            figures["cost"] = cost.into();
        }
        figures
    });
    json!({ "file": verdict.file, "findings": findings, "budget": budget })
}

fn finding(Diagnostic { rule, severity, message, nodes, .. }: &Diagnostic) -> Value {
    json!({ "rule": rule, "severity": severity.key(), "message": message, "nodes": nodes })
}
