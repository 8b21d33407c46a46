//! Everything in Loopwright that needs no browser, clock or file system.
//!
//! `docs/architecture.md` maps the layers and names the invariants between them.

pub mod analysis;
pub mod canvas;
pub mod compile;
pub mod diff;
pub mod edit;
pub mod export;
pub mod format;
pub mod gallery;
pub mod model;
pub mod order;
pub mod rehearse;
pub mod rules;
pub mod search;
pub mod types;
