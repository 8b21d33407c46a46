//! Why a file cannot be opened.

use std::{fmt, ops::Range};

use super::Lines;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    pub cause: String,
    pub location: Option<Location>,
}

/// A stretch of a file. Lines and columns start at 1, and columns count characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub line: usize,
    pub column: usize,
    /// Offsets into the text that [`decode`](super::decode) gives.
    pub bytes: Range<usize>,
}

const FOREIGN: &str = "this is not a workflow that Loopwright reads";
const CATALOGUE: &str = "it is a catalogue of tools, which the editor can add";

impl ReadError {
    pub(super) fn catalogue() -> Self {
        Self::foreign(CATALOGUE)
    }

    pub(super) fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), location: None }
    }

    pub(super) fn foreign(reason: &str) -> Self {
        Self::new(format!("{FOREIGN}: {reason}"))
    }

    pub(super) fn at(self, text: &str, bytes: Range<usize>) -> Self {
        Self { location: Some(Lines::new(text).locate(bytes)), ..self }
    }

    /// Whether the file is something else altogether, as opposed to a damaged workflow.
    pub fn is_foreign(&self) -> bool {
        self.cause.starts_with(FOREIGN)
    }

    /// Whether it is a file for [`Catalogue::read`](super::Catalogue::read) instead.
    pub fn is_catalogue(&self) -> bool {
        *self == Self::catalogue()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(Location { line, column, .. }) = self.location {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)
    }
}

/// A file's own words in backticks, cut short enough for a message.
pub(super) fn quoted(text: &str) -> String {
    const LONGEST: usize = 80;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}
