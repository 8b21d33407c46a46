//! `loopwright export`

mod destination;
mod langgraph;

use std::path::PathBuf;

use loopwright::format;

use self::destination::Destination;
use crate::{
    input,
    status::{Outcome, Status},
};

#[derive(clap::Args)]
pub struct Args {
    /// The workflow, or - for standard input
    file: PathBuf,
    /// The form to write
    #[arg(long, value_enum)]
    to: Target,
    #[command(flatten)]
    destination: Destination,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    Yaml,
    Json,
    /// A Python project, in the folder that -o names
    Langgraph,
}

pub fn run(Args { file, to, destination }: &Args) -> Outcome {
    let Some(checked) = input::open_checked(file)? else { return Ok(Status::Faulty) };
    let workflow = checked.workflow();
    match to {
        Target::Yaml => destination.write_file(format::to_yaml(workflow).as_bytes()),
        Target::Json => destination.write_file(format::to_json(workflow).as_bytes()),
        Target::Langgraph => langgraph::write(&checked, destination),
    }?;
    Ok(Status::Fine)
}
