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

/// "Triage (copy)", then "Triage (copy 2)".
pub fn name_of_copy(workflow: &Workflow) -> String {
    let name = name_of(workflow);
    let numbered = name.strip_suffix(')').and_then(|name| {
        let (stem, number) = name.rsplit_once(" (copy")?;
        let number: u32 = if number.is_empty() { 1 } else { number.trim().parse().ok()? };
        Some(format!("{stem} (copy {})", u64::from(number) + 1))
    });
    numbered.unwrap_or_else(|| format!("{name} (copy)"))
}
