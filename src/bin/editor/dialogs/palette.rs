//! The command palette, and its sibling that picks a node to connect to.

use leptos::prelude::*;
use loopwright::{
    canvas::{LooseWire, Port, Selection, face},
    model::{Name, Owner, Workflow},
    order::Order,
    search::{Match, search, search_notes},
};

use crate::{
    browser,
    commands::{self, Command, shortcut},
    forms::Source,
    state::Editor,
    storage::Shelf,
    surface,
    widgets::{Suggestion, Suggestions, icon, lucide, memo, namespace_icon, when},
};

const MOST_MATCHES: usize = 30;

#[derive(Clone, PartialEq)]
enum Choice {
    /// By its position among all commands.
    Command(usize),
    Match(Match),
    /// Its id, and words from it.
    Note(Name, String),
}

pub fn palette(editor: Editor) -> AnyView {
    let shelf: Shelf = expect_context();
    let query = RwSignal::new(String::new());
    let choices = memo(move || {
        let query = query.read().trim().to_lowercase();
        let is_wanted = |(_, command): &(usize, &Command)| {
            (command.is_enabled)(editor) && command.label.to_lowercase().contains(&query)
        };
        let commands =
            commands::all().enumerate().filter(is_wanted).map(|(index, _)| Choice::Command(index));
        let workflow = editor.workflow.read();
        let notes = search_notes(&workflow, &query).map(|(id, words)| Choice::Note(id, words));
        let matches = search(&workflow, &query).map(Choice::Match).chain(notes);
        commands
            .chain(matches.take(if query.is_empty() { 0 } else { MOST_MATCHES }))
            .collect::<Vec<_>>()
    });
    let items = move || {
        let workflow = editor.workflow.read();
        choices
            .read()
            .iter()
            .enumerate()
            .filter_map(|(index, choice)| describe(&workflow, index, choice))
            .collect()
    };
    let pick = move |picked: Suggestion| {
        let choice = picked
            .value
            .parse()
            .ok()
            .and_then(|index: usize| choices.read_untracked().get(index).cloned());
        editor.close_dialog();
        match choice {
            Some(Choice::Command(index)) => {
                commands::all().nth(index).map_or((), |command| (command.run)(editor, shelf))
            }
            Some(Choice::Match(Match { place, .. })) => match &place.owner {
                Owner::Node(id) if place.key.is_none() => {
                    editor.go_to(id);
                    browser::after_render(surface::focus);
                }
                _ => editor.edit_place(&place),
            },
            Some(Choice::Note(id, _)) => editor.edit_note(id),
            None => {}
        }
    };
    search_box("Type a command, a node or words in a prompt", query, Suggestions::new(items, pick))
}

fn describe(workflow: &Workflow, index: usize, choice: &Choice) -> Option<Suggestion> {
    let (label, detail, icon) = match choice {
        Choice::Command(index) => {
            let command = commands::all().nth(*index)?;
            let keys = command.keys.first().map(|keys| shortcut(keys).join(" "));
            (command.label.to_owned(), keys.unwrap_or_default(), command.icon)
        }
        Choice::Match(Match { place, name, excerpt }) => {
            let (noun, icon) = match &place.owner {
                Owner::Node(id) => {
                    workflow.nodes.get(id).map(|node| (node.kind.label(), face::icon(node.kind)))?
                }
                Owner::Named(namespace, _) => (namespace.noun(), namespace_icon(*namespace)),
                _ => return None,
            };
            (name.clone(), excerpt.clone().unwrap_or(noun.to_owned()), icon)
        }
        Choice::Note(_, words) => ("Note".to_owned(), words.clone(), lucide::LuStickyNote),
    };
    Some(Suggestion { value: index.to_string(), label, detail, icon: Some(icon) })
}

pub fn connect(editor: Editor) -> AnyView {
    let Some(from) = editor.selection.get().only_node().cloned() else { return ().into_any() };
    let wire = StoredValue::new(LooseWire::New { from, port: Port::Next });
    let query = RwSignal::new(String::new());
    let items = move || {
        let workflow = editor.workflow.read();
        let mut nodes = Source::Nodes.suggest(&workflow, query.read().trim(), &[]);
        for node in &mut nodes {
            node.icon = workflow.nodes.get(&*node.value).map(|found| face::icon(found.kind));
            if let Err(reason) = wire.read_value().joined(&workflow, &node.value.as_str().into()) {
                (node.icon, node.detail) = (Some(lucide::LuBan), reason);
            }
        }
        nodes.order_by_key(|node| node.icon == Some(lucide::LuBan));
        nodes
    };
    let pick = move |picked: Suggestion| {
        let workflow = editor.workflow.get_untracked();
        if let Ok(edit) = wire.with_value(|wire| wire.joined(&workflow, &Name::from(picked.value)))
        {
            editor.close_dialog();
            editor.apply(edit);
            editor.select(Selection::edge(workflow.edges.len()));
        }
    };
    search_box("Connect to which node?", query, Suggestions::new(items, pick))
}

fn search_box(label: &'static str, query: RwSignal<String>, suggestions: Suggestions) -> AnyView {
    view! {
        <div class="search-box">
            {icon(lucide::LuSearch)}
            <input
                type="text"
                role="combobox"
                autocomplete="off"
                spellcheck="false"
                aria-label=label
                placeholder=label
                aria-controls=suggestions.list_id()
                aria-expanded=move || suggestions.is_open().to_string()
                aria-activedescendant=move || suggestions.active_id()
                on:input=move |event| query.set(event_target_value(&event))
                on:keydown=move |key| _ = suggestions.handle(&key)
            />
        </div>
        {suggestions.view("Results")}
        {when(
            move || !suggestions.is_open(),
            || view! { <p class="hint no-results" role="alert">"Nothing matches."</p> }.into_any(),
        )}
    }
    .into_any()
}
