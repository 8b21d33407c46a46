//! Edges have no names, so versions of one are recognised by their ends.

use std::mem::replace;

use serde_json::json;

use super::{
    ChangeKind, Defaults, Diff, changed_settings,
    pairing::{Lookalikes, Pairing},
};
use crate::model::{Edge, Kind, Owner, Role, Workflow};

impl Diff {
    pub(super) fn edges(&mut self, old: &Workflow, new: &Workflow) {
        if old.edges == new.edges {
            return;
        }
        let [later, earlier] = pair_edges([old, new]).partners;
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
        for (index, edge) in old.edges.iter().enumerate().filter(|&(i, _)| later[i].is_none()) {
            let source =
                if new.nodes.contains_key(&edge.from) { new } else { old }.title(&edge.from);
            let sentence = format!("{source}: removed {}", describe(old, edge));
            self.push(ChangeKind::Removed, Owner::Edge(index), sentence);
        }
        self.reorderings(new, &earlier);
    }

    fn reorderings(&mut self, new: &Workflow, earlier: &[Option<usize>]) {
        let mut latest = vec![None; new.nodes.len()];
        let mut is_reported = vec![false; new.nodes.len()];
        for (edge, &earlier) in new.edges.iter().zip(earlier).filter(|(_, kept)| kept.is_some()) {
            let Some(source) = new.nodes.get_index_of(&edge.from) else { continue };
            let ordered = match new.nodes[source].kind {
                Kind::Router => "routes",
                Kind::Fork if !edge.failure => "branches",
                _ => continue,
            };
            let is_out_of_order = replace(&mut latest[source], earlier) > earlier;
            if is_out_of_order && !replace(&mut is_reported[source], true) {
                let sentence =
                    format!("{}: the order of its {ordered} changed", new.title(&edge.from));
                self.push(ChangeKind::Changed, Owner::Node(edge.from.clone()), sentence);
            }
        }
    }
}

/// Unchanged edges are paired first, so that removing one of two with the same ends does not read
/// as a change to the other.
fn pair_edges(versions: [&Workflow; 2]) -> Pairing {
    let identities: [fn(&Edge) -> String; 2] =
        [|edge| json!(edge).to_string(), |edge| format!("{:?}{:?}", edge.from, edge.to)];
    let mut pairing = Pairing::new(versions.map(|it| it.edges.len()));
    for identity in identities {
        let of_edge =
            |version: usize, index: usize| Some(identity(&versions[version].edges[index]));
        pairing.pair_by(Lookalikes::PairInOrder, &of_edge);
    }
    pairing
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
