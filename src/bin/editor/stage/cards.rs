//! Cards and notes as DOM elements. The list watches ids, and each card watches itself.

use kurbo::{Rect, Vec2};
use leptos::prelude::*;
use loopwright::{
    canvas::{
        Gesture, Port, Selection,
        card::note_rect,
        face::{Face, Fact},
    },
    model::{Kind, Name},
    order::Order,
    rules::Severity,
};

use super::{Stage, px, translate};
use crate::{
    state::Tone,
    widgets::{icon, keyed, kind_chip, live, lucide, memo, severity_icon, words::counted},
};

pub fn cards(stage: Stage) -> AnyView {
    let editor = stage.editor;
    let ids = memo(move || {
        let (scene, area) = (editor.scene.get(), stage.sheet.get().area);
        let mut shown: Vec<usize> = scene.cards_in(area).collect();
        if let Some(offset) = stage.offset.get() {
            let selection = editor.selection.read();
            let is_dragged = |&card: &usize| selection.nodes.contains(&scene.cards[card].id);
            shown.extend(scene.cards_in(area - offset).filter(is_dragged));
        }
        shown.order();
        shown.dedup();
        shown.into_iter().map(|card| scene.cards[card].id.clone()).collect::<Vec<Name>>()
    });
    view! { <For each=move || ids.get() key=Name::clone children=move |id| card(stage, id) /> }
        .into_any()
}

/// What a card shows, apart from where it is.
#[derive(Clone, PartialEq)]
struct Content {
    face: Face,
    /// Each with its offset from the card's corner, and whether an edge leaves it.
    ports: Vec<(Port, Vec2, bool)>,
}

fn card(stage: Stage, id: Name) -> AnyView {
    let editor = stage.editor;
    let name = id.to_string();
    let id = StoredValue::new(id);
    let rect = memo(move || {
        editor.scene.read().card(&id.read_value()).map_or(Rect::ZERO, |card| card.rect)
    });
    let content = memo(move || {
        let scene = editor.scene.read();
        let card = scene.card(&id.read_value())?;
        let port =
            |port| (port, card.outlet(port) - card.rect.origin(), card.is_connected_at(port));
        Some(Content {
            face: Face::of(card, &scene),
            ports: card.ports().into_iter().map(port).collect(),
        })
    });
    let is_selected = memo(move || editor.selection.read().nodes.contains(&*id.read_value()));
    let is_target = memo(move || match *editor.gesture.read() {
        Gesture::Wiring { target: Some(card), .. } => {
            editor.scene.read().cards.get(card).is_some_and(|card| card.id == *id.read_value())
        }
        _ => false,
    });
    let mark = memo(move || stage.marks.read().nodes.get(&*id.read_value()).copied());
    let lit = memo(move || editor.highlight.read().nodes.get(&*id.read_value()).cloned());
    let offset = move || is_selected.get().then(|| stage.offset.get()).flatten();
    let face =
        move |part: fn(&Face) -> String| content.read().as_ref().map(|content| part(&content.face));
    view! {
        <div
            class="card"
            class:selected=move || is_selected.get()
            class:target=move || is_target.get()
            class:lifted=move || is_selected.get() && stage.is_moving.get()
            role="group"
            aria-label=move || face(|face| format!("{}: {}", face.kind.label(), face.title))
            data-node-id=name
            data-kind=move || face(|face| face.kind.key().to_owned())
            data-problem=move || mark.get().map(|(severity, _)| Tone::from(severity).name())
            data-tone=move || lit.get().map(|(tone, _)| tone.name())
            style:width=move || px(rect.get().width())
            style:height=move || px(rect.get().height())
            style:transform=move || translate(rect.get().origin().to_vec2() + offset().unwrap_or_default())
        >
            {live(move || content.get().map(body))}
            {live(move || mark.get().map(badge))}
            {live(move || lit.get().filter(|(_, tag)| !tag.is_empty()).map(|(_, tag)| view! { <span class="tag">{tag}</span> }))}
        </div>
    }
    .into_any()
}

fn body(Content { face, ports }: Content) -> AnyView {
    let fact = |(fact, text): (Fact, String)| {
        view! { <div class="fact" class:ending=fact == Fact::EndsTheRun>{icon(fact.icon())}<span>{text}</span></div> }
    };
    let route = |label: String| view! { <div class="route"><span>{label}</span></div> };
    let new_route = || view! { <div class="route new"><span>"Add a route"</span></div> };
    let port = |(port, at, is_connected): (Port, Vec2, bool)| {
        let (name, title) = match port {
            Port::Next => ("next", "Next step"),
            Port::Failure => ("failure", "If it fails"),
            Port::Workers => ("workers", "Workers"),
            Port::Route(_) if is_connected => ("route", "Route"),
            Port::Route(_) => ("new-route", "New route"),
        };
        view! { <i class="port" class:connected=is_connected data-port=name title=title style:left=px(at.x) style:top=px(at.y)></i> }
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
            {severity_icon(severity)} {count}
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
                style:transform=move || translate(note_rect(&note.read()).origin().to_vec2() + offset())
            >
                {keyed(move || note.read().text.clone(), text)}
            </div>
        }
    };
    view! { <For each=ids key=Name::clone children=note /> }.into_any()
}
