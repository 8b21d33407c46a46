//! `loopwright export`

mod destination;

use std::{
    io::{IsTerminal, stdout},
    path::{Path, PathBuf},
};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use loopwright::export::{Export, TARGETS, Target, agentish::Bundle, langgraph::Project, zip};

use self::destination::Destination;
use crate::{
    input,
    status::{Failure, Outcome, Status},
    terminal,
};

#[derive(clap::Args)]
pub struct Args {
    /// The workflow, or - for standard input
    file: PathBuf,
    /// The form to write
    #[arg(long, value_parser = targets())]
    to: &'static Target,
    #[command(flatten)]
    destination: Destination,
}

fn targets() -> impl TypedValueParser<Value = &'static Target> {
    let keys = TARGETS.iter().map(|target| PossibleValue::new(target.key).help(target.purpose));
    PossibleValuesParser::new(keys).map(|key| Target::with_key(&key).expect("it is one of them"))
}

pub fn run(Args { file, to, destination }: &Args) -> Outcome {
    let Some(checked) = input::open_checked(file)? else { return Ok(Status::Faulty) };
    match (to.export)(&checked) {
        Export::Text(text) => destination.write_file(text.as_bytes()),
        Export::Picture(picture) => destination.write_file(picture.svg.as_bytes()),
        Export::Project(project) => write_project(&project, file, destination),
        Export::Bundle(bundle) => write_bundle(&bundle, destination),
        Export::Refused(obstacles) => {
            obstacles.iter().for_each(|cause| terminal::tell(&terminal::labelled("error", cause)));
            return Ok(Status::Faulty);
        }
    }?;
    Ok(Status::Fine)
}

/// Also says what the project will use, since the file may have come from a stranger.
fn write_project(
    project: &Project,
    source: &Path,
    destination: &Destination,
) -> Result<(), Failure> {
    match destination.output.as_deref().and_then(Path::extension) {
        Some(extension) if extension == "zip" => destination.write_file(&zip(&project.files)),
        _ => destination.write_project(&project.files, source),
    }?;
    for (label, entries) in project.needs.lists() {
        if !entries.is_empty() {
            terminal::tell(&terminal::labelled(label, &entries.join(", ")));
        }
    }
    terminal::note(&format!(
        "its README says how to install it and run `python -m {}`",
        project.name
    ));
    Ok(())
}

fn write_bundle(bundle: &Bundle, destination: &Destination) -> Result<(), Failure> {
    if destination.output.is_none() && stdout().is_terminal() {
        return Err(Failure::new("a bundle is a ZIP file: add -o bundle.zip"));
    }
    destination.write_file(&bundle.zip)?;
    bundle.notes.iter().for_each(|note| terminal::note(note));
    Ok(())
}
