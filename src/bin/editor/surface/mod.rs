//! The canvas on screen.
//!
//! Everything is drawn on a sheet a little larger than the view. Panning and zooming only move the
//! sheet; it is drawn again when the camera rests or runs off it. Close up, the sheet holds DOM
//! cards; from afar, a bitmap.

mod cards;
mod controls;
mod far;
mod grip;
mod input;
mod marks;
mod minimap;
mod overlay;
mod paint;
mod palette;
mod picker;
mod regions;
mod sheet;
mod wires;

use kurbo::{Point, Size, Vec2};
use leptos::{html, prelude::*};
use loopwright::canvas::Camera;
pub use palette::palette_item;
pub use sheet::NEAR_ZOOM;
use wasm_bindgen::prelude::*;

use self::{grip::Grip, marks::Marks, sheet::Sheet};
use crate::{
    browser,
    state::{Editor, use_editor},
    widgets::steady,
};

/// What the layers of the canvas share.
#[derive(Clone, Copy)]
struct Surface {
    editor: Editor,
    sheet: Memo<Sheet>,
    marks: RwSignal<Marks>,
    grip: Grip,
    /// Fires when the colours of the theme change.
    theme: Trigger,
}

pub fn surface() -> AnyView {
    let editor = use_editor();
    let surface = Surface {
        editor,
        sheet: sheet::following(editor),
        marks: steady(move || Marks::of(editor)),
        grip: Grip::following(editor),
        theme: Trigger::new(),
    };
    if let Ok(Some(dark)) = window().match_media("(prefers-color-scheme: dark)") {
        browser::listen(&dark, "change", move |_: &web_sys::Event| surface.theme.notify());
    }

    let canvas = NodeRef::<html::Div>::new();
    canvas.on_load(move |canvas| {
        input::listen(surface, &canvas);
        watch_size(editor, &canvas);
    });
    let camera =
        move || editor.camera.with(|c| format!("{} {} {}", c.offset.x, c.offset.y, c.zoom));
    view! {
        <div
            node_ref=canvas
            class="canvas"
            role="application"
            aria-label="Canvas"
            aria-describedby="canvas-help"
            tabindex="0"
            data-canvas=""
            data-camera=camera
            data-nodes=move || editor.scene.with(|scene| scene.cards.len())
            data-cursor=move || surface.grip.cursor.get()
        >
            {sheet::view(surface)}
            {overlay::screen_layer(surface)}
        </div>
        <p id="canvas-help" class="unseen">
            "Arrow keys move between nodes. Enter edits one, A adds the next, C connects it, \
            and the question mark lists all shortcuts."
        </p>
        {controls::announcer(surface)}
        {controls::hint(editor)}
        {controls::controls(surface)}
        {minimap::minimap(surface)}
        {picker::picker(editor)}
    }
    .into_any()
}

pub fn focus() {
    if let Some(canvas) = browser::find("[data-canvas]") {
        _ = canvas.focus();
    }
}

/// Where a mouse event is, from the canvas's corner.
fn position(event: &web_sys::MouseEvent) -> Point {
    CORNER
        .with(|corner| Point::new(event.client_x().into(), event.client_y().into()) - corner.get())
}

thread_local! {
    // Measured on resize, since asking at each pointer move would force a layout.
    static CORNER: std::cell::Cell<Vec2> = const { std::cell::Cell::new(Vec2::ZERO) };
}

fn watch_size(editor: Editor, canvas: &web_sys::Element) {
    let element = canvas.clone();
    let mut is_first = true;
    let on_resize = Closure::<dyn FnMut()>::new(move || {
        let bounds = element.get_bounding_client_rect();
        let corner = Vec2::new(bounds.left(), bounds.top());
        let viewport = Size::new(bounds.width().max(1.0), bounds.height().max(1.0));
        // The drawing stays where it is on screen when a panel beside it opens.
        let shift = CORNER.replace(corner) - corner;
        editor.look(|camera| Camera { viewport, ..camera }.panned(shift));
        if std::mem::take(&mut is_first) {
            editor.fit();
        }
    });
    if let Ok(observer) = web_sys::ResizeObserver::new(on_resize.into_js_value().unchecked_ref()) {
        observer.observe(canvas);
    }
}

fn px(length: f64) -> String {
    format!("{length}px")
}

fn translate(to: Vec2) -> String {
    format!("translate({}px,{}px)", to.x, to.y)
}
