//! `loopwright diff`

use std::path::PathBuf;

use loopwright::diff::diff;

use crate::{
    input,
    status::{Outcome, Status},
    terminal::{print, printable},
};

#[derive(clap::Args)]
pub struct Args {
    /// The earlier version, or - for standard input
    old: PathBuf,
    /// The later version
    new: PathBuf,
}

pub fn run(args: &Args) -> Outcome {
    let ((_, old), (_, new)) = (input::open(&args.old)?, input::open(&args.new)?);
    let diff = diff(&old.workflow, &new.workflow);
    let lines: String = diff.sentences().map(|sentence| printable(sentence) + "\n").collect();
    print(if diff.is_empty() { "No differences\n" } else { &lines })?;
    Ok(Status::Fine)
}
