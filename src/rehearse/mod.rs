//! Runs with scripted models, tools and people, on a virtual clock.
//!
//! The [`Run`] defines what a workflow does. A [`Stage`] plays a scenario by answering its needs.

mod cast;
mod cues;
mod dice;
mod expectations;
mod faults;
mod interpreter;
mod snapshot;
mod stage;
mod stress;
mod tape;
mod trace;
mod verdict;
mod what_if;
mod wording;

pub use cues::{Actor, Cue};
pub use dice::Dice;
pub use faults::Fault;
pub use interpreter::{
    Attempt, Books, Call, Counters, Decision, Message, ModelReply, Need, Notice, Offered, Outcome,
    Question, Request, Run, Slot, Speaker, Speech, Timed, ToolReply, Topic, Tracing, Usage,
};
pub use snapshot::{Presence, Snapshot};
pub use stage::{Performance, Rehearsal, Stage};
pub use stress::{Ending, Stress, Weakness};
pub use tape::{is_a_race, tape};
pub use trace::{Event, Moment};
