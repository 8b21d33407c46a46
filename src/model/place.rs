//! Addresses within a workflow, which the editor turns into fields and the command line into lines.

use super::Name;

/// The tables whose rows are referred to by name, and can be renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Namespace {
    Variable,
    Tool,
    Model,
}

/// A part of a workflow that has settings of its own.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Owner {
    Workflow,
    Limits,
    Node(Name),
    /// An index into `edges`.
    Edge(usize),
    Named(Namespace, Name),
}

/// An owner, or one of its settings.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    pub owner: Owner,
    /// The setting's key in the file. Nested ones have dots: `http.url`.
    pub key: Option<&'static str>,
}

impl Owner {
    pub fn at(self, key: &'static str) -> Place {
        Place { owner: self, key: Some(key) }
    }
}

impl From<Owner> for Place {
    fn from(owner: Owner) -> Self {
        Self { owner, key: None }
    }
}

impl Namespace {
    /// The key of its table in a file.
    pub fn section(self) -> &'static str {
        match self {
            Self::Variable => "state",
            Self::Tool => "tools",
            Self::Model => "models",
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Variable => "variable",
            Self::Tool => "tool",
            Self::Model => "model",
        }
    }
}
