//! A language model and its limits.

use serde::{Deserialize, Serialize};

use super::{Decimal, Name, Whole, setting::is_default};

pub const DEFAULT_MODEL: &str = "default";

/// A language model.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Model {
    /// `openai`, `anthropic`, `ollama`, or any other provider that LangChain knows.
    pub provider: String,
    pub name: String,
    pub temperature: Option<Decimal>,
    pub timeout_seconds: Decimal<120>,
    /// Further tries after a timeout, a 429 or a 5xx.
    pub retries: Whole<2>,
    /// Past this size, the oldest tool results in a history are dropped. A model with prices is never sent more.
    pub context_tokens: Whole<100_000>,
    /// The longest reply.
    pub max_output_tokens: Option<Whole>,
    /// The price of a million input tokens.
    pub input_price: Option<Decimal>,
    /// The price of a million output tokens.
    pub output_price: Option<Decimal>,
}

impl Model {
    /// An estimate that is seldom too low.
    pub fn tokens_in(bytes: u64) -> u64 {
        bytes.div_ceil(3)
    }

    /// The price, in millionths, of a call that fills the context and gets the longest reply.
    pub fn dearest_call(&self) -> Option<u64> {
        let input = self.context_tokens.count() as f64 * self.input_price?.0;
        let output = self.max_output_tokens?.count() as f64 * self.output_price?.0;
        Some((input + output).ceil() as u64)
    }

    /// The seconds before a retry, which are those of a tool with the default backoff.
    pub fn wait(retry: u64, asked: Option<f64>) -> f64 {
        super::Tool::default().wait(retry, asked)
    }
}

/// A key of `models`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema), schemars(inline))]
#[serde(transparent)]
pub struct ModelName(pub Name);

impl Default for ModelName {
    fn default() -> Self {
        static SHARED: std::sync::LazyLock<Name> =
            std::sync::LazyLock::new(|| DEFAULT_MODEL.into());
        Self(SHARED.clone())
    }
}
