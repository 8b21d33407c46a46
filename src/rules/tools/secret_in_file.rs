use foldhash::HashSet;

use super::credentials::{self, Found};
use crate::{
    analysis::Facts,
    model::{Name, Table, Tool, fresh_name},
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

/// The settings that can hold a credential, each with its name in a message.
const SETTINGS: [(&str, &str); 7] = [
    ("http.url", "address"),
    ("http.headers", "headers"),
    ("mcp.url", "address"),
    ("mcp.headers", "headers"),
    ("mcp.command", "command"),
    ("mcp.args", "command's arguments"),
    ("mcp.env", "command's environment"),
];

fn check(Facts { workflow, .. }: &Facts, findings: &mut Vec<Finding>) {
    for (name, tool) in workflow.tools.iter() {
        let is_given = |(key, _): &(&str, _)| {
            if key.starts_with("http") { tool.http.is_some() } else { tool.mcp.is_some() }
        };
        for (key, noun) in SETTINGS.into_iter().filter(is_given) {
            let mut redactor =
                Redactor { tool: name, variables: Vec::new(), taken: HashSet::default() };
            let mut redacted =
                Tool { http: tool.http.clone(), mcp: tool.mcp.clone(), ..Tool::default() };
            redactor.setting(&mut redacted, key);
            if redactor.variables.is_empty() {
                continue;
            }
            let edit = repair::change_tool(name, tool, |tool| {
                (tool.http, tool.mcp) = (redacted.http, redacted.mcp)
            });
            let fix = Fix::offer(
                format!("Replace it with {}", list(redactor.variables.into_iter())),
                edit,
            );
            let message = format!(
                "The tool `{name}` has a credential in its {noun}, which anyone who sees the file could use. Read it from the environment."
            );
            findings.push(RULE.finding(message).at_tool(name, key).fixed_by([fix]));
        }
    }
}

/// Puts environment variables in the place of one tool's credentials.
struct Redactor<'a> {
    tool: &'a str,
    /// Those that it has put in, each as `${NAME}`.
    variables: Vec<String>,
    taken: HashSet<Name>,
}

impl Redactor<'_> {
    fn setting(&mut self, tool: &mut Tool, key: &str) {
        match (key, &mut tool.http, &mut tool.mcp) {
            ("http.url", Some(http), _) => self.address(&mut http.url),
            ("http.headers", Some(http), _) => self.table(&mut http.headers),
            ("mcp.url", _, Some(mcp)) => self.address(&mut mcp.url),
            ("mcp.headers", _, Some(mcp)) => self.table(&mut mcp.headers),
            ("mcp.command", _, Some(mcp)) => {
                let words: Vec<_> = mcp.command.split(' ').map(str::to_owned).collect();
                mcp.command = self.arguments(&words).join(" ");
            }
            ("mcp.args", _, Some(mcp)) => mcp.args = self.arguments(&mcp.args),
            ("mcp.env", _, Some(mcp)) => self.table(&mut mcp.env),
            _ => {}
        }
    }

    fn address(&mut self, url: &mut String) {
        *url = self.replace(url, credentials::in_address(url));
    }

    fn table(&mut self, table: &mut Table<String>) {
        for (name, value) in table.rows_mut() {
            *value = self.replace(value, credentials::in_value(name, value));
        }
    }

    fn arguments(&mut self, arguments: &[String]) -> Vec<String> {
        let before = [None].into_iter().chain(arguments.iter().map(|it| Some(it.as_str())));
        let pairs = arguments.iter().zip(before);
        pairs.map(|(it, before)| self.replace(it, credentials::in_argument(before, it))).collect()
    }

    fn replace(&mut self, text: &str, found: Vec<Found>) -> String {
        let mut replaced = String::new();
        let mut copied = 0;
        for (span, what) in found {
            let name = fresh_name(&format!("{} {what}", self.tool), "secret", |it| {
                self.taken.contains(it)
            });
            let variable = format!("${{{}}}", name.to_uppercase());
            replaced.extend([&text[copied..span.start], &variable]);
            copied = span.end;
            self.taken.insert(name);
            self.variables.push(variable);
        }
        replaced + &text[copied..]
    }
}
