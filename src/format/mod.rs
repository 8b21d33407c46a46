//! Workflows as text: reading files with exact errors, and writing them for people and diffs.

pub(crate) mod agentish;
mod catalogue;
mod comments;
mod error;
mod limits;
pub mod link;
mod names;
mod notes;
mod open;
mod read;
#[cfg(feature = "cli")]
mod schema;
mod snapshot;
mod source;
mod text;
mod tree;
mod unzip;
mod write;

pub use catalogue::Catalogue;
pub use error::{Location, ReadError};
pub use limits::MAX_FILE_BYTES;
pub(crate) use notes::Notes;
pub use open::{Opened, Origin, open};
pub use read::{read, read_value, setting_among_keywords};
#[cfg(feature = "cli")]
pub use schema::json_schema;
pub use snapshot::{from_snapshot, to_snapshot};
pub use source::SourceMap;
pub use text::{Lines, decode, has_crlf};
pub use write::{to_json, to_yaml, value_to_json};
