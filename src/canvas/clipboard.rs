//! Copy and paste. What is copied is itself a workflow, so any tab or text editor can take it.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use kurbo::{Point, Rect, Vec2};

use super::{Scene, Selection, placement::free_spot, with_positions};
use crate::{
    analysis::with_items,
    edit::{Edit, mentioned, rename},
    model::{DEFAULT_MODEL, Edge, Name, Namespace, Note, Table, Workflow},
};

/// The selected cards and notes, the edges among them, and the definitions that they need.
pub fn copy(workflow: &Workflow, selection: &Selection) -> Workflow {
    let has_node = |id: &Name| selection.nodes.contains(id);
    let is_inside = |edge: &&Arc<Edge>| has_node(&edge.from) && has_node(&edge.to);
    let mut part = Workflow {
        nodes: keep(&workflow.nodes, has_node),
        edges: Arc::new(workflow.edges.iter().filter(is_inside).cloned().collect()),
        layout: keep(&workflow.layout, has_node),
        notes: keep(&workflow.notes, |id| selection.notes.contains(id)),
        ..Workflow::default()
    };
    let mut variables = mentioned(&part, Namespace::Variable);
    // An item that is copied without its fork goes as a variable, or its name would be anyone's.
    for item in part.nodes.values().filter_map(|node| node.r#as.as_ref()) {
        if !workflow.state.contains_key(item) {
            variables.remove(item);
        }
    }
    part.state = keep(&with_items(workflow).state, |name| variables.contains(name));
    let models = mentioned(&part, Namespace::Model);
    part.models = keep(&workflow.models, |name| models.contains(name));
    let mut tools = HashSet::default();
    for name in mentioned(&part, Namespace::Tool) {
        let fallback = |name: &Name| workflow.tools.get(name)?.fallback.clone();
        let mut chain = std::iter::successors(Some(name), fallback);
        while chain.next().is_some_and(|name| tools.insert(name)) {}
    }
    part.tools = keep(&workflow.tools, |name| tools.contains(name));
    part
}

fn keep<V: Clone>(table: &Table<V>, wanted: impl Fn(&Name) -> bool) -> Table<V> {
    table.iter().filter(|(name, _)| wanted(name)).map(|(k, v)| (k.clone(), v.clone())).collect()
}

/// Adds `part` with its middle on `centre`, or as far below as keeps it clear of the rest.
/// Nothing that is there is replaced.
pub fn paste(scene: &Scene, part: Workflow, centre: Point) -> (Selection, Edit) {
    let workflow = &scene.workflow;
    let mut part = with_positions(part);
    let shift = Scene::new(&part).bounds().map_or(Vec2::ZERO, |bounds| {
        let wish = Rect::from_center_size(centre, bounds.size());
        free_spot(wish, scene.taken()).origin() - bounds.origin()
    });
    let shifted = |at| (Point::from(at) + shift).into();
    rename_items(&mut part, workflow);
    let workflow = &*with_items(workflow);
    rename_clashes(&mut part, workflow, Namespace::Variable, |it| &it.state, |it| it.input);
    rename_clashes(&mut part, workflow, Namespace::Tool, |it| &it.tools, |_| true);
    // Nodes that are there already use `default`, whether or not it is defined.
    if workflow.nodes.values().any(|node| node.calls_a_model()) {
        Edit::Remove(Namespace::Model, DEFAULT_MODEL.into()).apply(&mut part);
    }

    let mut edits = Vec::new();
    edits.extend(absent(&part.state, &workflow.state).map(|(k, v)| Edit::PutVariable(k, v)));
    edits.extend(absent(&part.tools, &workflow.tools).map(|(k, v)| Edit::PutTool(k, v)));
    edits.extend(absent(&part.models, &workflow.models).map(|(k, v)| Edit::PutModel(k, v)));

    let ends = workflow.edges.iter().flat_map(|edge| [&edge.from, &edge.to]);
    let ids = unused_names(part.nodes.keys(), workflow.nodes.keys().chain(ends));
    let id_of = |id: &Name| ids.get(id).unwrap_or(id).clone();
    edits.extend(part.nodes.iter().map(|(id, node)| {
        let (new_id, mut node) = (id_of(id), node.clone());
        // A copy beside its original shows the number that its id has got.
        if !node.title.is_empty() && workflow.nodes.get(id).is_some_and(|it| it.title == node.title)
        {
            Arc::make_mut(&mut node).title += &format!(" ({})", &new_id[id.len() + 1..]);
        }
        Edit::PutNode(new_id, node)
    }));
    let positions = part.layout.iter().filter(|(id, _)| ids.contains_key(id));
    edits.push(Edit::Move(positions.map(|(id, &at)| (id_of(id), shifted(at))).collect()));
    edits.extend(part.edges.iter().map(|edge| {
        Edit::AddEdge(Edge { from: id_of(&edge.from), to: id_of(&edge.to), ..Edge::clone(edge) })
    }));
    let note_ids = unused_names(part.notes.keys(), workflow.notes.keys());
    edits.extend(part.notes.iter().map(|(id, note)| {
        Edit::PutNote(note_ids[id].clone(), Note { text: note.text.clone(), at: shifted(note.at) })
    }));
    (Selection::new(part.nodes.keys().map(id_of), note_ids.into_values()), Edit::All(edits))
}

/// A fork's item is its own, so nothing from the other side may bear its name and write it.
fn rename_items(part: &mut Workflow, workflow: &Workflow) {
    let (ours, theirs) = (with_items(part).state.clone(), with_items(workflow).state.clone());
    let written: HashSet<&Name> = part.nodes.values().flat_map(|node| &node.writes).collect();
    let clashes = |name: &&Name| {
        let is_our_item = !part.state.contains_key(*name);
        let writes_their_item = !workflow.state.contains_key(*name) && written.contains(name);
        theirs.contains_key(*name) && (is_our_item || writes_their_item)
    };
    let fresh = unused_names(ours.keys().filter(clashes), ours.keys().chain(theirs.keys()));
    rename(part, Namespace::Variable, &pairs(fresh));
}

/// Renames the definitions that mean something else in `workflow`. One that is safe to share may
/// take the numbered name of its equal, as an earlier paste leaves it.
fn rename_clashes<V: PartialEq>(
    part: &mut Workflow,
    workflow: &Workflow,
    namespace: Namespace,
    table: fn(&Workflow) -> &Table<V>,
    is_safe_to_share: fn(&V) -> bool,
) {
    // Renaming a tool changes those that fall back to it, which may then clash in turn.
    loop {
        let (ours, theirs) = (table(part), table(workflow));
        let differing =
            ours.iter().filter(|(name, row)| theirs.get(*name).is_some_and(|it| it != *row));
        let is_brought = |(name, row): &(&Name, &V)| {
            is_safe_to_share(row)
                && name.rsplit_once('_').is_some_and(|(stem, _)| ours.get(stem) == Some(row))
        };
        let taken = theirs.iter().filter(|row| !is_brought(row)).map(|(name, _)| name);
        let fresh = unused_names(differing.map(|(name, _)| name), ours.keys().chain(taken));
        if fresh.is_empty() {
            return;
        }
        let pairs = pairs(fresh);
        rename(part, namespace, &pairs);
    }
}

fn pairs(new_names: HashMap<&Name, Name>) -> Vec<(Name, Name)> {
    new_names.into_iter().map(|(from, to)| (from.clone(), to)).collect()
}

fn absent<'a, V: Clone>(rows: &'a Table<V>, from: &'a Table<V>) -> impl Iterator<Item = (Name, V)> {
    rows.iter().filter(|(name, _)| !from.contains_key(*name)).map(|(k, v)| (k.clone(), v.clone()))
}

/// A name for each of `wanted` that is not `taken`: its own, or that with a number.
fn unused_names<'a>(
    wanted: impl Iterator<Item = &'a Name>,
    taken: impl Iterator<Item = &'a Name>,
) -> HashMap<&'a Name, Name> {
    let mut taken: HashSet<Name> = taken.cloned().collect();
    let mut unused = |name: &Name| {
        let numbered = (2..).map(|number| format!("{name}_{number}").into());
        std::iter::once(name.clone()).chain(numbered).find(|name: &Name| taken.insert(name.clone()))
    };
    wanted.filter_map(|name| Some((name, unused(name)?))).collect()
}
