//! Rules on forks: that their branches meet again, and that their writes can be merged.

pub mod item_types;
pub mod meeting;
pub mod unmatched_fork;
pub mod write_conflict;
