//! A fork and its branches, and a join.

use leptos::prelude::*;
use loopwright::{
    analysis::{rename_item, type_at, with_items},
    edit::mentioned,
    model::{Name, Namespace, Node, Whole, Workflow, fresh_name},
    types::Kinds,
};

use super::{
    definition::name_refusal,
    edge::paths,
    node::{Subject, connect_buttons, edges_out, ordered_row},
};
use crate::{
    forms::{Field, Lens, field, name_input, section, side_by_side},
    widgets::{memo, paged, when},
};

pub fn sections(subject: Subject) -> AnyView {
    let Subject { editor, node, .. } = subject;
    // The item's settings wait here while there is no list, so that trying that loses nothing.
    let set_aside = StoredValue::new((None, Whole::default()));
    let choose = move |node: &mut Node, list: Option<Name>| {
        if node.r#as.is_some() || node.max_items != Whole::default() {
            set_aside.set_value((node.r#as.clone(), node.max_items));
        }
        let fresh = || fresh_item(&editor.workflow.read_untracked());
        (node.r#as, node.max_items) = match (&list, set_aside.get_value()) {
            (Some(_), (item, most)) => (Some(item.unwrap_or_else(fresh)), most),
            (None, _) => Default::default(),
        };
        node.for_each = list;
    };
    let chosen = node.map(|node| node.for_each.clone(), choose);
    let Field { frame, .. } = field!(node, for_each, "Runs")
        .hint("Every branch starts from the same state, and their writes merge at the join. Each variable that is a list can have a branch for each item.");
    let options = move || lists(&editor.workflow.read(), chosen.get());
    let in_words = |list: &Option<Name>| match list {
        Some(list) => format!("One branch for each item of {list}"),
        None => "Every branch once".to_owned(),
    };
    let runs = chosen.select(Some(frame.id.clone()), "Runs", options, in_words);
    let items =
        move || side_by_side(item_name(subject), field!(node, max_items, "Most items").number());
    let has_items = move || {
        let node = node.get();
        node.for_each.is_some() || node.r#as.is_some() || node.max_items != Whole::default()
    };
    let lanes = field!(node, max_concurrency, "Most at once").placeholder("All").number();
    let edges = edges_out(subject);
    let branches =
        paged(move || edges.read().len(), move |position| branch(subject, edges, position));
    let settings = section("", [frame.around(runs), when(has_items, items), lanes]);
    (settings, section("Branches, in the order in which they merge", [branches, connect_buttons()]))
        .into_any()
}

fn item_name(Subject { editor, id, node }: Subject) -> AnyView {
    let current = move || node.get().r#as.as_deref().unwrap_or_default().to_owned();
    let rename = move |to: String| {
        editor.apply(rename_item(&editor.workflow.get(), &id.get(), to.into()));
    };
    // A declared variable that nothing uses yet may give the item its type.
    let refusal = move |wanted: &str| {
        let workflow = editor.workflow.read_untracked();
        let is_taken = with_items(&workflow).state.get(wanted).is_some_and(|variable| {
            variable.input || mentioned(&workflow, Namespace::Variable).contains(wanted)
        });
        name_refusal(Namespace::Variable, wanted, is_taken)
    };
    let Field { lens, frame } =
        Field::new(Lens::new(node.owner, current, rename), "Node", "as", "Each item is called");
    let input = name_input(lens, Some(frame.id.clone()), &frame.label, refusal);
    frame.around(input)
}

pub fn join() -> AnyView {
    let hint = "Runs once, when every branch of its fork has come to it. A variable that several branches replace is unset from here on.";
    section("", [view! { <p class="hint">{hint}</p> }.into_any()])
}

/// No list, then every list, and the one chosen even if it is none.
fn lists(workflow: &Workflow, chosen: Option<Name>) -> Vec<Option<Name>> {
    let workflow = with_items(workflow);
    let is_list = |path: &String| {
        let kinds = type_at(&workflow, path).map_or(Kinds::ALL, Kinds::of);
        kinds.overlaps(Kinds::LIST) && kinds.is_within(Kinds::LIST | Kinds::NULL)
    };
    let lists = paths(&workflow).into_iter().filter(is_list).map(|path| Some(path.into()));
    let mut options: Vec<_> = [None].into_iter().chain(lists).collect();
    options.extend((!options.contains(&chosen)).then_some(chosen));
    options
}

fn fresh_item(workflow: &Workflow) -> Name {
    let workflow = with_items(workflow);
    fresh_name("item", "item", |name| workflow.defines(Namespace::Variable, name))
}

fn branch(subject: Subject, edges: Memo<Vec<usize>>, position: usize) -> AnyView {
    let target = move || {
        let workflow = subject.editor.workflow.read();
        let edge = edges.read().get(position).and_then(|&index| workflow.edges.get(index));
        let role = if edge.is_some_and(|edge| edge.failure) { "If it fails: " } else { "" };
        format!("{role}{}", edge.map_or("", |edge| workflow.title(&edge.to)))
    };
    ordered_row(subject, edges, position, memo(target), "Open this edge")
}
