//! Tests of the library and the command line, in one binary to keep the build short.

mod agentish;
mod budget;
mod canvas;
mod catalogue;
mod cli;
mod compile;
mod diff;
mod edit;
mod following;
mod format;
mod langgraph;
mod parallel;
mod pictures;
mod rehearsal;
mod rules;
mod types;
