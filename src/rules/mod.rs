//! The checker: one file per rule.

mod finding;

pub use finding::{Evidence, Finding, Fix, Rule, Severity};

use crate::model::Workflow;

/// What a check found: errors first, in an order that does not depend on the file's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub findings: Vec<Finding>,
}

impl Report {
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.rule.severity == severity).count()
    }
}

pub fn check(_workflow: &Workflow) -> Report {
    Report::default()
}
