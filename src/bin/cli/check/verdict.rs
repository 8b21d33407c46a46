//! One file's findings with their positions, which every output format starts from.

use std::{fmt::Display, ops::Range, path::Path};

use loopwright::{
    analysis::Budget,
    format::{self, Lines, Location, Opened, Origin, ReadError, SourceMap},
    model::{Name, Owner},
    rules::{Finding, Report, Severity, may_hold_credential},
};

use crate::{input::Input, status::Status, terminal::printable};

/// Stands in for a rule's id when a file could not be checked at all.
const UNREADABLE: &str = "unreadable-file";

pub struct Verdict {
    pub file: String,
    pub diagnostics: Vec<Diagnostic>,
    pub budget: Option<Budget>,
}

pub struct Diagnostic {
    pub rule: &'static str,
    pub severity: Severity,
    pub message: String,
    pub nodes: Vec<Name>,
    pub location: Option<Location>,
    pub excerpt: Option<Excerpt>,
    /// The first fix, and whether `--fix` applies it.
    pub fix: Option<(String, bool)>,
}

/// A line of the file, and the part of it that is meant.
pub struct Excerpt {
    pub line: String,
    pub marked: Range<usize>,
}

impl Verdict {
    pub fn new(input: &Input, opened: &Opened, report: Report) -> Self {
        let has_lines =
            matches!(opened.origin, Origin::Yaml | Origin::Json) && !report.findings.is_empty();
        let text = has_lines.then(|| format::decode(&input.bytes).ok()).flatten();
        let map = text.as_deref().and_then(SourceMap::new);
        // Any finding may share its line with a credential, which a quote would copy into a CI log.
        let may_quote = !report.findings.iter().any(Finding::blocks_sharing);
        let diagnose = |finding| Diagnostic::new(finding, map.as_ref(), may_quote);
        let diagnostics = report.findings.into_iter().map(diagnose).collect();
        Self { file: input.path.display().to_string(), diagnostics, budget: report.budget }
    }

    pub fn refused(input: &Input, error: ReadError) -> Self {
        let mut verdict = Self::unusable(&input.path, &error.cause);
        if let (Some(location), Ok(text)) = (&error.location, format::decode(&input.bytes)) {
            verdict.diagnostics[0].excerpt = Excerpt::new(&Lines::new(&text), location)
                .filter(|it| !may_hold_credential(&it.line));
        }
        verdict.diagnostics[0].location = error.location;
        verdict
    }

    pub fn unusable(path: &Path, cause: impl Display) -> Self {
        let diagnostic = Diagnostic {
            rule: UNREADABLE,
            severity: Severity::Error,
            message: cause.to_string(),
            nodes: Vec::new(),
            location: None,
            excerpt: None,
            fix: None,
        };
        Self { file: path.display().to_string(), diagnostics: vec![diagnostic], budget: None }
    }

    /// A workflow that calls no model costs nothing, which is not worth saying.
    pub fn cost(&self) -> Option<f64> {
        self.budget.as_ref()?.cost.filter(|&cost| cost > 0.0)
    }

    pub fn is_unusable(&self) -> bool {
        self.diagnostics.first().is_some_and(|diagnostic| diagnostic.rule == UNREADABLE)
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }

    pub fn status(&self, deny_warnings: bool) -> Status {
        let faults =
            if deny_warnings { self.diagnostics.len() } else { self.count(Severity::Error) };
        match faults {
            0 => Status::Fine,
            _ if self.is_unusable() => Status::Unusable,
            _ => Status::Faulty,
        }
    }
}

impl Diagnostic {
    fn new(finding: Finding, map: Option<&SourceMap>, may_quote: bool) -> Self {
        let place = finding.places.first().cloned().unwrap_or(Owner::Workflow.into());
        let location = map.map(|map| map.locate(&place));
        let quotable = map.zip(location.as_ref()).filter(|_| may_quote);
        let fix = finding.fixes.iter().find(|fix| fix.safe).or(finding.fixes.first());
        Self {
            rule: finding.rule.id,
            severity: finding.rule.severity,
            excerpt: quotable.and_then(|(map, location)| Excerpt::new(&map.lines, location)),
            fix: fix.map(|fix| (fix.label.clone(), fix.safe)),
            message: finding.message,
            nodes: finding.nodes,
            location,
        }
    }
}

impl Excerpt {
    /// `None` for a line too long to be of help, as in minified JSON.
    fn new(lines: &Lines, location: &Location) -> Option<Self> {
        const LONGEST: usize = 1000;
        let (line, offset) = lines.line(location.line);
        let within = |at: usize| (at - offset).min(line.len());
        let (start, end) = (within(location.bytes.start), within(location.bytes.end));
        let width = |end| printable(&line[..end]).len();
        (line.len() <= LONGEST)
            .then(|| Self { line: printable(line), marked: width(start)..width(end) })
    }
}
