//! The command line: the editor's checks and exports, for CI and code review.

mod check;
mod diff;
mod explain;
mod export;
mod input;
mod rehearse;
mod save;
mod serve;
mod status;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use crate::status::Status;

/// Checks, rehearses and exports LLM-agent workflows.
#[derive(Parser)]
#[command(name = "loopwright", version, after_help = status::HELP)]
enum Command {
    /// Reports the mistakes in workflows, and the most that each can cost
    Check(check::Args),
    /// Writes a workflow that has no errors in another form
    Export(export::Args),
    /// Plays a workflow's scenarios, or its worst case, with no model and no key
    Rehearse(rehearse::Args),
    /// Says in words what changed between two versions
    Diff(diff::Args),
    /// Explains a rule, or lists them all
    Explain(explain::Args),
    /// Serves the editor on 127.0.0.1
    Serve(serve::Args),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Check(args) => check::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Rehearse(args) => rehearse::run(&args),
        Command::Diff(args) => diff::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Serve(args) => serve::run(&args),
    };
    let status = outcome.unwrap_or_else(|failure| {
        terminal::tell(&failure.0);
        Status::Unusable
    });
    ExitCode::from(status as u8)
}
