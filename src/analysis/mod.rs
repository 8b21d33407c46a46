//! Facts about a workflow, computed once and shared by the rules, the budget and the layout.

mod access;
mod budget;
mod coverage;
mod facts;
mod graph;
mod loops;
mod path;
mod reach;
mod state_flow;
mod typing;
mod uses;
mod value_space;

pub use access::{Access, Mode, accesses};
pub use budget::{Breakdown, Budget, LoopShare, Measure, Share};
pub use coverage::{Coverage, Never};
pub use facts::{Facts, Used};
pub use graph::{Graph, Link, NodeIndex};
pub use loops::Loops;
pub use path::shortest_path;
pub use reach::Reach;
pub use state_flow::{overwritten_writes, unset_reads};
pub use typing::type_at;
pub use uses::{Uses, tools_of, uses};
