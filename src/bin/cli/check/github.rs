//! Findings as GitHub Actions annotations.

use super::verdict::{Diagnostic, Verdict};
use crate::terminal::printable;

pub fn report(verdict: &Verdict) -> String {
    let file =
        escaped(verdict.file.trim_start_matches("./")).replace(':', "%3A").replace(',', "%2C");
    let annotation = |Diagnostic { rule, severity, message, location, .. }: &Diagnostic| {
        let at = location.as_ref().map(|at| format!(",line={},col={}", at.line, at.column));
        let (level, at) = (severity.key(), at.unwrap_or_default());
        format!("::{level} file={file}{at},title={rule}::{}\n", escaped(message))
    };
    verdict.diagnostics.iter().map(annotation).collect()
}

/// A line break would let a title start a workflow command of its own.
fn escaped(text: &str) -> String {
    printable(text).replace('%', "%25")
}
