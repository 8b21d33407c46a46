//! A connection between two nodes.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Kind, Name, Whole, setting::is_default};

/// A next step, a branch, a route, a failure edge or a worker binding.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Edge {
    #[serde_with(skip_apply)]
    pub from: Name,
    #[serde_with(skip_apply)]
    pub to: Name,
    /// Followed when the node fails.
    pub failure: bool,
    /// When to take this route, for the model or person who decides.
    pub description: String,
    /// Conditions that must all hold. A rules router's route with none is its "otherwise".
    pub when: Vec<Condition>,
    /// Closes the route once it has been taken this many times in a run.
    pub max_times: Option<Whole>,
    /// Taken when the model names a route that is closed or does not exist.
    pub fallback: bool,
}

/// A test on a variable.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Condition {
    /// A variable, or a path into one such as `ticket.priority`.
    #[serde_with(skip_apply)]
    pub variable: String,
    #[serde_with(skip_apply)]
    pub is: Comparison,
    pub value: Value,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Comparison {
    #[default]
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Contains,
    Empty,
    NotEmpty,
}

impl Comparison {
    pub fn takes_a_value(self) -> bool {
        !matches!(self, Self::Empty | Self::NotEmpty)
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "=",
            Self::NotEqual => "≠",
            Self::Less => "<",
            Self::AtMost => "≤",
            Self::Greater => ">",
            Self::AtLeast => "≥",
            Self::Contains => "contains",
            Self::Empty => "is empty",
            Self::NotEmpty => "is not empty",
        }
    }
}

impl std::fmt::Display for Condition {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} {}", self.variable, self.is.symbol())?;
        match &self.value {
            _ if !self.is.takes_a_value() => Ok(()),
            Value::Bool(is_yes) => f.write_str(if *is_yes { " yes" } else { " no" }),
            Value::String(text) => write!(f, " {text}"),
            value => write!(f, " {value}"),
        }
    }
}

/// What an edge does, which follows from the kinds at its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// A next step, or the start of a fork's branch.
    Next,
    Route,
    Failure,
    /// Offers a worker to an agent. The run does not move along it.
    Binding,
}

/// Why two nodes cannot be joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("It starts at a node that does not exist")]
    MissingSource,
    #[error("It leads to a node that does not exist")]
    MissingTarget,
    #[error("Nothing can lead into the entry")]
    EntersEntry,
    #[error("A worker answers its caller and leads nowhere")]
    LeavesWorker,
    #[error("Nothing comes after an end")]
    LeavesEnd,
    #[error("Only an agent can use a worker")]
    BindsWithoutAgent,
}

impl Edge {
    pub fn new(from: impl Into<Name>, to: impl Into<Name>) -> Self {
        Self { from: from.into(), to: to.into(), ..Self::default() }
    }

    pub fn conditions_in_words(&self) -> String {
        self.when.iter().map(ToString::to_string).collect::<Vec<_>>().join(" and ")
    }

    /// The role between nodes of these kinds, where `None` is a node that does not exist.
    pub fn role(&self, from: Option<Kind>, to: Option<Kind>) -> Result<Role, Refusal> {
        match (from, to) {
            (None, _) => Err(Refusal::MissingSource),
            (_, None) => Err(Refusal::MissingTarget),
            (Some(Kind::Worker), _) => Err(Refusal::LeavesWorker),
            (Some(Kind::End), _) => Err(Refusal::LeavesEnd),
            (_, Some(Kind::Entry)) => Err(Refusal::EntersEntry),
            (Some(Kind::Agent), Some(Kind::Worker)) => Ok(Role::Binding),
            (_, Some(Kind::Worker)) => Err(Refusal::BindsWithoutAgent),
            (Some(Kind::Router), _) => Ok(Role::Route),
            (Some(from), _) if self.failure && from.can_fail() => Ok(Role::Failure),
            _ => Ok(Role::Next),
        }
    }
}

/// The name of each of a router's routes: its target's id, numbered if routes share that.
pub fn route_names<'a>(targets: &[&'a Name]) -> Vec<Name> {
    let mut last_number: HashMap<&str, u64> = targets.iter().map(|id| (&***id, 0)).collect();
    let name = |target: &&'a Name| loop {
        let number = *last_number.entry(target).and_modify(|number| *number += 1).or_default();
        if number == 1 {
            break Name::clone(target);
        }
        let numbered = format!("{target}_{number}");
        if !last_number.contains_key(&*numbered) {
            break numbered.into();
        }
    };
    targets.iter().map(name).collect()
}
