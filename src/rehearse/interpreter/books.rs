//! A run's books: what it has used, what it has noticed, and how it stands.

use foldhash::HashMap;
use serde::Serialize;

use crate::model::{Name, Object, Status};

/// What a run gives.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Outcome {
    pub status: Status,
    pub reason: Option<&'static str>,
    pub node: Name,
    pub state: Object,
    pub notices: Vec<Notice>,
    pub usage: Usage,
    /// The text of the last agent's answer.
    pub answer: Option<String>,
    pub error: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Notice {
    pub kind: &'static str,
    pub node: Name,
    pub message: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Usage {
    pub model_calls: u64,
    pub tool_calls: u64,
    pub seconds: f64,
}

/// What one visit to an agent or worker has used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counters {
    pub rounds: u64,
    pub calls: u64,
    pub output_retries: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Books {
    pub outcome: Outcome,
    /// Every node entered, in order.
    pub path: Vec<Name>,
    /// How often each node was entered, and each worker was given a task.
    pub visits: HashMap<Name, u64>,
    /// How often each router that follows rules was entered. Unlike `visits`, it spans all items.
    pub rulings: HashMap<Name, u64>,
    /// How often each edge was taken, by its index in the workflow.
    pub takes: HashMap<usize, u64>,
    /// How often each tool was tried.
    pub attempts: HashMap<Name, u64>,
    /// How often a person was asked about each tool.
    pub questions: HashMap<Name, u64>,
}

impl Notice {
    pub const KINDS: [&str; 9] = [
        "declined_call",
        "degraded_tool",
        "failed_worker",
        "failure_edge",
        "forced_answer",
        "refused_call",
        "router_fallback",
        "spent_cap",
        "trimmed_history",
    ];
}

pub(super) fn count(counts: &mut HashMap<Name, u64>, name: &Name, more: u64) {
    *counts.entry(name.clone()).or_default() += more;
}

impl Books {
    pub(super) fn take(&mut self, edge: usize) {
        *self.takes.entry(edge).or_default() += 1;
    }

    pub fn visits_to(&self, node: &str) -> u64 {
        self.visits.get(node).copied().unwrap_or(0)
    }

    pub fn takes_of(&self, edge: usize) -> u64 {
        self.takes.get(&edge).copied().unwrap_or(0)
    }
}
