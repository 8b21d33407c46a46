//! What the forms of all nodes share.

use leptos::prelude::*;
use loopwright::{
    canvas::Selection,
    edit::Edit,
    model::{EndStatus, Kind, ModelName, Name, Node, Owner, fresh_name},
};

use super::{agent, fork, header, router, shown_agent, tool_step};
use crate::{
    browser,
    commands::{self, command_button, labelled_button},
    forms::{Lens, Source, field, section},
    state::Editor,
    widgets::{effect, icon, icon_button, keyed, kind_chip, lucide, memo, paged, words::edge_role},
};

/// A node in the inspector.
#[derive(Clone, Copy)]
pub struct Subject {
    pub editor: Editor,
    pub id: RwSignal<Name>,
    pub node: Lens<Node>,
}

pub fn form(editor: Editor, id: Name) -> AnyView {
    let id = RwSignal::new(id);
    let node = Lens::new(
        Signal::derive(move || Owner::Node(id.get())),
        move || {
            editor
                .workflow
                .read()
                .nodes
                .get(&id.get())
                .map(|node| Node::clone(node))
                .unwrap_or_default()
        },
        move |node| put(editor, id, node),
    );
    let subject = Subject { editor, id, node };
    if shown_agent(editor).is_some() {
        follow_agents(subject);
    }
    keyed(
        move || node.get().kind,
        move |kind| {
            let title =
                field!(node, title, "Title").live_placeholder(move || id.get().to_string()).text();
            let title =
                view! { <div on:focusout=move |_| editor.untitled.set_value(None)>{title}</div> }
                    .into_any();
            let settings = match kind {
                Kind::Agent | Kind::Worker => agent::sections(subject, kind),
                Kind::Router => router::sections(subject),
                Kind::Tool => tool_step::sections(subject),
                Kind::End => end(node),
                Kind::Fork => fork::sections(subject),
                Kind::Join => fork::join(),
                Kind::Entry => ().into_any(),
            };
            let description = (kind != Kind::Worker).then(|| {
                section(
                    "",
                    [field!(node, description, "Description")
                        .placeholder("For whoever reads this workflow")
                        .paragraph()],
                )
            });
            let actions =
                (command_button(&commands::DUPLICATE), header::delete_selection()).into_any();
            view! {
                {header::header(kind_chip(kind), kind.label(), actions)}
                {header::general_findings(node.owner)}
                {section("", [title])}
                {settings}
                {(kind.is_step() || kind == Kind::Entry).then(|| connections(subject))}
                {description}
            }
            .into_any()
        },
    )
}

fn follow_agents(Subject { editor, id, .. }: Subject) {
    effect(move || {
        editor.subject_changed.track();
        let next = untrack(|| shown_agent(editor)).filter(|next| *next != id.get_untracked());
        if let Some(next) = next {
            id.set(next);
            browser::find(".inspector").inspect(|form| form.set_scroll_top(0));
        }
    });
}

/// A new node's id is made from the first title typed for it.
fn put(editor: Editor, id: RwSignal<Name>, node: Node) {
    let (workflow, from) = (editor.workflow.get(), id.get());
    let Some(old) = workflow.nodes.get(&from) else { return };
    let is_first_title =
        old.title != node.title && editor.untitled.read_value().as_ref() == Some(&from);
    let stem = fresh_name(&node.title, node.kind.key(), |_| false);
    let to = (is_first_title && stem != from).then(|| workflow.fresh_id(&stem));
    let edit = Edit::put_node(from.clone(), node);
    match to {
        Some(to) => {
            id.set(to.clone());
            editor.retitle(edit, from, to);
        }
        None => editor.type_in(edit),
    }
}

fn end(node: Lens<Node>) -> AnyView {
    let statuses = [
        (EndStatus::Answered, "Answered"),
        (EndStatus::Incomplete, "Incomplete"),
        (EndStatus::Failed, "Failed"),
    ];
    section(
        "",
        [field!(node, status, "Status")
            .hint("What a run that ends here reports.")
            .segments(&statuses)],
    )
}

pub fn model_field(node: Lens<Node>) -> AnyView {
    let as_list = |model: &ModelName| vec![model.0.clone()];
    let from_list = |model: &mut ModelName, mut names: Vec<Name>| {
        *model = names.pop().map_or_default(ModelName)
    };
    field!(node, model, "Model").via(as_list, from_list).names(Source::MODELS)
}

pub fn reads_field(node: Lens<Node>) -> AnyView {
    let hint = "Added below the prompt, each under its name.";
    field!(node, reads, "Also reads")
        .placeholder("Add a variable")
        .hint(hint)
        .names(Source::VARIABLES)
}

/// The indices of the edges that leave the subject.
pub fn edges_out(Subject { editor, id, .. }: Subject) -> Memo<Vec<usize>> {
    memo(move || editor.workflow.read().edges_from(&id.get()).map(|(index, _)| index).collect())
}

/// One of the edges whose order has meaning, with buttons to move and open it.
pub fn ordered_row(
    Subject { editor, .. }: Subject,
    edges: Memo<Vec<usize>>,
    position: usize,
    target: Memo<String>,
    open_label: &'static str,
) -> AnyView {
    let edge_at = move |position: usize| edges.read_untracked().get(position).copied();
    let mover = move |symbol, label: &'static str, to: usize| {
        icon_button(symbol, label, move || {
            let (Some(own), Some(other)) = (edge_at(position), edge_at(to)) else { return };
            editor.apply(Edit::SwapEdges(own, other));
            // Rows stay where they are, so the focus has to go with the edge.
            let same = format!(".route-head[data-position='{to}'] [aria-label='{label}']");
            browser::find(&same).map(|button| button.focus());
        })
    };
    let open = move || _ = edge_at(position).inspect(|&edge| editor.select(Selection::edge(edge)));
    view! {
        <div class="route-head" data-position=position>
            {icon(lucide::LuArrowRight)}
            <strong>{move || target.get()}</strong>
            {mover(lucide::LuChevronUp, "Move up", position.wrapping_sub(1))}
            {mover(lucide::LuChevronDown, "Move down", position + 1)}
            {icon_button(lucide::LuSettings2, open_label, open)}
        </div>
    }
    .into_any()
}

pub fn connect_buttons() -> AnyView {
    view! {
        <div class="actions">{[&commands::ADD_NODE, &commands::CONNECT].map(labelled_button)}</div>
    }
    .into_any()
}

/// The way to a node's edges without a mouse.
fn connections(subject: Subject) -> AnyView {
    let (editor, edges) = (subject.editor, edges_out(subject));
    let row = move |position: usize| {
        let index = move || edges.read().get(position).copied().unwrap_or(usize::MAX);
        let describe = move || {
            let workflow = editor.workflow.read();
            let edge = workflow.edges.get(index())?;
            Some((edge_role(&workflow, edge), workflow.title(&edge.to).to_owned()))
        };
        let words = |(role, title): (&'static str, String)| {
            view! {
                <span class="faint">{role}</span>
                <span class="name">{title}</span>
            }
        };
        view! {
            <button
                type="button"
                class="row"
                on:click=move |_| editor.select(Selection::edge(index()))
            >
                {keyed(describe, move |row| row.map(words).into_any())}
                {icon(lucide::LuChevronRight)}
            </button>
        }
        .into_any()
    };
    section("Connections", [paged(move || edges.read().len(), row), connect_buttons()])
}
