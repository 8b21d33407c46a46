//! Cards and notes as DOM elements. The list watches ids, and each card watches itself.

use kurbo::{Rect, Vec2};
use leptos::prelude::*;
use loopwright::{
    canvas::{
        Port, Selection,
        card::note_rect,
        face::{Face, Fact},
    },
    model::{Kind, Name},
    order::Order,
    rules::Severity,
};

use super::{Stage, px, sheet::MOST_CARDS, translate};
use crate::{
    state::Tone,
    widgets::{icon, keyed, kind_chip, live, lucide, memo, severity_icon, steady, words::counted},
};

pub fn cards(stage: Stage) -> AnyView {
    let editor = stage.editor;
    let ids = steady(move || {
        let (scene, area) = (editor.scene.get(), stage.sheet.get().area);
        let mut shown: Vec<usize> = scene.cards_in(area).take(MOST_CARDS).collect();
        if let Some(offset) = stage.offset.get() {
            let selection = editor.selection.read();
            let is_dragged = |&card: &usize| selection.nodes.contains(&scene.cards[card].id);
            shown.extend(scene.cards_in(area - offset).filter(is_dragged).take(MOST_CARDS));
        }
        shown.order();
        shown.dedup();
        shown.into_iter().map(|card| scene.cards[card].id.clone()).collect::<Vec<Name>>()
    });
    view! { <For each=move || ids.get() key=Name::clone children=move |id| card(stage, id) /> }
        .into_any()
}

/// Everything about a card that a drag does not change.
#[derive(Clone, PartialEq)]
struct Look {
    rect: Rect,
    face: Face,
    /// Each with its offset from the card's corner, and whether an edge leaves it.
    ports: Vec<(Port, Vec2, bool)>,
    is_selected: bool,
    is_target: bool,
    is_lifted: bool,
    mark: Option<(Severity, usize)>,
    lit: Option<(Tone, String)>,
}

fn look(stage: Stage, id: &Name) -> Option<Look> {
    let (editor, scene) = (stage.editor, stage.editor.scene.read());
    let card = scene.card(id)?;
    let port = |port| (port, card.outlet(port) - card.rect.origin(), card.is_connected_at(port));
    let is_selected = editor.selection.read().nodes.contains(id);
    Some(Look {
        rect: card.rect,
        face: Face::of(card, &scene),
        ports: card.ports().into_iter().map(port).collect(),
        is_selected,
        is_target: stage.target.read().as_ref() == Some(id),
        is_lifted: is_selected && stage.is_moving.get(),
        mark: stage.marks.read().nodes.get(id).copied(),
        lit: editor.highlight.read().nodes.get(id).cloned(),
    })
}

fn card(stage: Stage, id: Name) -> AnyView {
    let name = id.to_string();
    let look = memo(move || look(stage, &id));
    let draw = move |Look { rect, face, ports, is_selected, is_target, is_lifted, mark, lit }| {
        let states = [(is_selected, " selected"), (is_target, " target"), (is_lifted, " lifted")];
        let states: String =
            states.iter().filter(|(holds, _)| *holds).map(|(_, name)| *name).collect();
        let offset = move || is_lifted.then(|| stage.offset.get()).flatten().unwrap_or_default();
        let (tone, tag) = lit.unzip();
        view! {
            <div
                class=format!("card{states}")
                role="group"
                aria-label=format!("{}: {}", face.kind.label(), face.title)
                data-node-id=name.clone()
                data-kind=face.kind.key()
                data-problem=mark.map(|(severity, _)| Tone::from(severity).name())
                data-tone=tone.map(Tone::name)
                style:width=px(rect.width())
                style:height=px(rect.height())
                style:left=px(rect.x0)
                style:top=px(rect.y0)
                style:transform=move || {
                    if is_lifted { translate(offset()) } else { "none".to_owned() }
                }
            >
                {body(face.clone(), ports)}
                {mark.map(badge)}
                {tag
                    .filter(|tag| !tag.is_empty())
                    .map(|tag| view! { <span class="tag">{tag}</span> })}
            </div>
        }
    };
    live(move || look.get().map(&draw))
}

fn body(face: Face, ports: Vec<(Port, Vec2, bool)>) -> AnyView {
    let fact = |(fact, text): (Fact, String)| {
        view! {
            <div class="fact" class:ending=fact == Fact::EndsTheRun>
                {icon(fact.icon())}
                <span>{text}</span>
            </div>
        }
    };
    let route = |label: String| {
        view! {
            <div class="route">
                <span>{label}</span>
            </div>
        }
    };
    let new_route = || {
        view! {
            <div class="route new">
                <span>"Add a route"</span>
            </div>
        }
    };
    let port = |(port, at, is_connected): (Port, Vec2, bool)| {
        let (name, title) = match port {
            Port::Next => ("next", "Next step"),
            Port::Failure => ("failure", "If it fails"),
            Port::Workers => ("workers", "Workers"),
            Port::Route(_) if is_connected => ("route", "Route"),
            Port::Route(_) => ("new-route", "New route"),
        };
        view! {
            <i
                class="port"
                class:connected=is_connected
                data-port=name
                title=title
                style:left=px(at.x)
                style:top=px(at.y)
            ></i>
        }
    };
    view! {
        <div class="card-head">
            {kind_chip(face.kind)}
            <div class="card-names">
                <span class="card-title">{face.title}</span>
                <span class="card-kind">{face.subtitle}</span>
            </div>
        </div>
        {face.facts.into_iter().map(fact).collect_view()}
        {face.routes.into_iter().map(route).collect_view()}
        {(face.kind == Kind::Router).then(new_route)}
        {ports.into_iter().map(port).collect_view()}
    }
    .into_any()
}

fn badge((severity, count): (Severity, usize)) -> AnyView {
    view! {
        <span class="badge" data-tone=Tone::from(severity).name() title=counted(count, "problem")>
            {severity_icon(severity)}
            {count}
        </span>
    }
    .into_any()
}

pub fn notes(stage: Stage) -> AnyView {
    let editor = stage.editor;
    let ids = move || editor.scene.read().workflow.notes.keys().cloned().collect::<Vec<Name>>();
    let note = move |id: Name| {
        let alone = Selection::new([], [id.clone()]);
        let note =
            memo(move || editor.scene.read().workflow.notes.get(&id).cloned().unwrap_or_default());
        let is_selected = memo(move || editor.selection.read().contains(&alone));
        let offset =
            move || is_selected.get().then(|| stage.offset.get()).flatten().unwrap_or_default();
        let text = move |text: String| match text.is_empty() {
            true => view! { <span class="faint">{icon(lucide::LuStickyNote)}" Empty note"</span> }
                .into_any(),
            false => text.into_any(),
        };
        view! {
            <div
                class="note"
                class:selected=move || is_selected.get()
                role="note"
                style:height=move || px(note_rect(&note.read()).height())
                style:transform=move || translate(
                    note_rect(&note.read()).origin().to_vec2() + offset(),
                )
            >
                {keyed(move || note.read().text.clone(), text)}
            </div>
        }
    };
    view! { <For each=ids key=Name::clone children=note /> }.into_any()
}
