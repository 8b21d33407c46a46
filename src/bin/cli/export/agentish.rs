//! `--to agentish`

use std::io::{IsTerminal, stdout};

use loopwright::{compile::Checked, export::agentish};

use super::destination::Destination;
use crate::{
    status::{Failure, Outcome, Status},
    terminal,
};

pub fn write(checked: &Checked, destination: &Destination) -> Outcome {
    match agentish::bundle(checked) {
        Ok(_) if destination.output.is_none() && stdout().is_terminal() => {
            Err(Failure::new("a bundle is a ZIP file: add -o bundle.zip"))
        }
        Ok(bundle) => {
            destination.write_file(&bundle.zip)?;
            bundle.notes.iter().for_each(|note| terminal::note(note));
            Ok(Status::Fine)
        }
        Err(obstacles) => {
            obstacles.iter().for_each(|cause| terminal::tell(&terminal::labelled("error", cause)));
            Ok(Status::Faulty)
        }
    }
}
