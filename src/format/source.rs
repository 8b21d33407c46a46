//! Where in a file each part of its workflow is written.

use foldhash::HashMap;

use super::{
    Lines, Location,
    tree::{Document, Entry, Span, Tree},
};
use crate::model::{Owner, Place};

pub struct SourceMap<'t> {
    pub lines: Lines<'t>,
    root: Tree<'t>,
    /// Each section's rows by name, so that thousands of findings cost no more than the file.
    rows: HashMap<&'static str, HashMap<String, usize>>,
}

impl<'t> SourceMap<'t> {
    pub fn new(text: &'t str) -> Option<Self> {
        let root = Document::positioned(text)?;
        let index = |section| {
            let rows = root.get(section).map_or(&[][..], Tree::entries);
            (section, rows.iter().map(|row| row.key.to_string()).zip(0..).collect())
        };
        let rows = ["nodes", "state", "tools", "models"].map(index).into_iter().collect();
        Some(Self { lines: Lines::new(text), root, rows })
    }

    /// The place's key, or the nearest thing around it if the file leaves it at its default.
    pub fn locate(&self, place: &Place) -> Location {
        let file = (&self.root, self.root.entry("nodes").map_or(self.root.span, |e| e.key_span));
        let (mut tree, mut span) = self.owner(&place.owner).unwrap_or(file);
        for key in place.key.into_iter().flat_map(|key| key.split('.')) {
            let Some(entry) = tree.entry(key) else { break };
            (tree, span) = keyed(entry);
        }
        self.lines.locate(span.range())
    }

    fn owner(&self, owner: &Owner) -> Option<(&Tree<'t>, Span)> {
        let (section, name) = match owner {
            Owner::Workflow => return None,
            Owner::Limits => return self.root.entry("limits").map(keyed),
            Owner::Edge(index) => {
                let edge = self.root.get("edges")?.items().get(*index)?;
                let (from, to) = (edge.entry("from")?.key_span, edge.get("to")?.span);
                return Some((edge, Span { start: from.start, end: to.end.max(from.end) }));
            }
            Owner::Node(id) => ("nodes", id),
            Owner::Named(namespace, name) => (namespace.section(), name),
        };
        let row = *self.rows.get(section)?.get(&**name)?;
        self.root.get(section)?.entries().get(row).map(keyed)
    }
}

fn keyed<'a, 't>(entry: &'a Entry<'t>) -> (&'a Tree<'t>, Span) {
    (&entry.value, entry.key_span)
}
