//! What changed between two versions of a workflow, in words.
//!
//! Rows are compared as the file spells them, so a new setting is covered without a line here.

mod edges;
mod pairing;
mod renames;
mod settings;

use std::{fmt, sync::Arc};

use indexmap::IndexSet;
use serde_json::{Value, json};

use self::settings::{Defaults, changed_settings, excerpt};
use crate::{
    model::{Name, Namespace, Owner, Table, Tool, Whole, Workflow},
    rules::{self, grouped},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diff {
    pub changes: Vec<Change>,
    /// "Worst case 193 → 205 model calls", if it changed and neither version has errors.
    pub worst_case: Option<String>,
    /// The old version, with whatever was renamed under its new name.
    pub old: Workflow,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub kind: ChangeKind,
    /// In the old version for what was removed, otherwise in the new.
    pub owner: Owner,
    pub sentence: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeKind {
    Added,
    Removed,
    Changed,
}

pub fn diff(old: &Workflow, new: &Workflow) -> Diff {
    Diff { worst_case: worst_case(old, new), ..without_budget(old, new) }
}

/// The changes alone, which take no check to find.
pub fn changes(old: &Workflow, new: &Workflow) -> Vec<Change> {
    without_budget(old, new).changes
}

fn without_budget(old: &Workflow, new: &Workflow) -> Diff {
    let mut diff = Diff::default();
    let mut renamed = old.clone();
    diff.renames(&mut renamed, new);
    let old = &renamed;
    diff.compare(Owner::Workflow, "Workflow", [old, new].map(general), &Defaults::none());
    let limits = [old, new].map(|workflow| json!(workflow.limits));
    diff.compare(Owner::Limits, "Limits", limits, &Defaults::limits());
    diff.named(Namespace::Model, rows(&old.models, &new.models), &Defaults::model());
    diff.named(Namespace::Variable, rows(&old.state, &new.state), &Defaults::variable());
    let [mut old_tools, mut new_tools] = without_credentials([&old.tools, &new.tools]);
    for (name, old) in old_tools.rows_mut() {
        new_tools.rows_mut().get_mut(name).into_iter().for_each(|new| spell_out([old, new]));
    }
    diff.named(Namespace::Tool, rows(&old_tools, &new_tools), &Defaults::tool());
    diff.nodes(old, new);
    diff.edges(old, new);
    for (id, versions) in rows(&old.notes, &new.notes) {
        let text = &old.notes.get(id).unwrap_or_else(|| &new.notes[id]).text;
        diff.row(Owner::Workflow, "note", &opening(text), versions, &Defaults::none());
    }
    for (name, versions) in rows(&old.scenarios, &new.scenarios) {
        diff.row(Owner::Workflow, "scenario", name, versions, &Defaults::none());
    }
    diff.moves(old, new);
    Diff { old: renamed, ..diff }
}

/// The old version, with whatever the new one has renamed under its new name.
pub fn with_new_names(mut old: Workflow, new: &Workflow) -> Workflow {
    Diff::default().renames(&mut old, new);
    old
}

/// A note has no title, and its id is never shown.
fn opening(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().take(4).collect();
    let (start, has_more) = (words[..words.len().min(3)].join(" "), words.len() > 3);
    format!("“{}{}”", excerpt(&start, 0), if has_more { "…" } else { "" })
}

/// A row before and after, or `Null` where there is none.
type Versions = [Value; 2];

/// The rows that differ: first those of the new table, in its order.
fn rows<'a, V: PartialEq + serde::Serialize>(
    old: &'a Table<V>,
    new: &'a Table<V>,
) -> Vec<(&'a Name, Versions)> {
    let names = new.keys().chain(old.keys().filter(|name| !new.contains_key(*name)));
    let differing = names.filter(|name| old.get(*name) != new.get(*name));
    differing.map(|name| (name, [json!(old.get(name)), json!(new.get(name))])).collect()
}

/// A diff is read in reviews and logs, not least the one that takes a credential out.
fn without_credentials(versions: [&Table<Arc<Tool>>; 2]) -> [Table<Arc<Tool>>; 2] {
    let mut seen = IndexSet::new();
    versions.map(|tools| {
        let masked = |(name, tool): (&Name, &Arc<Tool>)| {
            (name.clone(), Arc::new(rules::masked(tool, &mut seen)))
        };
        tools.iter().map(masked).collect()
    })
}

/// Two defaults depend on a tool's effect, and "not set" would hide which way they have gone.
fn spell_out(versions: [&mut Arc<Tool>; 2]) {
    if versions[0] != versions[1] {
        for tool in versions.map(Arc::make_mut) {
            tool.needs_approval = Some(tool.asks_approval());
            tool.retries = tool.retries.or(Some(Whole(tool.retry_limit() as i64)));
        }
    }
}

/// All but the sections that have sentences of their own.
fn general(workflow: &Workflow) -> Value {
    let mut rest = Workflow { limits: Default::default(), ..workflow.clone() };
    (rest.models, rest.state, rest.tools, rest.nodes) = Default::default();
    (rest.edges, rest.scenarios, rest.notes, rest.layout) = Default::default();
    json!(rest)
}

fn worst_case(old: &Workflow, new: &Workflow) -> Option<String> {
    let (old, new) = (rules::check(old).budget?, rules::check(new).budget?);
    let figures = [
        (old.model_calls, new.model_calls, "model calls"),
        (old.tool_calls, new.tool_calls, "tool calls"),
    ];
    let changed = figures.iter().filter(|(old, new, _)| old != new);
    let phrase =
        |(old, new, unit): &(u64, u64, &str)| format!("{} → {} {unit}", grouped(old), grouped(new));
    let phrases: Vec<_> = changed.map(phrase).collect();
    (!phrases.is_empty()).then(|| format!("Worst case {}", phrases.join(", ")))
}

impl Diff {
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    pub fn sentences(&self) -> impl Iterator<Item = &str> {
        self.changes.iter().map(|change| &*change.sentence).chain(self.worst_case.as_deref())
    }

    fn push(&mut self, kind: ChangeKind, owner: Owner, sentence: String) {
        self.changes.push(Change { kind, owner, sentence });
    }

    fn compare(&mut self, owner: Owner, subject: &str, versions: Versions, defaults: &Defaults) {
        for phrase in changed_settings(&versions, defaults) {
            self.push(ChangeKind::Changed, owner.clone(), format!("{subject}: {phrase}"));
        }
    }

    fn row(
        &mut self,
        owner: Owner,
        noun: &str,
        name: &str,
        versions: Versions,
        defaults: &Defaults,
    ) {
        match versions {
            [Value::Null, _] => self.push(ChangeKind::Added, owner, format!("Added {noun} {name}")),
            [_, Value::Null] => {
                self.push(ChangeKind::Removed, owner, format!("Removed {noun} {name}"));
            }
            _ if matches!(owner, Owner::Node(_)) => self.compare(owner, name, versions, defaults),
            _ => {
                let subject = format!("{}{} {name}", noun[..1].to_uppercase(), &noun[1..]);
                self.compare(owner, &subject, versions, defaults);
            }
        }
    }

    fn named(&mut self, namespace: Namespace, rows: Vec<(&Name, Versions)>, defaults: &Defaults) {
        for (name, versions) in rows {
            let owner = Owner::Named(namespace, name.clone());
            self.row(owner, namespace.noun(), name, versions, defaults);
        }
    }

    fn nodes(&mut self, old: &Workflow, new: &Workflow) {
        let defaults = Defaults::node();
        for (id, versions) in rows(&old.nodes, &new.nodes) {
            let node = new.nodes.get(id).unwrap_or_else(|| &old.nodes[id]);
            let noun = node.kind.label().to_lowercase();
            self.row(Owner::Node(id.clone()), &noun, node.title_or(id), versions, &defaults);
        }
    }

    fn moves(&mut self, old: &Workflow, new: &Workflow) {
        let kept = new.nodes.keys().filter(|id| old.nodes.contains_key(*id));
        let moved: Vec<_> = kept.filter(|id| old.layout.get(*id) != new.layout.get(*id)).collect();
        let sentence = match moved[..] {
            [] => return,
            [id] => format!("Moved {}", new.title(id)),
            _ => format!("Moved {} nodes", grouped(&moved.len())),
        };
        self.push(ChangeKind::Changed, Owner::Workflow, sentence);
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.sentences().try_for_each(|sentence| writeln!(f, "{sentence}"))
    }
}
