//! `--to langgraph`

use std::path::Path;

use loopwright::{
    compile::Checked,
    export::{langgraph, zip},
};

use super::destination::Destination;
use crate::{status::Failure, terminal};

/// Also says what the project will use, since the file may have come from a stranger.
pub fn write(checked: &Checked, destination: &Destination) -> Result<(), Failure> {
    let project = langgraph::project(checked);
    match destination.output.as_deref().and_then(Path::extension) {
        Some(extension) if extension == "zip" => destination.write_file(&zip(&project.files)),
        _ => destination.write_project(&project.files),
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
