//! The library of workflows in this browser, and the autosave that feeds it.
//!
//! A change becomes a draft, which carries the id of its own workflow and stays in memory until
//! the database has it. If the page closes first, drafts go to the journal.

mod autosave;
mod database;
mod drafts;
pub mod journal;
mod shelf;
mod start;

pub use database::{Entry, Point};
use loopwright::model::Workflow;
pub use shelf::{SaveState, Shelf};
pub use start::{Start, start};

pub fn name_of(workflow: &Workflow) -> &str {
    if workflow.name.trim().is_empty() { "Untitled workflow" } else { &workflow.name }
}
