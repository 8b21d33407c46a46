//! Panels that collapse and resize, and are remembered.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use web_sys::{KeyboardEvent, PointerEvent};

use crate::{
    browser,
    state::{Editor, use_editor},
};

const STORAGE_KEY: &str = "loopwright.panels";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
    Bottom,
}

/// Each side's size in pixels, and whether it is open.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layout([(i32, bool); 3]);

impl Side {
    fn limits(self) -> (i32, i32) {
        match self {
            Self::Left => (180, 420),
            Self::Right => (280, 640),
            Self::Bottom => (100, 560),
        }
    }
}

impl Layout {
    pub fn remembered() -> Self {
        let stored =
            browser::local_storage().and_then(|storage| storage.get_item(STORAGE_KEY).ok()?);
        stored.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_else(|| {
            let is_wide = browser::matches_media("(min-width: 1000px)");
            Self([(204, is_wide), (324, true), (132, true)])
        })
    }

    pub fn is_open(self, side: Side) -> bool {
        self.0[side as usize].1
    }
}

impl Editor {
    pub fn show_panel(self, side: Side) {
        self.change_panel(side, |(size, _)| (size, true));
    }

    pub fn toggle_panel(self, side: Side) {
        self.change_panel(side, |(size, is_open)| (size, !is_open));
    }

    /// The bottom panel grows for a tab that needs more room, for as long as that tab is shown.
    pub fn panel_size(self, side: Side) -> i32 {
        match self.layout.get().0[side as usize] {
            (_, false) => 0,
            (size, true) if side == Side::Bottom => size.max(self.tab.get().room()),
            (size, true) => size,
        }
    }

    fn change_panel(self, side: Side, change: impl FnOnce((i32, bool)) -> (i32, bool)) {
        let mut layout = self.layout.get_untracked();
        let ((size, is_open), (least, most)) = (change(layout.0[side as usize]), side.limits());
        layout.0[side as usize] = (size.clamp(least, most), is_open);
        if layout != self.layout.get_untracked() {
            self.layout.set(layout);
            if let (Some(storage), Ok(text)) =
                (browser::local_storage(), serde_json::to_string(&layout))
            {
                _ = storage.set_item(STORAGE_KEY, &text);
            }
        }
    }
}

pub fn frame(side: Side, label: &'static str, content: AnyView) -> AnyView {
    let editor = use_editor();
    let class = if side == Side::Left { "panel left" } else { "panel right" };
    view! {
        <aside class=class aria-label=label hidden=move || !editor.layout.get().is_open(side)>
            {content}
            {splitter(side, label)}
        </aside>
    }
    .into_any()
}

pub(super) fn splitter(side: Side, label: &'static str) -> AnyView {
    let editor = use_editor();
    // How far out from the window's side a movement goes.
    let outwards = move |x: i32, y: i32| match side {
        Side::Left => x,
        Side::Right => -x,
        Side::Bottom => -y,
    };
    let grip = StoredValue::new(None::<i32>);
    let press = move |event: PointerEvent| {
        _ = event_target::<web_sys::Element>(&event).set_pointer_capture(event.pointer_id());
        let size = untrack(|| editor.panel_size(side));
        grip.set_value(Some(size - outwards(event.client_x(), event.client_y())));
    };
    let drag = move |event: PointerEvent| {
        if let Some(grip) = grip.get_value() {
            editor.change_panel(side, |_| {
                (grip + outwards(event.client_x(), event.client_y()), true)
            });
        }
    };
    let key = move |key: KeyboardEvent| {
        let step = match key.key().as_str() {
            "ArrowLeft" => outwards(-16, 0),
            "ArrowRight" => outwards(16, 0),
            "ArrowUp" => outwards(0, -16),
            "ArrowDown" => outwards(0, 16),
            _ => return,
        };
        editor.change_panel(side, |(size, _)| (size + step, true));
    };
    view! {
        <div
            class="splitter"
            role="separator"
            tabindex="0"
            aria-label=format!("Resize {}", label.to_lowercase())
            aria-orientation=if side == Side::Bottom { "horizontal" } else { "vertical" }
            aria-valuemin="0"
            aria-valuemax=side.limits().1
            aria-valuenow=move || editor.panel_size(side)
            on:pointerdown=press
            on:pointermove=drag
            on:lostpointercapture=move |_| grip.set_value(None)
            on:keydown=key
        ></div>
    }
    .into_any()
}
