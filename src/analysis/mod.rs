//! Facts about a workflow, computed once and shared by the rules, the budget and the layout.

mod access;
mod budget;
mod facts;
mod graph;
mod loops;
mod path;
mod reach;
mod uses;

pub use access::{Access, Mode, accesses};
pub use budget::{Breakdown, Budget, LoopShare, Measure, Share};
pub use facts::Facts;
pub use graph::{Graph, Link, NodeIndex};
pub use loops::Loops;
pub use path::shortest_path;
pub use reach::Reach;
pub use uses::{Uses, tools_of, uses};
