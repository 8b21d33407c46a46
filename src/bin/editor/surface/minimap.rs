//! The whole workflow in a corner, with the view marked on it.

use kurbo::{Point, Rect, Size};
use leptos::prelude::*;
use loopwright::model::Kind;
use web_sys::PointerEvent;

use super::{Surface, paint::Painter, translate};
use crate::widgets::{effect, memo, settled, steady};

/// `style/canvas.css` has the same.
const SIZE: Size = Size::new(148.0, 92.0);
const MARGIN: f64 = 10.0;

pub fn minimap(surface: Surface) -> AnyView {
    let editor = surface.editor;
    let changed = settled();
    // The part of the world that it shows, and at what scale.
    let frame = memo(move || {
        changed.track();
        let bounds = editor.scene.with_untracked(|scene| scene.bounds()).unwrap_or_default();
        let zoom = ((SIZE.width - 2.0 * MARGIN) / bounds.width())
            .min((SIZE.height - 2.0 * MARGIN) / bounds.height())
            .min(0.12);
        (Rect::from_center_size(bounds.center(), SIZE / zoom), zoom)
    });
    let canvas = NodeRef::new();
    effect(move || {
        changed.track();
        surface.theme.track();
        let (area, zoom) = frame.get();
        let Some(painter) = canvas.get().and_then(|canvas| Painter::new(&canvas, area, zoom))
        else {
            return;
        };
        let scene = editor.scene.get_untracked();
        for kind in Kind::ALL {
            painter.fill_with_kind(kind);
            scene
                .cards
                .iter()
                .filter(|card| card.node.kind == kind)
                .for_each(|card| painter.fill(card.rect));
        }
    });
    // On whole pixels, so that most steps of a pan or zoom leave it alone.
    let marked = steady(move || {
        let (area, zoom) = frame.get();
        let view =
            (editor.camera.get().in_view() - area.origin().to_vec2()).scale_from_origin(zoom);
        view.inflate(1.0, 1.0).round().intersect(SIZE.to_rect())
    });
    let view_box = move || {
        let view = marked.get();
        let scale = (view.width() / SIZE.width, view.height() / SIZE.height);
        format!("{} scale{scale:?}", translate(view.origin().to_vec2()))
    };
    let steer = move |pointer: PointerEvent| {
        if pointer.buttons() == 1 {
            _ = event_target::<web_sys::Element>(&pointer)
                .set_pointer_capture(pointer.pointer_id());
            let (area, zoom) = frame.get_untracked();
            let at = Point::new(pointer.offset_x().into(), pointer.offset_y().into());
            editor.look(|camera| camera.centred_on(area.origin() + at.to_vec2() / zoom));
        }
    };
    view! {
        <div
            class="minimap"
            role="img"
            aria-label="Minimap"
            on:pointerdown=steer
            on:pointermove=steer
        >
            <canvas node_ref=canvas></canvas>
            <div class="minimap-view" style:transform=view_box></div>
        </div>
    }
    .into_any()
}
