//! Every change to a workflow, as data. Gestures, fields, fixes and paste all end up here.

mod change;
mod comments;
mod history;
mod parameters;
mod rename;
mod routes;
mod scenario_names;
mod variable_type;

pub use change::Edit;
pub(crate) use comments::follow_comments;
pub use history::{Burst, History, TooManyNodes};
pub use parameters::put_tool;
pub use rename::mentioned;
pub(crate) use rename::{rename, rename_nodes};
pub use variable_type::put_variable;
