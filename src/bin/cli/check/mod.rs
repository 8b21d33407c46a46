//! `loopwright check`

mod discover;
mod fix;
mod github;
mod json;
mod sarif;
mod text;
mod verdict;

use std::path::PathBuf;

use loopwright::{
    format::{Opened, ReadError},
    rules::{self, Report},
};

use self::{discover::Candidate, verdict::Verdict};
use crate::{
    input::Input,
    status::{Outcome, Status},
    terminal::{self, print, print_json},
};

#[derive(clap::Args)]
pub struct Args {
    /// Files, folders to search for workflows, or - for standard input
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// How to print the findings
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Applies the safe fixes in place, keeping comments
    #[arg(long)]
    fix: bool,
    /// Exits with 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Sarif,
    Github,
}

pub fn run(args: &Args) -> Outcome {
    let mut verdicts = Vec::new();
    for path in &args.paths {
        let before = verdicts.len();
        verdicts.extend(discover::candidates(path).filter_map(|file| judge(file, args.fix)));
        if verdicts.len() == before {
            verdicts.push(Verdict::unusable(path, "there is no workflow in this folder"));
        }
    }
    for verdict in verdicts.iter().filter(|verdict| verdict.is_unusable()) {
        terminal::tell(text::findings(verdict).trim_end());
    }
    match args.format {
        Format::Text => {
            let usable = verdicts.iter().filter(|verdict| !verdict.is_unusable());
            print(&usable.map(text::report).collect::<String>())
        }
        Format::Json => print_json(&json::report(&verdicts)),
        Format::Sarif => print_json(&sarif::report(&verdicts)),
        Format::Github => print(&verdicts.iter().map(github::report).collect::<String>()),
    }?;
    let statuses = verdicts.iter().map(|verdict| verdict.status(args.deny_warnings));
    Ok(statuses.max().unwrap_or(Status::Fine))
}

/// `None` for a file that merely shares a folder with workflows.
fn judge(Candidate { path, is_named }: Candidate, fix: bool) -> Option<Verdict> {
    let mut input = match Input::read(&path) {
        Ok(input) => input,
        Err(error) => return Some(Verdict::unusable(&path, error)),
    };
    let mut opened = match input.open() {
        Ok(opened) => opened,
        Err(error) if error.is_foreign() && !is_named => return None,
        Err(error) => return Some(Verdict::refused(&input, error)),
    };
    let failure = fix.then(|| fix::in_place(&mut input, &mut opened).err()).flatten();
    let mut verdict = Verdict::new(&input, &opened, rules::check(&opened.workflow));
    if let Some(error) = failure {
        let unwritten = Verdict::unusable(&path, format!("cannot write the fixes: {error}"));
        verdict.diagnostics.splice(..0, unwritten.diagnostics);
    }
    Some(verdict)
}

/// A report as `check` prints it, for the commands that errors stop.
pub fn render(input: &Input, opened: &Opened, report: Report) -> String {
    text::report(&Verdict::new(input, opened, report)).trim_end().to_owned()
}

pub fn render_refusal(input: &Input, error: ReadError) -> String {
    text::findings(&Verdict::refused(input, error)).trim_end().to_owned()
}
