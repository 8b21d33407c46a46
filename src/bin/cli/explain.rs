//! `loopwright explain`

use loopwright::rules::{RULES, Rule};

use crate::{
    status::{Failure, Outcome, Status},
    terminal::print,
};

#[derive(clap::Args)]
pub struct Args {
    /// A rule's id, such as uncapped-loop
    rule: Option<String>,
}

pub fn run(args: &Args) -> Outcome {
    let text = match &args.rule {
        Some(id) => page(find(id)?),
        None => RULES.iter().map(|rule| row(rule)).collect(),
    };
    print(&text).map(|()| Status::Fine)
}

fn find(id: &str) -> Result<&'static Rule, Failure> {
    let distance = |rule: &Rule| strsim::levenshtein(rule.id, id);
    match RULES.iter().min_by_key(|rule| distance(rule)).expect("there are rules") {
        rule if rule.id == id => Ok(rule),
        nearest => Err(Failure::new(format!(
            "there is no rule `{id}`; the nearest is `{}`, and `loopwright explain` lists them all",
            nearest.id
        ))),
    }
}

fn row(rule: &Rule) -> String {
    format!("{:30}{:9}{}\n", rule.id, rule.severity.key(), rule.summary)
}

fn page(rule: &Rule) -> String {
    let indented =
        |yaml: &str| yaml.lines().map(|line| format!("    {line}\n")).collect::<String>();
    format!(
        "{} ({})\n\n{}\n\n{}\n\nIt fires on this:\n\n{}\nMended:\n\n{}",
        rule.id,
        rule.severity.key(),
        rule.summary,
        rule.explanation,
        indented(rule.bad),
        indented(rule.good),
    )
}
