//! What a run asks of the world, and what it can be told.

use std::{cell::Cell, rc::Rc, sync::Arc};

use serde::Serialize;
use serde_json::Value;

use super::Counters;
use crate::model::{Name, Object};

/// A request, and the slot that takes its reply.
pub enum Need {
    Model(Arc<Request>, Slot<Timed<ModelReply>>),
    Tool(Arc<Attempt>, Slot<Timed<ToolReply>>),
    Person(Arc<Question>, Slot<Decision>),
}

pub struct Slot<T>(pub(super) Rc<Cell<Option<T>>>);

impl<T> Slot<T> {
    pub fn give(self, reply: T) {
        self.0.set(Some(reply));
    }
}

/// A reply and how long it takes, or `None` for one that never comes.
pub type Timed<T> = Option<(T, f64)>;

/// Exactly what a model is sent.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Request {
    pub node: Name,
    pub system: Arc<str>,
    pub messages: Vec<Arc<Message>>,
    pub tools: Arc<[Arc<Offered>]>,
    /// How far the visit has come. The model is not sent this.
    #[serde(skip)]
    pub counters: Counters,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Offered {
    pub name: Name,
    pub description: String,
    pub parameters: Object,
    /// The bytes that it adds to a request.
    #[serde(skip)]
    pub size: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Message {
    #[serde(flatten)]
    pub speaker: Speaker,
    pub content: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "role", rename_all = "snake_case")]
pub enum Speaker {
    User,
    Assistant {
        #[serde(skip_serializing_if = "Vec::is_empty")]
        calls: Vec<Call>,
    },
    Tool {
        call_id: String,
        tool: Name,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Call {
    pub id: String,
    pub name: Name,
    /// Anything but an object means that the model's arguments did not parse.
    pub arguments: Value,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum ModelReply {
    Said(Speech),
    Failed { status: i64, retry_after: Option<f64> },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Speech {
    pub text: String,
    pub calls: Vec<Call>,
    /// Why the text is no answer, if the provider cut it off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
}

/// One try of a tool.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Attempt {
    pub tool: Name,
    pub arguments: Object,
    /// Counted from 1.
    pub number: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum ToolReply {
    /// Text in `body` may turn out to be JSON. `is_error` is MCP's flag.
    Sent {
        body: Value,
        status: i64,
        is_error: bool,
        retry_after: Option<f64>,
    },
    Raised {
        raised: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Question {
    pub node: Name,
    #[serde(flatten)]
    pub topic: Topic,
    pub text: String,
    /// Each choice's name, and what it means.
    pub choices: Vec<(Name, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Topic {
    Route,
    Approval { tool: Name },
    ToolError { tool: Name },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Decision {
    pub choice: Name,
    pub reason: String,
    /// Goes with the choice `value`.
    pub value: Value,
}

impl Topic {
    pub fn key(&self) -> &'static str {
        match self {
            Self::Route => "route",
            Self::Approval { .. } => "approval",
            Self::ToolError { .. } => "tool_error",
        }
    }
}

impl ModelReply {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Said(Speech { text: text.into(), ..Speech::default() })
    }

    pub fn calls(calls: Vec<Call>) -> Self {
        Self::Said(Speech { calls, ..Speech::default() })
    }
}

impl ToolReply {
    pub fn with_status(status: i64, body: impl Into<Value>) -> Self {
        Self::Sent { body: body.into(), status, is_error: false, retry_after: None }
    }
}
