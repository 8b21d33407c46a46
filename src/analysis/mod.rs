//! Facts about a workflow, computed once and shared by the rules, the budget and the layout.

mod graph;

pub use graph::{Graph, Link, NodeIndex};
