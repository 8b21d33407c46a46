//! Findings for people, pointing at the line.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use loopwright::rules::{Severity, counted};

use super::verdict::{Diagnostic, Verdict};
use crate::terminal::printable;

pub fn report(verdict: &Verdict) -> String {
    let errors = counted(verdict.count(Severity::Error), "error");
    let warnings = counted(verdict.count(Severity::Warning), "warning");
    let mut summary = format!("{}: {errors}, {warnings}", printable(&verdict.file));
    if verdict.budget.as_ref().is_some_and(|it| it.model_calls.max(it.tool_calls) == u64::MAX) {
        summary += "; too many calls to count";
    } else if let Some(budget) = &verdict.budget {
        let model_calls = counted(budget.model_calls, "model call");
        summary +=
            &format!("; at most {model_calls} and {}", counted(budget.tool_calls, "tool call"));
        if let Some(cost) = verdict.cost() {
            summary += &format!(", costing {cost}");
        }
    }
    findings(verdict) + &summary + "\n"
}

pub fn findings(verdict: &Verdict) -> String {
    let file = printable(&verdict.file);
    verdict.diagnostics.iter().map(|diagnostic| render(&file, diagnostic) + "\n\n").collect()
}

fn render(file: &str, diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let title = level.primary_title(printable(&diagnostic.message)).id(diagnostic.rule);
    let group = Group::with_title(title);
    let group = match (&diagnostic.location, &diagnostic.excerpt) {
        (Some(location), Some(excerpt)) => group.element(
            Snippet::source(&excerpt.line)
                .path(file)
                .line_start(location.line)
                .annotation(AnnotationKind::Primary.span(excerpt.marked.clone())),
        ),
        (Some(at), None) => group.element(Origin::path(file).line(at.line).char_column(at.column)),
        (None, _) => group.element(Origin::path(file)),
    };
    let help = diagnostic.fix.iter().map(|(label, is_safe)| {
        let how = if *is_safe { " (--fix does this)" } else { "" };
        Level::HELP.message(printable(label) + how)
    });
    Renderer::styled().render(&[group.elements(help)])
}
