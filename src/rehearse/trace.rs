//! What happened in a run, moment by moment.

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use super::{Attempt, Counters, Decision, ModelReply, Question, Request, ToolReply, Usage};
use crate::model::{Name, Object};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Moment {
    pub node: Name,
    /// Two numbers for each fork around it: which step the fork was, and which branch or item.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub branch: Arc<[usize]>,
    #[serde(flatten)]
    pub event: Event,
    /// What the run has used so far.
    pub usage: Usage,
    /// What the node's visit has used so far.
    pub counters: Counters,
}

/// A `reply` of `None` is a timeout.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// The run came to the node, along the edge with this index.
    Entered {
        edge: Option<usize>,
    },
    /// A branch or item started along this edge, with this state.
    Branched {
        edge: usize,
        state: Arc<Object>,
    },
    /// A branch came to its join, along this edge.
    Arrived {
        edge: usize,
    },
    /// Every branch has stopped, and this is the state that comes of them.
    Joined {
        state: Object,
    },
    /// A worker was given a task.
    Delegated {
        task: String,
    },
    /// One try of a model call.
    Model {
        request: Arc<Request>,
        reply: Option<ModelReply>,
    },
    /// An answer could not be used, and is asked for again.
    Rejected {
        problem: String,
    },
    Attempt {
        attempt: Arc<Attempt>,
        reply: Option<ToolReply>,
        problem: Option<String>,
    },
    /// The wait before a retry.
    Waited {
        seconds: f64,
    },
    /// What a call came to, as its caller sees it.
    Result {
        tool: Name,
        envelope: String,
    },
    Warned {
        message: String,
    },
    Asked {
        question: Arc<Question>,
    },
    Decided {
        decision: Decision,
    },
    /// Variables took these values.
    Wrote {
        values: Object,
    },
    /// A list that is too long to repeat got these items.
    Appended {
        variable: Name,
        items: Vec<Value>,
    },
    Noticed {
        kind: &'static str,
        message: String,
    },
    Failed {
        reason: &'static str,
        message: String,
    },
}
