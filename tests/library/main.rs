//! Tests of the library and the command line, in one binary to keep the build short.

mod budget;
mod cli;
mod diff;
mod edit;
mod format;
mod rules;
mod types;
