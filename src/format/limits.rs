//! How much a file may hold.

use super::ReadError;

/// Also bounds what YAML aliases, a ZIP or a link expand to.
pub const MAX_FILE_BYTES: usize = 20 * 1024 * 1024;

pub(super) const MAX_DEPTH: usize = 64;

/// A value takes far more room in memory than in a file, so bytes alone are no bound.
const MAX_VALUES: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Excess {
    #[error("the file is larger than the limit of 20 MB")]
    Bytes,
    #[error("the contents expand past the limit of 20 MB")]
    Expansion,
    #[error("the file's aliases expand past the limit of 20 MB or 2,000,000 values")]
    Aliases,
    #[error("the file holds more than the limit of 2,000,000 values")]
    Values,
    #[error("the file is nested deeper than the limit of 64 levels")]
    Depth,
    #[error("the workflow has more than the limit of 20,000 nodes")]
    Nodes,
}

impl From<Excess> for ReadError {
    fn from(excess: Excess) -> Self {
        Self::new(excess.to_string())
    }
}

/// What a document, or a part of one, amounts to with its aliases written out.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Size {
    pub values: usize,
    pub bytes: usize,
}

impl Size {
    pub fn is_within_limits(self) -> bool {
        self.values <= MAX_VALUES && self.bytes <= MAX_FILE_BYTES
    }
}
