//! Which cards and wires have findings.

use foldhash::HashMap;
use leptos::prelude::*;
use loopwright::{
    model::{Name, Owner},
    rules::Severity,
};

use crate::state::Editor;

#[derive(Clone, Default, PartialEq)]
pub struct Marks {
    /// The worst severity, and how many findings.
    pub nodes: HashMap<Name, (Severity, usize)>,
    pub edges: HashMap<usize, Severity>,
}

impl Marks {
    pub fn of(editor: Editor) -> Self {
        let mut marks = Self::default();
        if editor.comparison.with(Option::is_some) {
            return marks;
        }
        // Errors come first, so the first severity seen is the worst.
        for finding in &editor.report.get().findings {
            let severity = finding.rule.severity;
            for id in &finding.nodes {
                marks.nodes.entry(id.clone()).or_insert((severity, 0)).1 += 1;
            }
            for place in &finding.places {
                if let Owner::Edge(index) = place.owner {
                    marks.edges.entry(index).or_insert(severity);
                }
            }
        }
        marks
    }
}
