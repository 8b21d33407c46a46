//! How a command ends.

use std::{fmt::Display, path::Path};

use crate::terminal;

pub const HELP: &str = "Exit status: 0 fine, 1 errors in the workflow or a failed scenario, \
    2 unreadable input or wrong usage.";

/// The exit status. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine = 0,
    Faulty = 1,
    Unusable = 2,
}

/// Why a command could not do its job, ready to print.
#[derive(Debug)]
pub struct Failure(pub String);

pub type Outcome = Result<Status, Failure>;

impl Failure {
    pub fn new(cause: impl Display) -> Self {
        Self(terminal::labelled("error", &cause.to_string()))
    }

    pub fn at(path: &Path, cause: impl Display) -> Self {
        Self::new(format!("{}: {cause}", path.display()))
    }
}
