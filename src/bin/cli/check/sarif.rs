//! Findings as SARIF 2.1.0, for code scanning.

use loopwright::rules::{RULES, Rule};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::verdict::{Diagnostic, Verdict};

const NOT_IN_A_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub fn report(verdicts: &[Verdict]) -> Value {
    let results = verdicts.iter().flat_map(|verdict| {
        verdict.diagnostics.iter().map(|diagnostic| result(&verdict.file, diagnostic))
    });
    let rules: Value = RULES.iter().map(|rule| descriptor(rule)).collect();
    let driver =
        json!({ "name": "Loopwright", "version": env!("CARGO_PKG_VERSION"), "rules": rules });
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": driver },
            "columnKind": "unicodeCodePoints",
            "results": results.collect::<Value>(),
        }],
    })
}

fn descriptor(rule: &Rule) -> Value {
    json!({
        "id": rule.id,
        "shortDescription": { "text": rule.summary },
        "help": { "text": rule.explanation },
        "defaultConfiguration": { "level": rule.severity.key() },
    })
}

fn result(file: &str, diagnostic: &Diagnostic) -> Value {
    let path = file.replace(std::path::MAIN_SEPARATOR, "/");
    let uri = utf8_percent_encode(path.trim_start_matches("./"), NOT_IN_A_PATH).to_string();
    let (line, column) = diagnostic.location.as_ref().map_or((1, 1), |at| (at.line, at.column));
    json!({
        "ruleId": diagnostic.rule,
        "level": diagnostic.severity.key(),
        "message": { "text": diagnostic.message },
        "locations": [{
            "physicalLocation": {
                "artifactLocation": { "uri": uri },
                "region": { "startLine": line, "startColumn": column },
            },
        }],
    })
}
