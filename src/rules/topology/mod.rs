//! Rules on the shape of the graph, and on the limits that keep a run finite.

pub mod continue_without_feedback;
pub mod entry_count;
pub mod entry_not_connected;
pub mod invalid_edge;
pub mod invalid_limit;
pub mod limit_ranges;
pub mod loop_mode_missing;
pub mod loop_without_exit;
pub mod loop_without_router;
pub mod no_end;
pub mod router_needs_two_routes;
pub mod several_next_steps;
pub mod uncapped_loop;
pub mod unreachable_node;
pub mod worker_not_attached;

/// The most fixes of one sort that a finding offers.
const MOST_OPTIONS: usize = 3;
