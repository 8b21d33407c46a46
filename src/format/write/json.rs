//! Indented JSON.

use super::{line::Spelling, scalar::double_quoted};
use crate::format::tree::{Data, Tree};

const JSON: Spelling = Spelling { text: double_quoted, number: ToString::to_string };

pub fn write(root: &Tree) -> String {
    let mut out = String::new();
    value(root, 0, 0, &mut out);
    out + "\n"
}

fn value(tree: &Tree, depth: usize, column: usize, out: &mut String) {
    if let Some(line) = JSON.one_line(tree, depth, column) {
        return *out += &line;
    }
    let (open, close) = if matches!(tree.data, Data::Map(_)) { ('{', '}') } else { ('[', ']') };
    let entries = tree.entries().iter().map(|entry| (Some(&entry.key), &entry.value));
    let members = entries.chain(tree.items().iter().map(|item| (None, item)));
    let indent = "  ".repeat(depth);
    for (index, (key, member)) in members.enumerate() {
        out.extend([if index == 0 { open } else { ',' }, '\n']);
        let line_start = out.len();
        out.extend([&indent, "  "]);
        if let Some(key) = key {
            out.extend([&double_quoted(key), ": "]);
        }
        value(member, depth + 1, out.len() - line_start, out);
    }
    out.extend(["\n", &indent]);
    out.push(close);
}
