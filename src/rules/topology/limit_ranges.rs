//! Every number that a workflow can set, with the range that it must lie in.

use crate::model::{Decimal, Edge, Model, Node, RunLimits, Tool, Whole};

const LARGEST: f64 = 1e9;

#[derive(Clone, Copy)]
pub enum Range {
    FromZero,
    AboveZero,
    FromOne,
    /// From one, because the node has something to call.
    ToCallTools,
    Share,
}

impl Range {
    pub fn contains(self, value: f64) -> bool {
        match self {
            Self::FromZero => (0.0..=LARGEST).contains(&value),
            Self::AboveZero => value > 0.0 && value <= LARGEST,
            Self::FromOne | Self::ToCallTools => (1.0..=LARGEST).contains(&value),
            Self::Share => (0.0..=1.0).contains(&value),
        }
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::FromZero => "from 0 to a billion",
            Self::AboveZero => "above 0, up to a billion",
            Self::FromOne | Self::ToCallTools => "from 1 to a billion",
            Self::Share => "from 0 to 1, which is 100%",
        }
    }
}

pub struct Limit<T> {
    pub key: &'static str,
    /// What a message calls it.
    pub name: &'static str,
    pub range: Range,
    pub get: fn(&T) -> Option<f64>,
    pub mend: fn(&mut T),
}

trait Number {
    fn get(&self) -> Option<f64>;
}

impl<const DEFAULT: i64> Number for Whole<DEFAULT> {
    fn get(&self) -> Option<f64> {
        Some(self.0 as f64)
    }
}

impl<const N: i32, const D: i32> Number for Decimal<N, D> {
    fn get(&self) -> Option<f64> {
        Some(self.0)
    }
}

impl<T: Number> Number for Option<T> {
    fn get(&self) -> Option<f64> {
        self.as_ref()?.get()
    }
}

/// A field, its name, its range, and the value that mends it unless that is its default.
macro_rules! limit {
    ($key:ident, $name:literal, $range:ident) => {
        limit!($key, $name, $range, Default::default())
    };
    ($key:ident, $name:literal, $range:ident, $mended:expr) => {
        Limit {
            key: stringify!($key),
            name: $name,
            range: Range::$range,
            get: |settings| settings.$key.get(),
            mend: |settings| settings.$key = $mended,
        }
    };
}

pub fn of_node(offers_tools: bool) -> &'static [Limit<Node>] {
    macro_rules! with_counts {
        ($range:ident) => {
            &[
                limit!(max_tool_iterations, "limit on rounds", $range, Whole(15)),
                limit!(max_tool_calls, "limit on tool calls", $range),
                limit!(warn_at, "warning point", Share),
                limit!(max_output_retries, "number of answer retries", FromZero),
            ]
        };
    }
    if offers_tools { with_counts!(ToCallTools) } else { with_counts!(FromZero) }
}

pub const FORK: &[Limit<Node>] = &[
    limit!(max_items, "limit on items", FromOne),
    limit!(max_concurrency, "limit on branches at once", FromOne),
];

pub const ROUTE: &[Limit<Edge>] =
    &[limit!(max_times, "cap", FromOne, Some(Whole(crate::rules::repair::CAP)))];

pub const RUN: &[Limit<RunLimits>] = &[
    limit!(max_visits, "limit on visits", FromOne),
    limit!(max_model_calls, "limit on model calls", FromOne),
    limit!(max_seconds, "time limit", AboveZero),
];

pub const TOOL: &[Limit<Tool>] = &[
    limit!(timeout_seconds, "timeout", AboveZero),
    limit!(retries, "number of retries", FromZero),
    limit!(retry_delay_seconds, "delay before a retry", FromZero),
    limit!(max_result_chars, "longest result", FromOne),
];

pub const MODEL: &[Limit<Model>] = &[
    limit!(temperature, "temperature", FromZero),
    limit!(timeout_seconds, "timeout", AboveZero),
    limit!(retries, "number of retries", FromZero),
    limit!(context_tokens, "context size", FromOne),
    limit!(max_output_tokens, "longest reply", FromOne),
    limit!(input_price, "input price", FromZero),
    limit!(output_price, "output price", FromZero),
];
