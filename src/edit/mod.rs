//! Every change to a workflow, as data. Gestures, fields, fixes and paste all end up here.

mod change;
mod history;
mod rename;
mod scenario_names;

pub use change::Edit;
pub use history::{Burst, History, TooManyNodes};
pub use rename::mentioned;
pub(crate) use rename::{rename, rename_nodes};
