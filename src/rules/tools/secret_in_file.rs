use foldhash::HashSet;

use super::redaction::{Redactor, SETTINGS};
use crate::{
    analysis::Facts,
    model::{Tool, fresh_name},
    rules::{Finding, Fix, Rule, Severity, repair, wording::list},
};

pub static RULE: Rule = Rule {
    id: "secret-in-file",
    severity: Severity::Error,
    summary: "A header, address or command of a tool holds a literal credential.",
    explanation: "Workflow files are committed, reviewed and shared, and whoever sees one could use a \
        credential in it. This finding blocks share links as well as export.\n\n\
        Write `${NAME}` in its place, and set that variable in the environment where the \
        workflow runs. If the file has been shared already, revoke the credential. Credentials \
        are recognised by the name they are given or by a well-known shape, so an unusual one \
        can go unnoticed.",
    bad: r#"loopwright: 1
tools:
  search: { effect: read, http: { url: "https://books.example/find?api_key=opensesame" } }
nodes:
  start: { kind: entry }
  assist: { kind: agent, prompt: Find a book., tools: [search] }
edges:
  - { from: start, to: assist }
"#,
    good: r#"loopwright: 1
tools:
  search: { effect: read, http: { url: "https://books.example/find?api_key=${BOOKS_KEY}" } }
nodes:
  start: { kind: entry }
  assist: { kind: agent, prompt: Find a book., tools: [search] }
edges:
  - { from: start, to: assist }
"#,
    check,
};

fn check(Facts { workflow, .. }: &Facts, findings: &mut Vec<Finding>) {
    for (name, tool) in workflow.tools.iter() {
        let is_given = |(key, _): &(&str, _)| {
            if key.starts_with("http") { tool.http.is_some() } else { tool.mcp.is_some() }
        };
        for (key, noun) in SETTINGS.into_iter().filter(is_given) {
            let (mut variables, mut taken, mut slips) = (Vec::new(), HashSet::default(), 0);
            let mut variable = |what: &str, written: &str| {
                if let Some(meant) = shell_variable(written) {
                    slips += 1;
                    return variables.push_mut(format!("${{{meant}}}")).clone();
                }
                let name = fresh_name(&format!("{name} {what}"), "secret", |it| taken.contains(it));
                let variable = format!("${{{}}}", name.to_uppercase());
                taken.insert(name);
                variables.push(variable.clone());
                variable
            };
            let mut redacted =
                Tool { http: tool.http.clone(), mcp: tool.mcp.clone(), ..Tool::default() };
            Redactor(&mut variable).setting(&mut redacted, key);
            if variables.is_empty() {
                continue;
            }
            let edit = repair::change_tool(name, tool, |tool| {
                (tool.http, tool.mcp) = (redacted.http, redacted.mcp)
            });
            let is_slip = slips == variables.len();
            let fix = Fix::offer(format!("Replace it with {}", list(variables.into_iter())), edit);
            let message = if is_slip {
                format!(
                    "The tool `{name}` would send a variable's name in its {noun} as the credential. Only `${{NAME}}` is read from the environment."
                )
            } else {
                format!(
                    "The tool `{name}` has a credential in its {noun}, which anyone who sees the file could use. Read it from the environment."
                )
            };
            findings.push(RULE.finding(message).at_tool(name, key).fixed_by([fix]));
        }
    }
}

/// The name in `$API_KEY` or `%API_KEY%`. One word alone may be a password, which is not repeated.
fn shell_variable(written: &str) -> Option<&str> {
    let name = written.strip_prefix('$').or_else(|| written.strip_circumfix('%', '%'))?;
    let is_name = name.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_')
        && (name.contains('_') || ["KEY", "TOKEN"].iter().any(|it| name.ends_with(it)));
    (is_name && name.starts_with(char::is_alphabetic)).then_some(name)
}
