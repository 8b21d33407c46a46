//! A file does not record a rename, so it is told from a row that went and a like one that came.
//!
//! The old version is given the new names, after which the uses of a name show no change.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use serde_json::{Value, json};

use super::{
    ChangeKind, Diff,
    pairing::{Lookalikes, NEW, OLD, Pairing},
};
use crate::{
    analysis::{Graph, Mode, accesses, tools_of},
    edit::{Edit, rename, rename_nodes},
    model::{Name, Namespace, Node, Owner, Table, Tool, Workflow},
    order::Order,
};

/// The names that only the old version has, and those that only the new has.
type Candidates = [Vec<Name>; 2];

/// What the row of this name in this version is recognised by, if anything.
type Likeness<'a> = &'a dyn Fn(usize, &Name) -> Option<Value>;

impl Diff {
    /// Lists the renames, and carries them out in `old`.
    pub(super) fn renames(&mut self, old: &mut Workflow, new: &Workflow) {
        for namespace in [Namespace::Model, Namespace::Variable, Namespace::Tool] {
            let pairs = definitions([old, new], namespace);
            for (from, to) in &pairs {
                self.renamed(Owner::Named(namespace, to.clone()), namespace.noun(), from, to);
            }
            rename(old, namespace, &pairs);
        }
        let pairs = nodes([old, new]);
        for (from, to) in &pairs {
            let noun = new.nodes[to].kind.label().to_lowercase();
            self.renamed(Owner::Node(to.clone()), &noun, from, to);
        }
        rename_nodes(old, &pairs);
        for (from, to) in scenarios([old, new]) {
            self.renamed(Owner::Workflow, "scenario", &from, &to);
            Edit::RenameScenario { from, to }.apply(old);
        }
    }

    fn renamed(&mut self, owner: Owner, noun: &str, from: &str, to: &str) {
        self.push(ChangeKind::Changed, owner, format!("Renamed {noun} {from} to {to}"));
    }
}

/// `None` unless a name went and a name came.
fn candidates<V>(tables: [&Table<V>; 2]) -> Option<Candidates> {
    let only_in = |this: &Table<V>, other: &Table<V>| -> Vec<Name> {
        this.keys().filter(|name| !other.contains_key(*name)).cloned().collect()
    };
    let names = [only_in(tables[OLD], tables[NEW]), only_in(tables[NEW], tables[OLD])];
    names.iter().all(|names| !names.is_empty()).then_some(names)
}

/// Old and new names. The surest likeness comes first, and none pairs rows that it cannot tell apart.
fn pairs(names: &Candidates, likenesses: &[Likeness]) -> Vec<(Name, Name)> {
    let mut pairing = Pairing::new([names[OLD].len(), names[NEW].len()]);
    for likeness in likenesses {
        pairing.pair_by(Lookalikes::Leave, &|version, index| {
            // Unlike its text, a value's hash does not depend on the order of its keys.
            let likeness = likeness(version, &names[version][index])?;
            Some(FixedState::default().hash_one(likeness).to_string())
        });
    }
    let partners = pairing.partners[NEW].iter().zip(&names[NEW]);
    partners.filter_map(|(&old, to)| Some((names[OLD][old?].clone(), to.clone()))).collect()
}

fn definitions(versions: [&Workflow; 2], namespace: Namespace) -> Vec<(Name, Name)> {
    let names = match namespace {
        Namespace::Variable => candidates(versions.map(|it| &it.state)),
        Namespace::Tool => candidates(versions.map(|it| &it.tools)),
        Namespace::Model => candidates(versions.map(|it| &it.models)),
    };
    let Some(names) = names else { return Vec::new() };
    let uses = versions.map(|workflow| uses(workflow, namespace));
    let uses_of = |version: usize, name: &str| {
        let all = &uses[version];
        &all[all.partition_point(|it| it.name < name)..all.partition_point(|it| it.name <= name)]
    };
    let with_users = |version: usize, name: &Name, counts: fn(&Use) -> bool| {
        // A name that is still used after its definition went has not been renamed.
        if version == OLD && !uses_of(NEW, name).is_empty() {
            return None;
        }
        let counted = uses_of(version, name).iter().filter(|it| counts(it));
        let mut users: Vec<_> = counted.map(|it| lasting_id(versions, it.node)).collect();
        users.order();
        Some(json!([definition(versions[version], namespace, name), users]))
    };
    let with_all_users = |it, name: &Name| with_users(it, name, |_| true);
    // A type alone says little, so a variable must at least keep its writers.
    let with_writers = |it, name: &Name| with_users(it, name, |it| it.is_write);
    pairs(&names, &[&with_all_users, &with_writers])
}

fn definition(workflow: &Workflow, namespace: Namespace, name: &str) -> Value {
    match namespace {
        Namespace::Variable => json!(workflow.state[name]),
        Namespace::Model => json!(workflow.models[name]),
        Namespace::Tool => {
            let mut tool = Tool::clone(&workflow.tools[name]);
            // A rename writes out the name by which an MCP server knows the tool.
            if let Some(mcp) = tool.mcp.as_mut().filter(|mcp| mcp.tool.is_empty()) {
                mcp.tool = name.to_owned();
            }
            json!(tool)
        }
    }
}

/// A node's use of a name.
struct Use<'a> {
    name: &'a str,
    node: &'a Name,
    is_write: bool,
}

/// Sorted by name, and then by node.
fn uses(workflow: &Workflow, namespace: Namespace) -> Vec<Use<'_>> {
    let graph = Graph::new(workflow);
    let mut uses = Vec::new();
    let mut add = |name, node, is_write| uses.push(Use { name, node: graph.id(node), is_write });
    match namespace {
        Namespace::Variable => {
            accesses(&graph).iter().for_each(|it| add(it.name, it.node, it.mode == Mode::Write));
        }
        Namespace::Tool => {
            for node in graph.indices() {
                tools_of(graph.node(node)).iter().for_each(|tool| add(tool, node, false));
            }
        }
        Namespace::Model => {
            for node in graph.indices().filter(|&node| graph.node(node).calls_a_model()) {
                add(&graph.node(node).model.0, node, false);
            }
        }
    }
    uses.order_by_key(|it| it.name);
    uses
}

/// A node's id, unless only one version has it. Such a node may itself have been renamed.
fn lasting_id<'a>(versions: [&Workflow; 2], id: &'a str) -> &'a str {
    if versions.iter().all(|it| it.nodes.contains_key(id)) { id } else { "" }
}

fn nodes(versions: [&Workflow; 2]) -> Vec<(Name, Name)> {
    let Some(ids) = candidates(versions.map(|it| &it.nodes)) else { return Vec::new() };
    let graphs = versions.map(Graph::new);
    let node = |version: usize, id: &Name| &*versions[version].nodes[id];
    let untitled = |version, id: &Name| Node { title: String::new(), ..node(version, id).clone() };
    let neighbours = |version: usize, id: &Name| {
        let graph = &graphs[version];
        let (index, id_of) = (graph.index_of(id)?, |it| lasting_id(versions, graph.id(it)));
        let mut before: Vec<_> = graph.incoming(index).map(|link| id_of(link.from)).collect();
        let mut after: Vec<_> = graph.outgoing(index).map(|link| id_of(link.to)).collect();
        before.order();
        after.order();
        Some(json!([before, after]))
    };
    let in_its_place = |it, id: &Name| Some(json!([node(it, id), neighbours(it, id)?]));
    // The editor makes an id from the title, so the two often change together.
    let retitled = |it, id: &Name| Some(json!([untitled(it, id), neighbours(it, id)?]));
    let by_title = |it, id: &Name| {
        let Node { kind, title, .. } = node(it, id);
        (!title.is_empty()).then(|| json!([kind, title]))
    };
    let by_settings = |it, id: &Name| {
        let node = untitled(it, id);
        (node != Node::new(node.kind, "")).then(|| json!(node))
    };
    pairs(&ids, &[&in_its_place, &retitled, &by_title, &by_settings])
}

fn scenarios(versions: [&Workflow; 2]) -> Vec<(Name, Name)> {
    let Some(names) = candidates(versions.map(|it| &it.scenarios)) else { return Vec::new() };
    pairs(&names, &[&|version, name| Some(json!(versions[version].scenarios[name]))])
}
