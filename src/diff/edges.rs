//! Edges have no names, so versions of one are recognised by their ends.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};
use serde_json::json;

use super::{ChangeKind, Defaults, Diff, changed_settings};
use crate::model::{Edge, Kind, Owner, Role, Workflow};

impl Diff {
    pub(super) fn edges(&mut self, old: &Workflow, new: &Workflow) {
        if old.edges == new.edges {
            return;
        }
        let earlier = earlier_versions(old, new);
        let defaults = Defaults::edge();
        for (index, (edge, earlier)) in new.edges.iter().zip(&earlier).enumerate() {
            let (source, owner) = (new.title(&edge.from), Owner::Edge(index));
            match earlier.map(|earlier| &old.edges[earlier]) {
                None => {
                    let sentence = format!("{source}: added {}", describe(new, edge));
                    self.push(ChangeKind::Added, owner, sentence);
                }
                Some(before) if before != edge => {
                    for phrase in changed_settings(&[json!(before), json!(edge)], &defaults) {
                        let sentence = format!("{source}: {phrase} on {}", describe(new, edge));
                        self.push(ChangeKind::Changed, owner.clone(), sentence);
                    }
                }
                Some(_) => {}
            }
        }
        let kept: HashSet<usize> = earlier.iter().flatten().copied().collect();
        for (index, edge) in old.edges.iter().enumerate().filter(|(i, _)| !kept.contains(i)) {
            let sentence = format!("{}: removed {}", old.title(&edge.from), describe(old, edge));
            self.push(ChangeKind::Removed, Owner::Edge(index), sentence);
        }
        self.reorderings(new, &earlier);
    }

    fn reorderings(&mut self, new: &Workflow, earlier: &[Option<usize>]) {
        let (mut latest, mut reported) = (HashMap::default(), HashSet::default());
        for (edge, &earlier) in new.edges.iter().zip(earlier).filter(|(_, kept)| kept.is_some()) {
            let ordered = match new.nodes.get(&edge.from).map(|node| node.kind) {
                Some(Kind::Router) => "routes",
                Some(Kind::Fork) if !edge.failure => "branches",
                _ => continue,
            };
            let is_out_of_order = latest.insert(&edge.from, earlier) > Some(earlier);
            if is_out_of_order && reported.insert(&edge.from) {
                let sentence =
                    format!("{}: the order of its {ordered} changed", new.title(&edge.from));
                self.push(ChangeKind::Changed, Owner::Node(edge.from.clone()), sentence);
            }
        }
    }
}

/// For each new edge, its index in the old version. Unchanged edges are paired first, so that
/// removing one of two with the same ends does not read as a change to the other.
fn earlier_versions(old: &Workflow, new: &Workflow) -> Vec<Option<usize>> {
    let identities: [fn(&Edge) -> String; 2] =
        [|edge| json!(edge).to_string(), |edge| format!("{:?}{:?}", edge.from, edge.to)];
    let mut earlier = vec![None; new.edges.len()];
    for identity in identities {
        let paired: HashSet<usize> = earlier.iter().flatten().copied().collect();
        let mut waiting: HashMap<String, VecDeque<usize>> = HashMap::default();
        for (index, edge) in old.edges.iter().enumerate().filter(|(i, _)| !paired.contains(i)) {
            waiting.entry(identity(edge)).or_default().push_back(index);
        }
        for (edge, slot) in new.edges.iter().zip(&mut earlier).filter(|(_, slot)| slot.is_none()) {
            *slot = waiting.get_mut(&identity(edge)).and_then(VecDeque::pop_front);
        }
    }
    earlier
}

fn describe(workflow: &Workflow, edge: &Edge) -> String {
    let kind = |id| workflow.nodes.get(id).map(|node| node.kind);
    let noun = match edge.role(kind(&edge.from), kind(&edge.to)) {
        Ok(Role::Route) => "the route to",
        Ok(Role::Failure) => "the failure edge to",
        Ok(Role::Binding) => "the worker",
        Ok(Role::Next) if kind(&edge.from) == Some(Kind::Fork) => "the branch to",
        _ => "the edge to",
    };
    format!("{noun} {}", workflow.title(&edge.to))
}
