//! Ties each comment in a YAML file to the key or list item that it is about.

use std::{borrow::Cow, sync::Arc};

use super::tree::{Data, Document, Span, Tree};
use crate::model::{Comments, ItemLabels};

/// Deeper comments go with the next member that is not, which keeps snapshots shallow.
const DEEPEST: usize = 24;

/// A key with its value, or a list item.
pub struct Member<'a, 't> {
    /// What its comments are kept under.
    pub label: Cow<'a, str>,
    pub key: Option<&'a str>,
    pub value: &'a Tree<'t>,
    start: u32,
}

pub fn members<'a, 't>(tree: &'a Tree<'t>) -> Vec<Member<'a, 't>> {
    let entries = tree.entries().iter().map(|entry| Member {
        label: Cow::Borrowed(&*entry.key),
        key: Some(&*entry.key),
        value: &entry.value,
        start: entry.key_span.start,
    });
    let mut labels = ItemLabels::default();
    let items = tree.items().iter().map(|item| {
        let end = |key| item.get(key).and_then(Tree::text);
        let label = Cow::Owned(labels.next(end("from").zip(end("to")), item.text()));
        Member { label, key: None, value: item, start: item.span.start }
    });
    entries.chain(items).collect()
}

pub fn attach(document: &Document) -> Arc<Comments> {
    let mut walk = Walk { text: document.text, pending: &document.comments, passed: 0 };
    let mut root = Comments::default();
    if !walk.pending.is_empty() {
        root.above = walk.take_before(document.root.span.start);
        walk.members_of(&document.root, &mut root, 0);
        root.beside = walk.take_before(u32::MAX);
    }
    Arc::new(root)
}

/// Goes through the members and the comments together, in file order.
struct Walk<'a> {
    text: &'a str,
    pending: &'a [Span],
    /// The end of the line on which the last member started.
    passed: usize,
}

impl Walk<'_> {
    fn members_of(&mut self, tree: &Tree, comments: &mut Comments, depth: usize) {
        if depth == DEEPEST || self.pending.is_empty() {
            return;
        }
        for member in members(tree) {
            let mut own = Comments::default();
            // Only the first member on a line takes comments. What an alias repeats lies behind.
            if member.start as usize >= self.passed {
                own.above = self.take_before(member.start);
                let rest = &self.text[member.start as usize..];
                self.passed = member.start as usize + rest.find(['\n', '\r']).unwrap_or(rest.len());
                own.beside = self.take_before(self.passed as u32);
            }
            if matches!(member.value.data, Data::List(_) | Data::Map(_)) {
                self.members_of(member.value, &mut own, depth + 1);
            }
            if !own.is_empty() {
                comments.within.rows_mut().insert(member.label.into(), own);
            }
        }
    }

    fn take_before(&mut self, offset: u32) -> Vec<String> {
        let count = self.pending.partition_point(|comment| comment.start < offset);
        let taken = self.pending.split_off(..count).unwrap_or_default();
        taken.iter().map(|comment| self.text[comment.range()][1..].trim_end().into()).collect()
    }
}
