//! YAML as a careful person would write it, with its comments put back.

use std::borrow::Cow;

use foldhash::HashSet;

use super::{line::Spelling, scalar};
use crate::{
    format::{
        comments::{Member, members},
        tree::Tree,
    },
    model::Comments,
};

const FLOW: Spelling = Spelling { text: scalar::in_flow, number: scalar::number };

/// YAML looks only 1,024 characters ahead for a key's colon. A longer key needs a `?`.
const LONGEST_KEY: usize = 1000;

pub fn write(root: &Tree, comments: &Comments) -> String {
    let mut writer = Writer { out: String::new(), none: &Comments::default() };
    let sections = members(root);
    writer.comments(&comments.above, 0);
    let mut follows_block = false;
    for section in &sections {
        let is_block = FLOW.one_line(section.value, 1, 0).is_none();
        if is_block || follows_block {
            writer.out.push('\n');
        }
        writer.member(section, comments, 0, false);
        follows_block = is_block;
    }
    let last_words = [orphans(comments, &sections), comments.beside.clone()].concat();
    if !last_words.is_empty() {
        writer.out.push('\n');
        writer.comments(&last_words, 0);
    }
    writer.out
}

struct Writer<'a> {
    out: String,
    none: &'a Comments,
}

impl Writer<'_> {
    /// `after_dash` says that the line is begun: this is the first member of a list item.
    fn member(&mut self, member: &Member, around: &Comments, depth: usize, after_dash: bool) {
        let comments = around.within.get(&*member.label).unwrap_or(self.none);
        let inner = members(member.value);
        let has_comments = |member: &Member| comments.within.contains_key(&*member.label);
        if !after_dash {
            self.comments(&comments.above, depth);
            self.comments(&orphans(comments, &inner), depth);
            self.indent(depth);
        }
        let column = self.lead(member.key, depth);
        if let Some(text) = member.value.text() {
            return self.text(text, comments, depth);
        }
        if !inner.iter().any(has_comments)
            && let Some(line) = FLOW.one_line(member.value, depth + 1, column)
        {
            self.out.extend([" ", &line]);
            return self.end_line(&comments.beside);
        }
        let first = &inner[0];
        if member.key.is_none() && !has_comments(first) && is_one_line(first.value) {
            // An item's own comment stays on its first line.
            self.out.push(' ');
            self.member(first, comments, depth + 1, true);
            self.out.pop();
            self.end_line(&comments.beside);
        } else {
            self.end_line(&comments.beside);
            self.member(first, comments, depth + 1, false);
        }
        for member in &inner[1..] {
            self.member(member, comments, depth + 1, false);
        }
    }

    /// Writes `key:` or `-`, and returns the column at which the value starts.
    fn lead(&mut self, key: Option<&str>, depth: usize) -> usize {
        let lead = key.map_or(Cow::Borrowed("-"), |key| (scalar::in_block(key) + ":").into());
        if lead.len() > LONGEST_KEY {
            self.out.extend(["? ", &lead[..lead.len() - 1], "\n"]);
            self.indent(depth);
            self.out.push(':');
        } else {
            self.out += &lead;
        }
        2 * depth + lead.len() + 1
    }

    fn text(&mut self, text: &str, comments: &Comments, depth: usize) {
        let Some(header) = scalar::literal_header(text) else {
            self.out.extend([" ", &scalar::in_block(text)]);
            return self.end_line(&comments.beside);
        };
        self.out.extend([" ", header]);
        self.end_line(&comments.beside);
        for line in text.lines() {
            self.indent(if line.is_empty() { 0 } else { depth + 1 });
            self.out.extend([line, "\n"]);
        }
    }

    fn comments(&mut self, comments: &[String], depth: usize) {
        for comment in comments {
            self.indent(depth);
            self.comment(comment);
            self.out.push('\n');
        }
    }

    fn end_line(&mut self, comments: &[String]) {
        for comment in comments {
            self.out.push(' ');
            self.comment(comment);
        }
        self.out.push('\n');
    }

    /// A comment from a link could hold a line break, and so smuggle in keys.
    fn comment(&mut self, comment: &str) {
        self.out.push('#');
        let harmless = |c| if c != '\t' && scalar::needs_escape(c) { ' ' } else { c };
        self.out.extend(comment.chars().map(harmless));
    }

    fn indent(&mut self, depth: usize) {
        self.out.extend(std::iter::repeat_n("  ", depth));
    }
}

fn is_one_line(tree: &Tree) -> bool {
    let is_literal = tree.text().and_then(scalar::literal_header).is_some();
    tree.entries().is_empty() && tree.items().is_empty() && !is_literal
}

/// The comments on members that are gone, or that are now left out as defaults.
fn orphans(comments: &Comments, members: &[Member]) -> Vec<String> {
    if comments.within.is_empty() {
        return Vec::new();
    }
    let present: HashSet<&str> = members.iter().map(|member| &*member.label).collect();
    let gone = comments.within.iter().filter(|(label, _)| !present.contains(&***label));
    gone.flat_map(|(_, comments)| comments.all()).collect()
}
