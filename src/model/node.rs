//! A step of a workflow.

use serde::{Deserialize, Serialize};

use super::{Decimal, ModelName, Name, Object, Whole, setting::is_default};

/// One record serves every kind; [`Kind::has`] says which settings a kind may use.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Node {
    #[serde_with(skip_apply)]
    pub kind: Kind,
    pub title: String,
    /// What the node is for. Agents that can call a worker are shown its description.
    pub description: String,
    pub decided_by: DecidedBy,
    /// A key of `models`.
    pub model: ModelName,
    pub system_prompt: String,
    /// The first message to the model, or the question that a router asks a person.
    pub prompt: String,
    /// The tool that a tool step calls.
    pub tool: Option<Name>,
    /// A tool step's arguments. Text in them may hold placeholders.
    pub arguments: Object,
    /// Variables appended to the prompt, unless a placeholder mentions them.
    pub reads: Vec<Name>,
    /// Variables that take the node's answer.
    pub writes: Vec<Name>,
    /// Tools that the model may call.
    pub tools: Vec<Name>,
    /// The most rounds in one visit. A round is one model reply that asks for tools.
    pub max_tool_iterations: Whole<30>,
    /// The most tool calls in one visit. The default is three for each round.
    pub max_tool_calls: Option<Whole>,
    /// The share of either limit at which the warning goes out.
    pub warn_at: Decimal<4, 5>,
    /// May use state, and `{used}`, `{remaining}`, `{limit}` and `{unit}`.
    pub iteration_warning_message: String,
    pub on_limit: OnLimit,
    /// Further tries after an invalid answer.
    pub max_output_retries: Whole<2>,
    pub loop_mode: Option<LoopMode>,
    /// A variable sent as an extra message when a loop comes back to the agent.
    pub loop_feedback: Option<Name>,
    /// A list. The fork runs its one branch for each item.
    pub for_each: Option<Name>,
    /// The variable that holds the item in that branch. It need not be declared.
    pub r#as: Option<Name>,
    /// A longer list ends the run.
    pub max_items: Whole<10>,
    /// The most branches or items in progress at once. The default is all of them.
    pub max_concurrency: Option<Whole>,
    pub status: EndStatus,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Entry,
    #[default]
    Agent,
    Router,
    Worker,
    Tool,
    Fork,
    Join,
    End,
}

/// Who picks a router's route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum DecidedBy {
    #[default]
    Model,
    Rules,
    Person,
}

/// What happens when an agent's rounds or calls are used up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum OnLimit {
    #[default]
    Continue,
    Error,
    End,
}

/// What an agent remembers when a loop comes back to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum LoopMode {
    #[default]
    Fresh,
    Continue,
}

/// The status that an end gives the run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum EndStatus {
    #[default]
    Answered,
    Incomplete,
    Failed,
}

/// Declares which kinds may use each setting. Those not listed are open to all.
macro_rules! settings_by_kind {
    ($($($key:ident),+ => $kinds:pat,)+) => {
        impl Kind {
            pub fn has(self, key: &str) -> bool {
                match if key == "as" { "r#as" } else { key } {
                    $($(stringify!($key))|+ => matches!(self, $kinds),)+
                    _ => true,
                }
            }
        }

        impl Node {
            /// What each setting is when a file leaves it out, unless that is nothing or no text.
            pub fn defaults() -> Object {
                let node = Self::default();
                let all = [$($((stringify!($key), serde_json::json!(node.$key)),)+)+];
                let stated = all.into_iter().filter(|(_, value)| !value.is_null() && value != "");
                stated.map(|(key, value)| (key.to_owned(), value)).collect()
            }

            /// The first setting given that this kind of node cannot use.
            pub fn stray_setting(&self) -> Option<&'static str> {
                $($(if !matches!(self.kind, $kinds) && !is_default(&self.$key) {
                    return Some(stringify!($key).trim_start_matches("r#"));
                })+)+
                None
            }
        }
    };
}

settings_by_kind! {
    model, system_prompt, reads => Kind::Agent | Kind::Worker | Kind::Router,
    prompt => Kind::Agent | Kind::Router,
    writes => Kind::Agent | Kind::Tool,
    tools, max_tool_iterations, max_tool_calls, warn_at, iteration_warning_message, on_limit,
        max_output_retries => Kind::Agent | Kind::Worker,
    loop_mode, loop_feedback => Kind::Agent,
    decided_by => Kind::Router,
    tool, arguments => Kind::Tool,
    for_each, r#as, max_items, max_concurrency => Kind::Fork,
    status => Kind::End,
}

impl Kind {
    pub const ALL: [Self; 8] = [
        Self::Entry,
        Self::Agent,
        Self::Router,
        Self::Worker,
        Self::Tool,
        Self::Fork,
        Self::Join,
        Self::End,
    ];

    /// The kind as files spell it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Entry => "entry",
            Self::Agent => "agent",
            Self::Router => "router",
            Self::Worker => "worker",
            Self::Tool => "tool",
            Self::Fork => "fork",
            Self::Join => "join",
            Self::End => "end",
        }
    }

    /// The kind as people read it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Entry => "Entry",
            Self::Agent => "Agent",
            Self::Router => "Router",
            Self::Worker => "Worker",
            Self::Tool => "Tool step",
            Self::Fork => "Fork",
            Self::Join => "Join",
            Self::End => "End",
        }
    }

    /// Whether it has one next step, and ends the run when it has none.
    pub fn is_step(self) -> bool {
        matches!(self, Self::Agent | Self::Tool | Self::Join)
    }

    /// Whether it may have a failure edge.
    pub fn can_fail(self) -> bool {
        matches!(self, Self::Agent | Self::Tool | Self::Fork)
    }
}

impl Node {
    pub fn new(kind: Kind, title: impl Into<String>) -> Self {
        Self { kind, title: title.into(), ..Self::default() }
    }

    pub fn title_or<'a>(&'a self, id: &'a str) -> &'a str {
        if self.title.trim().is_empty() { id } else { &self.title }
    }

    pub fn calls_a_model(&self) -> bool {
        match self.kind {
            Kind::Agent | Kind::Worker => true,
            Kind::Router => self.decided_by == DecidedBy::Model,
            Kind::Entry | Kind::Tool | Kind::Fork | Kind::Join | Kind::End => false,
        }
    }

    pub fn follows_rules(&self) -> bool {
        self.kind == Kind::Router && self.decided_by == DecidedBy::Rules
    }

    /// How many of a fork's `count` branches or items are in progress at once.
    pub fn lanes(&self, count: u64) -> u64 {
        self.max_concurrency.map_or(count, |most| most.count().min(count)).max(1)
    }
}
