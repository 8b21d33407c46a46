//! The far view: one bitmap of everything, and one of the selection, which a drag can move.

use kurbo::{Rect, Shape};
use leptos::{html, prelude::*};
use loopwright::{
    canvas::{Card, MOST_ROUTED, Scene, Wire, card::WIDTH},
    model::Kind,
};

use super::{Surface, paint::Painter, translate, wires::held_ends};
use crate::{
    state::Tone,
    widgets::{effect, memo, settled, when},
};

/// Closer than this, cards are big enough for a title.
const TITLE_ZOOM: f64 = 0.14;
/// Farther than this, a wire between neighbours is shorter than a pixel or two.
const WIRE_ZOOM: f64 = 0.015;
const MOST_TITLED: usize = 900;
/// Among more cards than this, a few that are dragged leave ghosts, which spares a repaint of all.
const MOST_REPAINTED: usize = 300;
const MOST_GHOSTS: usize = 12;

pub fn bitmaps(surface: Surface) -> AnyView {
    let Surface { editor, sheet, .. } = surface;
    let changed = settled();
    let placed = memo(move || {
        // Typing changes none of these, so it waits for `changed`.
        editor.scene.with(|scene| (scene.workflow.layout.clone(), scene.wires.len()))
    });
    let painter = move |canvas: NodeRef<html::Canvas>| {
        changed.track();
        surface.theme.track();
        placed.track();
        Painter::new(&canvas.get()?, sheet.get().area, sheet.get().zoom)
    };

    let everything = NodeRef::new();
    let is_lifted = memo(move || {
        surface.grip.is_moving.get()
            && (editor.scene.read().cards.len() <= MOST_REPAINTED
                || editor.selection.read().count() > MOST_GHOSTS)
    });
    effect(move || {
        let Some(painter) = painter(everything) else { return };
        let (scene, area) = (editor.scene.get_untracked(), sheet.get().area);
        let lifted =
            if is_lifted.get() { editor.selection.get_untracked() } else { Default::default() };
        super::regions::paint(&painter, &scene, area);
        painter.fill_with("note");
        scene.notes().for_each(|(_, rect)| painter.fill(rect));
        let wires =
            scene.wires_near(area).filter(|wire| held_ends(wire, &scene, &lifted) == [false; 2]);
        paint_wires(&painter, &scene, &wires.collect::<Vec<_>>(), "wire", 1.0);
        let cards = scene.cards_in(area).map(|card| &scene.cards[card]);
        paint_cards(
            &painter,
            &cards.filter(|card| !lifted.nodes.contains(&card.id)).collect::<Vec<_>>(),
        );
        paint_marks(surface, &painter, &scene, area);
    });

    let selection = move || {
        let canvas = NodeRef::new();
        // No larger than what it shows, since the compositor blends all of it at every step.
        let area = memo(move || {
            let sheet = sheet.get();
            let bounds = editor.selection.read().bounds(&editor.scene.read()).unwrap_or_default();
            let reach = sheet.area.inflate(sheet.area.width() / 4.0, sheet.area.height() / 4.0);
            bounds.inflate(4.0 / sheet.zoom, 4.0 / sheet.zoom).intersect(reach)
        });
        effect(move || {
            surface.theme.track();
            let painter =
                canvas.get().and_then(|canvas| Painter::new(&canvas, area.get(), sheet.get().zoom));
            let Some(painter) = painter else { return };
            let (scene, selection) = (editor.scene.get(), editor.selection.get());
            let is_inside = |wire: &&Wire| {
                selection.edge == Some(wire.edge)
                    || held_ends(wire, &scene, &selection) == [true; 2]
            };
            let wires: Vec<&Wire> = scene.wires_near(area.get()).filter(is_inside).collect();
            paint_wires(&painter, &scene, &wires, "accent", 1.0);
            let cards: Vec<&Card> =
                selection.nodes.iter().filter_map(|id| scene.card(id)).collect();
            paint_cards(&painter, &cards);
            painter.stroke_with("accent", if cards.len() > MOST_TITLED { 1.0 } else { 2.0 });
            cards.iter().for_each(|card| painter.outline(card.rect));
        });
        let at = move || {
            let corner = area.get().origin() + surface.grip.offset.get();
            translate(((corner - sheet.get().area.origin()) * sheet.get().zoom).round())
        };
        let width = move || super::px(area.get().width() * sheet.get().zoom);
        view! {
            <canvas
                class="bitmap lifted"
                node_ref=canvas
                style:width=width
                style:transform=at
            ></canvas>
        }
        .into_any()
    };
    let has_selection =
        move || editor.selection.with(|picked| picked.count() > 0 || picked.edge.is_some());
    view! {
        <canvas class="bitmap whole" node_ref=everything></canvas>
        {when(has_selection, selection)}
    }
    .into_any()
}

fn paint_wires(painter: &Painter, scene: &Scene, wires: &[&Wire], colour: &str, width: f64) {
    let context = &painter.context;
    let is_routed = wires.len() <= MOST_ROUTED;
    let shortest = if painter.pixel > WIRE_ZOOM.recip() { 3.0 * painter.pixel } else { 0.0 };
    painter.stroke_with(colour, width);
    context.begin_path();
    for wire in wires {
        if let Some(shape) = is_routed.then(|| wire.shape(scene)).flatten() {
            painter.trace(&shape.path);
        } else if let Some((start, end)) =
            wire.ends(&scene.cards).filter(|(a, b)| a.distance(*b) > shortest)
        {
            context.move_to(start.x, start.y);
            context.line_to(end.x, end.y);
        }
    }
    context.stroke();
}

fn paint_cards(painter: &Painter, cards: &[&Card]) {
    let context = &painter.context;
    let is_titled = painter.pixel < TITLE_ZOOM.recip() && cards.len() <= MOST_TITLED;
    if is_titled {
        painter.fill_with("surface");
        painter.stroke_with("line-strong", 1.0);
        for card in cards {
            context.begin_path();
            painter.trace(&card.rect.to_rounded_rect(14.0).to_path(painter.pixel));
            context.fill();
            context.stroke();
        }
        painter.fill_with("ink");
        for (is_narrow, size) in [(false, 28.0), (true, 22.0)] {
            painter.font(size);
            for card in cards.iter().filter(|card| (card.rect.width() < WIDTH) == is_narrow) {
                let room = card.rect.width() - 52.0;
                let title = shortened(card.title(), (room / (size * 0.44)) as usize);
                let (x, y) = (card.rect.x0 + 44.0, card.rect.y0 + 24.0 + size * 0.35);
                _ = context.fill_text_with_max_width(&title, x, y, room);
            }
        }
    }
    for kind in Kind::ALL {
        painter.fill_with_kind(kind);
        for Card { rect, .. } in cards.iter().filter(|card| card.node.kind == kind) {
            let chip = Rect::from_origin_size(rect.origin() + (12.0, 12.0), (24.0, 24.0));
            painter.fill(if is_titled { chip } else { *rect });
        }
    }
}

fn shortened(title: &str, letters: usize) -> String {
    match title.chars().nth(letters) {
        None => title.to_owned(),
        Some(_) => title.chars().take(letters.saturating_sub(1)).chain(['…']).collect(),
    }
}

/// Outlines what has findings. A highlight takes their place, and dims the rest.
fn paint_marks(surface: Surface, painter: &Painter, scene: &Scene, area: Rect) {
    let (marks, highlight) = (surface.marks.read(), surface.editor.highlight.read());
    let mut outlined: Vec<_> = highlight.nodes.iter().map(|(id, (tone, _))| (id, *tone)).collect();
    if highlight.is_empty() {
        outlined.extend(marks.nodes.iter().map(|(id, (severity, _))| (id, Tone::from(*severity))));
    } else {
        painter.context.set_global_alpha(0.7);
        painter.fill_with("canvas");
        painter.fill(area);
        painter.context.set_global_alpha(1.0);
    }
    for tone in [Tone::Accent, Tone::Good, Tone::Warning, Tone::Error] {
        let lit = highlight.edges.iter().filter(|(_, lit)| lit.0 == tone);
        let wires: Vec<&Wire> = lit.filter_map(|(&edge, _)| scene.wires.get(edge)).collect();
        paint_wires(
            painter,
            scene,
            &wires,
            tone.name(),
            if wires.len() > MOST_ROUTED { 1.0 } else { 2.0 },
        );
        let toned = outlined.iter().filter(|(_, other)| *other == tone);
        let cards: Vec<&Card> = toned.filter_map(|(id, _)| scene.card(id)).collect();
        if !highlight.is_empty() {
            paint_cards(painter, &cards);
        }
        painter.stroke_with(tone.name(), if cards.len() > MOST_TITLED { 1.0 } else { 2.0 });
        cards.iter().for_each(|card| painter.outline(card.rect));
    }
}
