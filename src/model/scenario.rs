//! A rehearsal that is saved with the workflow: what happens, and what should come of it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Name, Object, Table, Whole, setting::is_default};

/// A scripted run. Each list of cues is used up one by one, and its last cue repeats.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub description: String,
    /// Inputs that are left out are made from their types.
    pub inputs: Object,
    /// Makes the values and choices that no cue gives random, and the same on every run.
    pub seed: Option<Whole>,
    /// Makes every node that has no cue head for the run with the most model calls.
    pub worst_case: bool,
    /// By node id, a cue for each request to its model, or each visit to a router without one.
    pub nodes: Table<Vec<NodeCue>>,
    /// By tool, a cue for each attempt.
    pub tools: Table<Vec<ToolCue>>,
    /// By tool, a cue for each question that a person is asked about it.
    pub people: Table<Vec<PersonCue>>,
    pub expect: Expectations,
}

/// What a model or a router does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum NodeCue {
    /// Does what is plausible.
    #[default]
    Works,
    /// Asks for a tool whenever one is on offer.
    NeverStops,
    /// Asks for a tool even when none is on offer.
    NeverAnswers,
    /// Asks in one round for more calls than the whole visit allows.
    BigBatch,
    UnknownTool,
    /// Sends arguments that are not JSON.
    BadArguments,
    InvalidAnswer,
    Refuses,
    /// Runs into the limit on the length of a reply.
    CutOff,
    /// Answers with status 503.
    Down,
    Hangs,
    InventsRoute,
    /// Chooses a way back, even when its cap is spent.
    GoesBack,
    /// Chooses the route with this name, which is the id of the node that it leads to.
    Route(Name),
    /// Answers with these variables. The others that the agent writes are made from their types.
    Writes(Object),
    /// Replies with exactly this text.
    Says(String),
    /// Asks for this tool or worker, by its name or id.
    Calls(Name),
    /// Fails with this HTTP status.
    Status(Whole),
}

/// What a tool does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum ToolCue {
    /// Returns a value made from `returns`.
    #[default]
    Works,
    #[serde(rename = "html_502")]
    Html502,
    CutOffJson,
    #[serde(rename = "error_under_200")]
    ErrorUnder200,
    /// Answers with status 429, and asks for a wait if it is an HTTP tool.
    RateLimited,
    /// Answers that it cannot do what was asked.
    Declines,
    Hangs,
    Raises,
    /// Returns exactly this. Text is sorted as the body of a reply would be.
    Returns(Value),
    /// Answers with this HTTP status and an empty body.
    Status(Whole),
}

/// What a person answers when asked to approve a call, or what to do about a failed one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum PersonCue {
    /// Approves the call, or supplies a value made from `returns`.
    #[default]
    SaysYes,
    /// Denies the call, or fails the node.
    SaysNo,
    /// Approves the call, or passes its error on.
    PassesError,
    /// Does not answer, which leaves the run paused.
    Waits,
    /// Approves the call, or supplies this value.
    Supplies(Value),
}

/// What must be true of the run. Whatever is left out is not checked.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Expectations {
    pub status: Option<Status>,
    /// Why the run stopped, such as `tool_limit`.
    pub reason: Option<String>,
    /// The id of every node that is entered, in order.
    pub path: Vec<Name>,
    pub model_calls: Option<Whole>,
    pub tool_calls: Option<Whole>,
    /// How often each of these nodes is entered.
    pub visits: Table<Whole>,
    /// How often each of these tools is tried, retries included.
    pub attempts: Table<Whole>,
    /// How many notices there are of each of these kinds, or of `any`.
    pub notices: Table<Whole>,
    /// The final values of these variables.
    pub state: Object,
}

/// How a run stands when it stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Answered,
    Incomplete,
    Failed,
    Paused,
}

impl Status {
    pub fn key(self) -> &'static str {
        match self {
            Self::Answered => "answered",
            Self::Incomplete => "incomplete",
            Self::Failed => "failed",
            Self::Paused => "paused",
        }
    }
}
