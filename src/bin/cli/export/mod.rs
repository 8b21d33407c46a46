//! `loopwright export`

mod agentish;
mod destination;
mod langgraph;

use std::path::PathBuf;

use loopwright::{
    export::{mermaid, svg},
    format,
};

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
    /// A Python project, in the folder or .zip file that -o names
    Langgraph,
    /// A ZIP bundle that Agentish can import
    Agentish,
    Mermaid,
    Svg,
}

pub fn run(Args { file, to, destination }: &Args) -> Outcome {
    let Some(checked) = input::open_checked(file)? else { return Ok(Status::Faulty) };
    let workflow = checked.workflow();
    match to {
        Target::Yaml => destination.write_file(format::to_yaml(workflow).as_bytes()),
        Target::Json => destination.write_file(format::to_json(workflow).as_bytes()),
        Target::Langgraph => langgraph::write(&checked, destination),
        Target::Agentish => return agentish::write(&checked, destination),
        Target::Mermaid => destination.write_file(mermaid(&checked).as_bytes()),
        Target::Svg => destination.write_file(svg::picture(&checked).svg.as_bytes()),
    }?;
    Ok(Status::Fine)
}
