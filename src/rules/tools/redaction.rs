//! Taking the credentials out of a tool's settings.

use indexmap::IndexSet;

use super::credentials::{self, Found};
use crate::model::{Table, Tool};

/// The settings that can hold a credential, each with its name in a message.
pub const SETTINGS: [(&str, &str); 7] = [
    ("http.url", "address"),
    ("http.headers", "headers"),
    ("mcp.url", "address"),
    ("mcp.headers", "headers"),
    ("mcp.command", "command"),
    ("mcp.args", "command's arguments"),
    ("mcp.env", "command's environment"),
];

/// The tool with each credential as its number among those `seen`, so that a change still shows.
pub fn masked(tool: &Tool, seen: &mut IndexSet<String>) -> Tool {
    let mut mask =
        |_: &str, it: &str| format!("[credential {}]", seen.insert_full(it.into()).0 + 1);
    let mut tool = tool.clone();
    for (key, _) in SETTINGS {
        Redactor(&mut mask).setting(&mut tool, key);
    }
    tool
}

/// It is given a word for each credential and its text, and says what to put there.
pub struct Redactor<'a>(pub &'a mut dyn FnMut(&str, &str) -> String);

impl Redactor<'_> {
    pub fn setting(&mut self, tool: &mut Tool, key: &str) {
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
            replaced.extend([&text[copied..span.start], &self.0(what, &text[span.clone()])]);
            copied = span.end;
        }
        replaced + &text[copied..]
    }
}
