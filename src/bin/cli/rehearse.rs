//! `loopwright rehearse`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use loopwright::{
    format::value_to_json,
    model::{Expectations, Scenario},
    rehearse::{Event, Moment, Rehearsal, Stage},
    rules::counted,
};
use serde::Serialize;
use serde_json::{Serializer, Value, json, ser::Formatter};

use crate::{
    input,
    status::{Failure, Outcome, Status},
    terminal::{self, print, print_bytes, print_json, printable},
};

#[derive(clap::Args)]
pub struct Args {
    /// The workflow, or - for standard input
    file: PathBuf,
    /// Plays this scenario alone, and shows every step
    #[arg(long, value_name = "NAME", conflicts_with = "worst")]
    scenario: Option<String>,
    /// Plays the run with the most model calls
    #[arg(long)]
    worst: bool,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(args: &Args) -> Outcome {
    let Some(checked) = input::open_checked(&args.file)? else { return Ok(Status::Faulty) };
    let stage = Stage::new(checked);
    let scenarios = &stage.checked.workflow().scenarios;
    let passed = match &args.scenario {
        Some(name) => {
            let scenario = scenarios.get(name.as_str()).ok_or_else(|| {
                let names: Vec<&str> = scenarios.keys().map(|name| &**name).collect();
                let names = if names.is_empty() { "none".into() } else { names.join(", ") };
                Failure::at(&args.file, format!("no scenario is named {name}. It has: {names}"))
            })?;
            show_one(&stage, scenario, args.format)?
        }
        None if args.worst => {
            show_one(&stage, &Scenario { worst_case: true, ..Scenario::default() }, args.format)?
        }
        None if scenarios.is_empty() => {
            terminal::note("the workflow has no scenarios, so this is a plausible run");
            show_one(&stage, &Scenario::default(), args.format)?
        }
        None => show_all(&stage, args.format)?,
    };
    Ok(if passed { Status::Fine } else { Status::Faulty })
}

fn show_one(stage: &Stage, scenario: &Scenario, format: Format) -> Result<bool, Failure> {
    let (rehearsal, failures) = stage.judge(scenario);
    match format {
        Format::Json => print_with_trace(&as_json(&rehearsal, &failures), &rehearsal.trace)?,
        Format::Text => {
            // Writing a decimal is slow, and most moments take no time.
            let mut clock = (f64::NAN, String::new());
            let steps = rehearsal.trace.iter().map(|moment| {
                let seconds = moment.usage.seconds;
                if clock.0 != seconds {
                    clock = (seconds, format!("{seconds:>8.1} s  "));
                }
                let indent = if matches!(moment.event, Event::Entered { .. }) { "" } else { "  " };
                [&clock.1, indent, &stage.moment_in_words(moment)].concat()
            });
            let ending = [String::new(), summary(stage, &rehearsal)];
            let failed = failures.iter().map(|failure| format!("FAIL  {failure}"));
            print_lines(steps.chain(ending).chain(failed))?;
        }
    }
    Ok(failures.is_empty())
}

fn show_all(stage: &Stage, format: Format) -> Result<bool, Failure> {
    let scenarios = &stage.checked.workflow().scenarios;
    let (mut lines, mut results, mut passed) = (Vec::new(), Vec::new(), 0);
    for (name, scenario) in scenarios.iter() {
        let (rehearsal, failures) = stage.judge(scenario);
        passed += usize::from(failures.is_empty());
        lines.push(format!("{}  {name}", if failures.is_empty() { "pass" } else { "FAIL" }));
        lines.extend(failures.iter().map(|failure| format!("      {failure}")));
        if scenario.expect == Expectations::default() {
            lines.push(format!("      It expects nothing. {}", summary(stage, &rehearsal)));
        }
        let mut result = as_json(&rehearsal, &failures);
        result["scenario"] = json!(name);
        results.push(result);
    }
    lines.push(format!("{passed} of {} passed", counted(scenarios.len(), "scenario")));
    match format {
        Format::Json => print_json(&results.into())?,
        Format::Text => print_lines(lines.into_iter())?,
    }
    Ok(passed == scenarios.len())
}

fn summary(stage: &Stage, rehearsal: &Rehearsal) -> String {
    let outcome = &rehearsal.books.outcome;
    format!(
        "{}: {}, {}, {}",
        stage.outcome_in_words(outcome),
        counted(outcome.usage.model_calls, "model call"),
        counted(outcome.usage.tool_calls, "tool call"),
        counted(outcome.notices.len(), "notice"),
    )
}

fn as_json(rehearsal: &Rehearsal, failures: &[String]) -> Value {
    let mut result = json!(rehearsal.books.outcome);
    result["path"] = json!(rehearsal.books.path);
    result["passed"] = failures.is_empty().into();
    result["failures"] = failures.into();
    result
}

/// A trace can be a hundred megabytes, so it goes out in pieces, with a line for each moment.
fn print_with_trace(result: &Value, trace: &[Moment]) -> Result<(), Failure> {
    const PIECE: usize = 1 << 16;
    let fields = value_to_json(result);
    let mut json = Vec::from(fields.trim_end().trim_end_matches('}').trim_end());
    json.extend(b",\n  \"trace\": [");
    for (index, moment) in trace.iter().enumerate() {
        json.extend(if index == 0 { "\n    " } else { ",\n    " }.bytes());
        let mut serializer = Serializer::with_formatter(&mut json, Harmless);
        moment.serialize(&mut serializer).expect("a moment is plain data");
        if json.len() > PIECE {
            print_bytes(&json)?;
            json.clear();
        }
    }
    json.extend(b"\n  ]\n}\n");
    print_bytes(&json)
}

/// Also escapes the control characters that JSON allows, which a terminal might obey.
struct Harmless;

impl Formatter for Harmless {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        to: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().all(|byte| byte < 0x7f) {
            return to.write_all(text.as_bytes());
        }
        to.write_all(value_to_json(&text.into()).trim_end().trim_matches('"').as_bytes())
    }
}

fn print_lines(lines: impl Iterator<Item = String>) -> Result<(), Failure> {
    print(&lines.map(|line| printable(&line) + "\n").collect::<String>())
}
