//! Facts about a workflow, computed once and shared by the rules, the budget and the layout.

mod access;
mod branch_writes;
mod budget;
mod coverage;
mod facts;
mod forks;
mod graph;
mod groups;
mod items;
mod loops;
mod reach;
mod state_flow;
mod traversal;
mod typing;
mod uses;
mod value_space;

pub use access::{Access, Mode, accesses};
pub use branch_writes::BranchWrites;
pub use budget::{Breakdown, Budget, LoopShare, Measure, Share};
pub use coverage::{Coverage, Never};
pub use facts::{Facts, Used};
pub use forks::{Branch, DEEPEST_FORK, Flaw, Fork, Forks};
pub use graph::{Graph, Link, NodeIndex};
pub use items::{rename_item, with_items};
pub use loops::Loops;
pub use reach::Reach;
pub use state_flow::{overwritten_writes, scratch_reads, unset_reads};
pub use traversal::shortest_path;
pub(crate) use typing::operand_at;
pub use typing::type_at;
pub use uses::{Uses, tools_in_use, tools_of, uses};
