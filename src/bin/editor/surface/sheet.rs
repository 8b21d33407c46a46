//! The sheet: which part of the world is drawn, and at what scale.

use kurbo::Rect;
use leptos::prelude::*;
use loopwright::canvas::Camera;

use super::{Surface, cards, far, overlay, px, regions, translate, wires};
use crate::{
    state::{Editor, set_if_changed},
    widgets::{Delay, memo, when},
};

/// Any farther out, and a card's text cannot be read.
pub const NEAR_ZOOM: f64 = 0.3;
/// Farther out than this, cards show little but a large title.
const DETAIL_ZOOM: f64 = 0.5;
pub const MOST_CARDS: usize = 160;
/// How far the sheet reaches past each side of the view, as a share of it.
const OVERHANG: f64 = 1.0 / 3.0;
/// Less until the next pan. One zoom tends to follow another, and the cards would never be seen.
const OVERHANG_WHEN_ZOOMING: f64 = 0.15;
const REST_MS: u32 = 140;
const DOT_SPACING: f64 = 24.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sheet {
    pub area: Rect,
    pub zoom: f64,
    /// Whether cards are DOM elements.
    pub is_near: bool,
}

/// What the sheet is drawn for: a camera, and an overhang.
type Framing = (Camera, f64);

pub fn following(editor: Editor) -> Memo<Sheet> {
    let framing = RwSignal::new((editor.camera.get_untracked(), OVERHANG));
    let rest = Delay::default();
    // At once, or a workflow that is opened would first be drawn for the old camera.
    ImmediateEffect::new_scoped(move || {
        let (camera, (drawn, overhang)) = (editor.camera.get(), framing.get_untracked());
        let scale = camera.zoom / drawn.zoom;
        if scale == 1.0 && covered((drawn, overhang / 2.0)).contains_rect(camera.in_view()) {
            return;
        }
        let is_close_in_scale = (0.4..2.5).contains(&scale);
        let is_zooming = is_close_in_scale && scale != 1.0 && camera.zoom >= NEAR_ZOOM;
        let reach = if is_zooming { OVERHANG_WHEN_ZOOMING } else { OVERHANG };
        if !is_close_in_scale || !suffices(editor, (drawn, overhang), camera) {
            framing.set((camera, reach));
        }
        rest.restart(REST_MS, move || {
            set_if_changed(framing, &(editor.camera.get_untracked(), reach))
        });
    });
    memo(move || {
        let (area, zoom) = (covered(framing.get()), framing.get().0.zoom);
        let is_near = zoom >= NEAR_ZOOM
            && editor.scene.with(|scene| scene.cards_in(area).nth(MOST_CARDS).is_none());
        Sheet { area, zoom, is_near }
    })
}

/// Whether the sheet's edge cannot be seen. A far one has no dots, and need only hold every card.
fn suffices(editor: Editor, framing: Framing, camera: Camera) -> bool {
    let area = covered(framing);
    let bounds = || editor.scene.with_untracked(|scene| scene.bounds());
    area.contains_rect(camera.in_view())
        || (framing.0.zoom < NEAR_ZOOM && bounds().is_none_or(|it| area.contains_rect(it)))
}

fn covered((camera, overhang): Framing) -> Rect {
    let view = camera.in_view();
    let area = view.inflate(view.width() * overhang, view.height() * overhang);
    // On whole pixels, so that text and hairlines stay sharp.
    area.scale_from_origin(camera.zoom).expand().scale_from_origin(camera.zoom.recip())
}

pub fn view(surface: Surface) -> AnyView {
    let Surface { editor, sheet, .. } = surface;
    let placement = move || {
        let (camera, sheet) = (editor.camera.get(), sheet.get());
        let corner = camera.to_screen(sheet.area.origin()).round().to_vec2();
        format!("{} scale({})", translate(corner), camera.zoom / sheet.zoom)
    };
    let world = move || {
        let sheet = sheet.get();
        format!("scale({}) {}", sheet.zoom, translate(-sheet.area.origin().to_vec2()))
    };
    let dots = move || {
        let Sheet { area, zoom, .. } = sheet.get();
        let spacing = DOT_SPACING * if zoom < DETAIL_ZOOM { 2.0 } else { 1.0 };
        let start = |edge: f64| px(-edge.rem_euclid(spacing) * zoom);
        (format!("{} {}", start(area.x0), start(area.y0)), format!("{0} {0}", px(spacing * zoom)))
    };
    let is_scaled = move || editor.camera.get().zoom != sheet.get().zoom;
    let is_near = move || sheet.get().is_near;
    let near = move || {
        (
            regions::regions(surface),
            cards::notes(surface),
            wires::still(surface),
            cards::cards(surface),
        )
            .into_any()
    };
    // What lies still has a layer to itself, so that a drag repaints none of it.
    let still = view! {
        <div
            class="still"
            class:dotted=move || { sheet.get().zoom >= NEAR_ZOOM }
            style:background-position=move || dots().0
            style:background-size=move || dots().1
        >
            {when(move || !is_near(), move || far::bitmaps(surface))}
            <div class="world" style:transform=world>
                {when(is_near, near)}
            </div>
        </div>
    };
    view! {
        <div
            class="sheet"
            class:brief=move || { sheet.get().zoom < DETAIL_ZOOM }
            class:dimmed=move || editor.highlight.with(|highlight| !highlight.is_empty())
            style:width=move || px(sheet.with(|sheet| sheet.area.width() * sheet.zoom))
            style:height=move || px(sheet.with(|sheet| sheet.area.height() * sheet.zoom))
            style:transform=placement
        >
            {still}
            <div class="world" style:transform=world>
                {overlay::world_layer(surface)}
            </div>
        </div>
        {when(is_scaled, || view! { <div class="shield"></div> }.into_any())}
    }
    .into_any()
}
