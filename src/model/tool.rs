//! A tool: how to call it, and what to do when it fails.

use serde::{Deserialize, Serialize};

use super::{Decimal, Flag, Name, Object, Table, Whole, setting::is_default};

/// Something that a model or a tool step can call. It needs one of `http`, `mcp` and `python`.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Tool {
    /// What the model is told about the tool.
    pub description: String,
    pub effect: Effect,
    pub http: Option<Http>,
    pub mcp: Option<Mcp>,
    /// `module:function`, inside the exported project.
    pub python: Option<String>,
    /// A JSON Schema for the arguments.
    pub parameters: Object,
    /// A JSON Schema that a good reply must fit.
    pub returns: Object,
    /// Whether a person must allow each call. The default is yes for a destructive tool.
    pub needs_approval: Option<bool>,
    pub timeout_seconds: Decimal<30>,
    /// Further tries after a broken call. The default is 2 for a tool that only reads, else 0.
    pub retries: Option<Whole>,
    pub retry_delay_seconds: Decimal<1>,
    /// Whether the delay doubles with each retry.
    pub backoff: Flag<true>,
    /// Arguments laid over the call's own on each retry. The last entry repeats.
    pub retry_with: Vec<Object>,
    /// Another tool to try when this one stays broken.
    pub fallback: Option<Name>,
    pub on_error: OnError,
    /// How much of a value a model sees. State gets it whole.
    pub max_result_chars: Whole<20_000>,
}

/// An HTTP endpoint. `${NAME}` is read from the environment, and `{name}` in `url` is an argument.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Http {
    pub method: Method,
    pub url: String,
    pub headers: Table<String>,
}

/// A tool on an MCP server, reached at `url` or started with `command`.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Mcp {
    pub url: String,
    pub headers: Table<String>,
    pub command: String,
    pub args: Vec<String>,
    /// The command's environment variables.
    pub env: Table<String>,
    /// The tool's name on the server, if it differs from its name here.
    pub tool: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "UPPERCASE")]
pub enum Method {
    #[default]
    Get,
    Post,
    Put,
    Patch,
    Delete,
}

/// What a call does to the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Read,
    #[default]
    Write,
    Destructive,
}

/// What happens once a call has failed for good.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum OnError {
    #[default]
    ReturnError,
    Raise,
    ReturnNone,
    AskPerson,
}

impl Tool {
    /// No wait between tries is longer, whatever the backoff or `Retry-After`.
    pub const LONGEST_WAIT_SECONDS: f64 = 60.0;

    /// Whether every model provider takes it as a tool's name.
    pub fn is_accepted_name(name: &str) -> bool {
        const LONGEST: usize = 64;
        name.len() <= LONGEST
            && name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-')
    }

    /// The environment variables that its settings name.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        let mut settings = Vec::new();
        if let Some(http) = &self.http {
            settings.push(&http.url);
            settings.extend(http.headers.values());
        }
        if let Some(mcp) = &self.mcp {
            settings.extend([&mcp.command, &mcp.url]);
            settings.extend(&mcp.args);
            settings.extend(mcp.headers.values().chain(mcp.env.values()));
        }
        let references = settings.into_iter().flat_map(|setting| setting.split("${").skip(1));
        let names = references.filter_map(|rest| Some(rest.split_once('}')?.0));
        names.filter(|name| name.is_ascii() && super::template::is_identifier(name))
    }

    pub fn retry_limit(&self) -> u64 {
        self.retries.map_or(if self.effect == Effect::Read { 2 } else { 0 }, Whole::count)
    }

    /// The seconds to wait before a retry, counted from 0, if the server `asked` for so many.
    pub fn wait(&self, retry: u64, asked: Option<f64>) -> f64 {
        let doublings = if self.backoff.0 { retry.min(64) as i32 } else { 0 };
        let delay = self.retry_delay_seconds.0 * 2_f64.powi(doublings);
        delay.max(asked.unwrap_or(0.0)).min(Self::LONGEST_WAIT_SECONDS)
    }

    /// What happens when it breaks, in a sentence.
    pub fn policy(&self) -> String {
        let seconds = self.timeout_seconds.0;
        let tries = match self.retry_limit() {
            0 => format!("Tries once, for up to {seconds} s"),
            retries => format!("Tries {} times, {seconds} s each", retries + 1),
        };
        let fallback = self.fallback.iter().map(|other| format!(", then tries {other}"));
        let ending = match self.on_error {
            OnError::ReturnError => "tells the model it is unavailable, or fails a tool step",
            OnError::Raise => "fails the node",
            OnError::ReturnNone => "returns nothing, without saying why",
            OnError::AskPerson => "asks a person what to do",
        };
        format!("{tries}{}, then {ending}.", fallback.collect::<String>())
    }

    pub fn asks_approval(&self) -> bool {
        self.needs_approval.unwrap_or(self.effect == Effect::Destructive)
    }
}

impl Method {
    /// In any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::deserialize(serde_json::Value::from(name.to_ascii_uppercase())).ok()
    }

    pub fn has_body(self) -> bool {
        !matches!(self, Self::Get | Self::Delete)
    }

    pub fn usual_effect(self) -> Effect {
        match self {
            Self::Get => Effect::Read,
            Self::Delete => Effect::Destructive,
            Self::Post | Self::Put | Self::Patch => Effect::Write,
        }
    }
}

/// An address's host and port, which may be a `${NAME}`.
pub fn host_of(url: &str) -> &str {
    let before_query = url.split(['?', '#']).next().unwrap_or(url);
    let after_scheme = before_query.split_once("//").map_or(before_query, |(_, rest)| rest);
    let authority = after_scheme.split('/').next().unwrap_or(after_scheme);
    authority.rsplit('@').next().unwrap_or(authority)
}
