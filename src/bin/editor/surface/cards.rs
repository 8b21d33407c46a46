//! Cards and notes as DOM elements. The list watches ids, and each card watches itself.

use kurbo::{Point, Size, Vec2};
use leptos::prelude::*;
use loopwright::{
    canvas::{
        Port, Scene, Selection,
        card::note_rect,
        face::{Face, Fact},
    },
    model::{Kind, Name},
    order::Order,
    rules::Severity,
};

use super::{Surface, px, sheet::MOST_CARDS, translate};
use crate::{
    state::Tone,
    widgets::{icon, keyed, kind_chip, live, lucide, memo, severity_icon, steady, words::counted},
};

pub fn cards(surface: Surface) -> AnyView {
    let editor = surface.editor;
    let ids = steady(move || {
        let (scene, area) = (editor.scene.get(), surface.sheet.get().area);
        let mut shown: Vec<usize> = scene.cards_in(area).take(MOST_CARDS).collect();
        if surface.grip.is_moving.get() {
            let selection = editor.selection.read();
            // A lone card is under the pointer, so this need not run again at every step.
            let lone = selection.only_node().and_then(|id| scene.card(id));
            let source = lone.map_or_else(|| area - surface.grip.offset.get(), |card| card.rect);
            let is_dragged = |&card: &usize| selection.nodes.contains(&scene.cards[card].id);
            shown.extend(scene.cards_in(source).filter(is_dragged).take(MOST_CARDS));
        }
        shown.order();
        shown.dedup();
        shown.into_iter().map(|card| scene.cards[card].id.clone()).collect::<Vec<Name>>()
    });
    view! { <For each=move || ids.get() key=Name::clone children=move |id| card(surface, id) /> }
        .into_any()
}

/// What a card shows, wherever it lies and however it is marked.
#[derive(Clone, PartialEq)]
struct Look {
    size: Size,
    face: Face,
    /// Each with its offset from the card's corner, and whether an edge leaves it.
    ports: Vec<(Port, Vec2, bool)>,
}

/// What changes often. It is kept apart, since Leptos sets every attribute of a view that it updates.
#[derive(Clone, Default, PartialEq)]
struct Standing {
    corner: Point,
    is_selected: bool,
    is_target: bool,
    is_lifted: bool,
    mark: Option<(Severity, usize)>,
    lit: Option<(Tone, String)>,
}

impl Look {
    fn of(scene: &Scene, id: &Name) -> Option<Self> {
        let card = scene.card(id)?;
        let port =
            |port| (port, card.outlet(port) - card.rect.origin(), card.is_connected_at(port));
        let ports = card.ports().into_iter().map(port).collect();
        Some(Self { size: card.rect.size(), face: Face::of(card, scene), ports })
    }
}

impl Standing {
    fn of(surface: Surface, id: &Name) -> Option<Self> {
        let editor = surface.editor;
        let is_selected = editor.selection.read().nodes.contains(id);
        Some(Self {
            corner: editor.scene.read().card(id)?.rect.origin(),
            is_selected,
            is_target: surface.grip.aim.read().as_ref().is_some_and(|(_, target)| target == id),
            is_lifted: is_selected && surface.grip.is_moving.get(),
            mark: surface.marks.read().nodes.get(id).copied(),
            lit: editor.highlight.read().nodes.get(id).cloned(),
        })
    }

    fn class(&self) -> String {
        let word = |holds: bool, word| if holds { word } else { "" };
        ["card", word(self.is_selected, " selected"), word(self.is_target, " target")].concat()
    }
}

fn card(surface: Surface, id: Name) -> AnyView {
    let (name, own) = (id.to_string(), id.clone());
    let look = memo(move || Look::of(&surface.editor.scene.read(), &own));
    let standing = steady(move || Standing::of(surface, &id).unwrap_or_default());
    let inset =
        move || standing.with(|it| format!("{}px auto auto {}px", it.corner.y, it.corner.x));
    let transform = move || match standing.read().is_lifted {
        true => translate(surface.grip.offset.get()),
        false => "none".to_owned(),
    };
    let marks = move || {
        let Standing { mark, lit, .. } = standing.get();
        let tag = lit.map(|(_, tag)| tag).filter(|tag| !tag.is_empty());
        (mark.map(badge), tag.map(|tag| view! { <span class="tag">{tag}</span> }))
    };
    let draw = move |Look { size, face, ports }| {
        view! {
            <div
                class=move || standing.read().class()
                role="group"
                aria-label=format!("{}: {}", face.kind.label(), face.title)
                data-node-id=name.clone()
                data-kind=face.kind.key()
                data-problem=move || standing.read().mark.map(|mark| Tone::from(mark.0).name())
                data-tone=move || standing.read().lit.as_ref().map(|lit| lit.0.name())
                style:width=px(size.width)
                style:height=px(size.height)
                style:inset=inset
            >
                {body(face.clone(), ports)}
                {live(marks)}
            </div>
        }
    };
    // A drag moves this bare element, which is far quicker to restyle than the card.
    view! {
        <div class="carrier" class:lifted=move || standing.read().is_lifted style:transform=transform>
            {live(move || look.get().map(&draw))}
        </div>
    }
    .into_any()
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
    let route = |class: &'static str, label: String| {
        view! {
            <div class=class>
                <span>{label}</span>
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
        {face.routes.into_iter().map(|label| route("route", label)).collect_view()}
        {(face.kind == Kind::Router).then(|| route("route new", "Add a route".to_owned()))}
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

pub fn notes(surface: Surface) -> AnyView {
    let editor = surface.editor;
    let ids = move || editor.scene.read().workflow.notes.keys().cloned().collect::<Vec<Name>>();
    let note = move |id: Name| {
        let alone = Selection::new([], [id.clone()]);
        let note =
            memo(move || editor.scene.read().workflow.notes.get(&id).cloned().unwrap_or_default());
        let is_selected = memo(move || editor.selection.read().contains(&alone));
        let offset = move || if is_selected.get() { surface.grip.offset.get() } else { Vec2::ZERO };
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
