//! Rules on tools, models and what a run may spend.

pub mod credentials;
pub mod destructive_without_approval;
pub mod high_iteration_limit;
pub mod invalid_tool;
pub mod over_budget;
pub mod redaction;
pub mod secret_in_file;
pub mod swallowed_error;
pub mod unknown_model;
pub mod unknown_tool;
pub mod unsafe_retry;
