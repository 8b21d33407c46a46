//! What rules report.

use super::{
    evidence::{Evidence, Witness},
    repeats::drop_repeats,
};
use crate::{
    analysis::{Access, Facts, Graph, NodeIndex},
    edit::Edit,
    model::{Name, Namespace, Owner, Place, Workflow},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Blocks export.
    Error,
    Warning,
}

impl Severity {
    /// The severity as reports spell it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

pub struct Rule {
    pub id: &'static str,
    pub severity: Severity,
    /// One sentence on when it fires.
    pub summary: &'static str,
    /// What would go wrong, and what to do. Plain paragraphs, with `code` in backticks.
    pub explanation: &'static str,
    /// A workflow in YAML on which it fires, and the same one mended.
    pub bad: &'static str,
    pub good: &'static str,
    pub(super) check: fn(&Facts, &mut Vec<Finding>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub rule: &'static Rule,
    pub message: String,
    /// The nodes concerned, which get a badge.
    pub nodes: Vec<Name>,
    /// Where the mistake is written, the main place first.
    pub places: Vec<Place>,
    pub fixes: Vec<Fix>,
    witness: Witness,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    /// What it does, as a button says it.
    pub label: String,
    /// Whether it keeps the designer's intent, and so joins "Fix all".
    pub safe: bool,
    pub edit: Edit,
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl std::fmt::Debug for Rule {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.id)
    }
}

impl Rule {
    pub(super) fn finding(&'static self, message: impl Into<String>) -> Finding {
        Finding {
            rule: self,
            message: message.into(),
            nodes: Vec::new(),
            places: Vec::new(),
            fixes: Vec::new(),
            witness: Witness::Places,
        }
    }
}

impl Finding {
    /// The nodes concerned, with the loop or path that shows the mistake.
    pub fn evidence(&self, workflow: &Workflow) -> Evidence {
        self.witness.evidence(self, workflow)
    }

    pub(super) fn on(mut self, graph: &Graph, nodes: impl IntoIterator<Item = NodeIndex>) -> Self {
        self.nodes.extend(nodes.into_iter().map(|node| graph.id(node).clone()));
        self
    }

    pub(super) fn at(mut self, place: impl Into<Place>) -> Self {
        self.places.push(place.into());
        self
    }

    pub(super) fn at_each(mut self, places: impl IntoIterator<Item = Place>) -> Self {
        self.places.extend(places);
        self
    }

    /// Concerns these nodes as a whole.
    pub(super) fn at_nodes(self, graph: &Graph, nodes: &[NodeIndex]) -> Self {
        let places = nodes.iter().map(|&node| Owner::Node(graph.id(node).clone()).into());
        self.on(graph, nodes.iter().copied()).at_each(places)
    }

    /// Concerns one setting of a node.
    pub(super) fn at_setting(self, graph: &Graph, node: NodeIndex, key: &'static str) -> Self {
        self.on(graph, [node]).at(Owner::Node(graph.id(node).clone()).at(key))
    }

    /// Concerns one setting of a tool.
    pub(super) fn at_tool(self, name: &Name, key: &'static str) -> Self {
        self.at(Owner::Named(Namespace::Tool, name.clone()).at(key))
    }

    /// Concerns one setting of a variable.
    pub(super) fn at_variable(self, name: &Name, key: &'static str) -> Self {
        self.at(Owner::Named(Namespace::Variable, name.clone()).at(key))
    }

    /// Concerns these reads or writes, and their nodes.
    pub(super) fn at_accesses(mut self, graph: &Graph, accesses: &[&Access]) -> Self {
        self = self.on(graph, accesses.iter().map(|access| access.node));
        self = self.at_each(accesses.iter().map(|access| access.place(graph)));
        drop_repeats(&mut self.nodes);
        drop_repeats(&mut self.places);
        self
    }

    pub(super) fn shown_by(self, witness: Witness) -> Self {
        Self { witness, ..self }
    }

    pub(super) fn fixed_by(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.fixes.extend(fixes);
        self
    }
}

impl Fix {
    /// A fix that the designer has to choose.
    pub(super) fn offer(label: impl Into<String>, edit: Edit) -> Self {
        Self { label: label.into(), safe: false, edit }
    }

    pub(super) fn safe(label: impl Into<String>, edit: Edit) -> Self {
        Self { safe: true, ..Self::offer(label, edit) }
    }
}
