//! The limits on an agent's visit, and the warning that comes before them.

use super::{Node, Whole};

/// The counts at which the warning goes out, whichever comes first. A mark of 0 sends none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WarningMarks {
    pub round: u64,
    pub call: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ToolLimit {
    pub unit: &'static str,
    pub most: u64,
    /// The count after which the warning goes out, or 0 for never.
    pub mark: u64,
}

impl ToolLimit {
    /// What one of [`Node::WARNING_PLACEHOLDERS`] stands for once the mark is reached.
    pub fn fill(self, placeholder: &str) -> Option<String> {
        Some(match placeholder {
            "used" => self.mark.to_string(),
            "remaining" => self.most.saturating_sub(self.mark).to_string(),
            "limit" => self.most.to_string(),
            "unit" => format!("{}s", self.unit),
            _ => return None,
        })
    }
}

impl Node {
    pub const DEFAULT_WARNING: &str = "You have used {used} of your {limit} tool {unit}, so \
        {remaining} remain. Start working towards your final answer.";

    /// Placeholders that only the warning message has.
    pub const WARNING_PLACEHOLDERS: [&str; 4] = ["used", "remaining", "limit", "unit"];

    pub fn round_limit(&self) -> u64 {
        self.max_tool_iterations.count()
    }

    pub fn call_limit(&self) -> u64 {
        self.max_tool_calls.map_or(self.round_limit().saturating_mul(3), Whole::count)
    }

    pub fn warning_marks(&self) -> WarningMarks {
        // In floating point 0.29 × 100 falls just short of 29.
        let mark = |limit: u64| (self.warn_at.0 * limit as f64 + 1e-9).floor() as u64;
        WarningMarks { round: mark(self.round_limit()), call: mark(self.call_limit()) }
    }

    /// The limit that stops a model which makes one call a round.
    pub fn first_limit(&self) -> ToolLimit {
        let (rounds, calls, marks) = (self.round_limit(), self.call_limit(), self.warning_marks());
        if calls < rounds {
            ToolLimit { unit: "call", most: calls, mark: marks.call }
        } else {
            ToolLimit { unit: "round", most: rounds, mark: marks.round }
        }
    }

    pub fn warning_message(&self) -> &str {
        match self.iteration_warning_message.trim() {
            "" => Self::DEFAULT_WARNING,
            _ => &self.iteration_warning_message,
        }
    }
}
