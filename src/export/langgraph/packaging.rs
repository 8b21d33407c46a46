//! The files around the package: its README, its dependencies and its environment.

use super::{
    needs::{Needs, Uses},
    providers,
};
use crate::{
    compile::{Checked, compact, render, show},
    model::Variable,
    order::Order,
    types::{self, Kinds},
};

const REQUIREMENTS: [&str; 8] = [
    "aiosqlite>=0.22",
    "httpx>=0.28",
    "langchain>=1.7,<2",
    "langgraph>=1.3,<2",
    "langgraph-checkpoint-sqlite>=3.2,<4",
    "pydantic>=2.12,<3",
    "python-dotenv>=1.2,<2",
    "typing-extensions>=4.14",
];

pub(super) fn pyproject(uses: &Uses) -> String {
    let mut requirements = REQUIREMENTS.to_vec();
    for known in uses.providers() {
        for provider in known.map_or(providers::COMMON, std::slice::from_ref) {
            requirements.push(provider.requirement);
        }
    }
    requirements.extend(uses.has_mcp().then_some("mcp>=2.4,<3"));
    requirements.order();
    requirements.dedup();
    let list = format!("dependencies = [\n    \"{}\",\n]", requirements.join("\",\n    \""));
    include_str!("template/pyproject.toml").replace("dependencies = []", &list)
}

pub(super) fn env_example(needs: &Needs) -> String {
    let line = |name: &String| match name.as_str() {
        "MODEL" => include_str!("template/model.env").into(),
        name => format!("{name}=\n"),
    };
    let lines: String = needs.variables.iter().map(line).collect();
    format!("# Copy this file to .env, which Git ignores, and fill it in.\n{lines}")
}

pub(super) fn readme(checked: &Checked, package: &str, needs: &Needs) -> String {
    let workflow = checked.workflow();
    render(include_str!("template/README.md"), &|slot| match slot {
        "title" if workflow.name.trim().is_empty() => package.into(),
        "title" => prose(&workflow.name),
        "description" if workflow.description.trim().is_empty() => String::new(),
        "description" => prose(&workflow.description) + "\n\n",
        "inputs" => {
            let required = |it: &Variable| it.input && it.default_value().is_none();
            let inputs = workflow.state.iter().filter(|(_, variable)| required(variable));
            inputs
                .map(|(name, it)| {
                    format!(" --input {}", shell_word(&format!("{name}={}", sample(it))))
                })
                .collect()
        }
        "needs" => needs_table(needs),
        _ => package.into(),
    })
}

fn needs_table(needs: &Needs) -> String {
    let row = |(label, entries): (&str, &[String])| {
        let entries: Vec<String> = entries.iter().map(|entry| code(entry)).collect();
        format!(
            "| {label} | {} |\n",
            if entries.is_empty() { "None".into() } else { entries.join(", ") }
        )
    };
    needs.lists().map(row).concat()
}

fn sample(variable: &Variable) -> String {
    if let Some(first) = types::choices(&variable.schema).and_then(|choices| choices.first()) {
        return show(first);
    }
    match Kinds::of(&variable.schema) {
        kinds if kinds.overlaps(Kinds::TEXT) => "...".into(),
        kinds if kinds.overlaps(Kinds::NUMBER) => {
            variable.schema.get("minimum").map_or("1".into(), compact)
        }
        kinds if kinds.overlaps(Kinds::BOOLEAN) => "true".into(),
        kinds if kinds.overlaps(Kinds::LIST) => "[...]".into(),
        _ => "{...}".into(),
    }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn shell_word(text: &str) -> String {
    format!("'{}'", one_line(text).replace('\'', r"'\''"))
}

/// Text that Markdown shows as it is.
fn prose(text: &str) -> String {
    let escaped = |c| r"\`*_[]<>#&~|".contains(c).then_some('\\').into_iter().chain([c]);
    one_line(text).chars().flat_map(escaped).collect()
}

fn code(text: &str) -> String {
    match one_line(text) {
        text if text.contains(['`', '|']) => prose(&text),
        text => format!("`{text}`"),
    }
}
