//! The left-hand panel: the palette, the definitions and the outline.

use std::sync::Arc;

use leptos::prelude::*;
use loopwright::{
    model::{Kind, Name, Namespace, Node, Owner, Table, Workflow},
    rules::Severity,
};

use crate::{
    commands,
    forms::Source,
    state::{Editor, use_editor},
    surface::palette_item,
    widgets::{
        icon, icon_button, keyed, kind_chip, live, lucide, memo, namespace_icon, paged,
        severity_icon, steady, when,
    },
};

pub fn sidebar() -> AnyView {
    let editor = use_editor();
    let kinds =
        [Kind::Agent, Kind::Router, Kind::Worker, Kind::Tool, Kind::Fork, Kind::End, Kind::Entry]
            .map(Some);
    let nodes = steady(move || Outline(editor.workflow.read().nodes.clone()));
    let outline =
        paged(move || nodes.read().0.len(), move |index| outline_row(editor, nodes, index));
    view! {
        <div class="sidebar">
            <div class="palette" role="group" aria-label="Add to the canvas">
                {kinds.into_iter().chain([None]).map(palette_item).collect::<Vec<_>>()}
            </div>
            {definitions(editor, "Variables", Namespace::Variable)}
            {definitions(editor, "Tools", Namespace::Tool)}
            {definitions(editor, "Models", Namespace::Model)}
            {group("Outline", ().into_any(), outline)}
        </div>
    }
    .into_any()
}

fn group(title: &'static str, actions: AnyView, content: AnyView) -> AnyView {
    let is_open = RwSignal::new(true);
    view! {
        <section class="group" aria-label=title>
            <div class="group-head">
                <button
                    type="button"
                    aria-expanded=move || is_open.get().to_string()
                    on:click=move |_| is_open.update(|is_open| *is_open = !*is_open)
                >
                    {icon(lucide::LuChevronDown)}
                    {title}
                </button>
                {actions}
            </div>
            <div hidden=move || !is_open.get()>{content}</div>
        </section>
    }
    .into_any()
}

fn name_at(workflow: &Workflow, namespace: Namespace, index: usize) -> Option<Name> {
    match namespace {
        Namespace::Variable => workflow.state.get_index(index).map(|(name, _)| name.clone()),
        Namespace::Tool => workflow.tools.get_index(index).map(|(name, _)| name.clone()),
        Namespace::Model => workflow.models.get_index(index).map(|(name, _)| name.clone()),
    }
}

fn definitions(editor: Editor, title: &'static str, namespace: Namespace) -> AnyView {
    let count = memo(move || {
        let workflow = editor.workflow.read();
        match namespace {
            Namespace::Variable => workflow.state.len(),
            Namespace::Tool => workflow.tools.len(),
            Namespace::Model => workflow.models.len(),
        }
    });
    let add = move || editor.add_definition(namespace);
    let empty = move || {
        let text = match namespace {
            Namespace::Variable => "What nodes read and write.",
            Namespace::Tool => "What agents can call.",
            Namespace::Model => "Left empty, the export reads MODEL from its environment.",
        };
        view! { <p class="hint">{text}</p> }.into_any()
    };
    let rows = paged(move || count.get(), move |index| definition_row(editor, namespace, index));
    let content = (rows, when(move || count.get() == 0, empty)).into_any();
    let import = &commands::IMPORT_TOOLS;
    let import = (namespace == Namespace::Tool)
        .then(|| icon_button(import.icon, import.label, import.action()));
    let add = icon_button(lucide::LuPlus, format!("Add a {}", namespace.noun()), add);
    group(title, (import, add).into_any(), content)
}

fn definition_row(editor: Editor, namespace: Namespace, index: usize) -> AnyView {
    let describe = move || {
        let workflow = editor.workflow.read();
        let name = name_at(&workflow, namespace, index)?;
        let detail = (namespace != Namespace::Tool)
            .then(|| Source::Defined(namespace).detail(&workflow, &name));
        Some((name, detail))
    };
    keyed(describe, move |row| {
        let Some((name, detail)) = row else { return ().into_any() };
        let (label, owner) = (name.to_string(), Owner::Named(namespace, name.clone()));
        let this = Some((namespace, name.clone()));
        let severity = move || -> Option<Severity> {
            let report = editor.report.read();
            let mut found = report
                .findings
                .iter()
                .filter(|found| found.places.first().is_some_and(|place| place.owner == owner));
            found.next().map(|found| found.rule.severity)
        };
        view! {
            <button
                type="button"
                class="row"
                aria-current=move || (*editor.definition.read() == this).then_some("true")
                on:click=move |_| editor.open_definition(namespace, name.clone())
            >
                {keyed(
                    severity,
                    move |severity| {
                        severity.map_or_else(|| icon(namespace_icon(namespace)), severity_icon)
                    },
                )}
                <span class="name">{label}</span>
                <span class="faint detail">{detail}</span>
            </button>
        }
        .into_any()
    })
}

/// The nodes, equal for as long as the outline would show them alike.
#[derive(Clone)]
struct Outline(Table<Arc<Node>>);

impl PartialEq for Outline {
    fn eq(&self, other: &Self) -> bool {
        let is_alike =
            |a: &Arc<Node>, b| Arc::ptr_eq(a, b) || (a.kind, &a.title) == (b.kind, &b.title);
        self.0.keys().eq(other.0.keys())
            && self.0.values().zip(other.0.values()).all(|(a, b)| is_alike(a, b))
    }
}

/// Updated in place, since opening a workflow changes every row at once.
fn outline_row(editor: Editor, nodes: RwSignal<Outline>, index: usize) -> AnyView {
    let row = memo(move || {
        let nodes = nodes.read();
        let (id, node) = nodes.0.get_index(index)?;
        Some((id.clone(), node.kind, node.title_or(id).to_owned()))
    });
    let id = move || row.read().as_ref().map(|(id, ..)| id.clone());
    let is_current = move || id().is_some_and(|id| editor.selection.read().nodes.contains(&id));
    let content = move || {
        let (_, kind, title) = row.get()?;
        Some((kind_chip(kind), view! { <span class="name">{title}</span> }))
    };
    view! {
        <button
            type="button"
            class="row"
            aria-current=move || is_current().then_some("true")
            on:click=move |_| _ = id().inspect(|id| editor.go_to(id))
        >
            {live(content)}
        </button>
    }
    .into_any()
}
