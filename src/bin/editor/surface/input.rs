//! Hands the browser's pointer and wheel events to the board.

use std::{cell::Cell, rc::Rc};

use kurbo::Vec2;
use leptos::prelude::*;
use loopwright::canvas::{Board, Gesture, Hit, Outcome, Pointer, insert::Spot};
use web_sys::{HtmlElement, KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

use super::{Surface, position};
use crate::{
    browser::{self, listen as on},
    forms,
    panels::Side,
    state::{Editor, set_if_changed},
    widgets::Delay,
};

const LONG_PRESS_MS: u32 = 450;
const MIDDLE_BUTTON: i16 = 1;
/// In pixels a frame.
const BORDER_PAN_SPEED: f64 = 12.0;

pub fn listen(surface: Surface, canvas: &HtmlElement) {
    let editor = surface.editor;
    let is_space_down = StoredValue::new(false);
    for (name, is_down) in [("keydown", true), ("keyup", false)] {
        on(&window(), name, move |key: &KeyboardEvent| {
            if key.key() == " " {
                is_space_down.set_value(is_down && browser::comes_from(key, "[data-canvas]"));
            }
        });
    }
    let pointer = move |event: &PointerEvent| Pointer {
        id: event.pointer_id(),
        at: position(event),
        extends: event.shift_key() || event.ctrl_key() || event.meta_key(),
        pans: event.button() == MIDDLE_BUTTON
            || is_space_down.get_value()
            || editor.comparison.with_untracked(Option::is_some),
    };

    let (element, long_press) = (canvas.clone(), Delay::default());
    // A tap's mouse events come after it is over, and would land on the menu that it opened.
    let is_adding = StoredValue::new(false);
    on(canvas, "touchend", move |event: &web_sys::Event| {
        if is_adding.get_value() && event.cancelable() {
            event.prevent_default();
        }
    });
    on(canvas, "pointerdown", move |event: &PointerEvent| {
        if event.button() <= MIDDLE_BUTTON {
            // First, so that a field commits its text before the selection moves on.
            browser::find(":focus:not([data-canvas])").map(|field| field.blur());
            _ = element.set_pointer_capture(event.pointer_id());
            editor.stop_flying();
            editor.untitled.set_value(None);
            editor.with_board(|board| board.press(pointer(event)));
            let is_touch = event.pointer_type() == "touch";
            long_press.restart(LONG_PRESS_MS, move || {
                _ = is_touch.then(|| editor.with_board(Board::hold))
            });
        }
    });
    let is_pulling = Rc::new(Cell::new(false));
    on(canvas, "pointermove", move |event: &PointerEvent| {
        if editor.gesture.with_untracked(|gesture| *gesture == Gesture::Idle) {
            return set_if_changed(
                surface.editor.hover,
                &editor.with_board(|board| board.hit(position(event))),
            );
        }
        editor.with_board(|board| board.drag(pointer(event)));
        pan_at_border(editor, &is_pulling);
    });
    on(canvas, "pointerup", move |event: &PointerEvent| {
        let was_click =
            editor.gesture.with_untracked(|gesture| matches!(gesture, Gesture::Pressed { .. }));
        let before = editor.selection.get_untracked();
        let outcome = editor.with_board(|board| board.release(pointer(event)));
        if was_click || before != editor.selection.get_untracked() {
            editor.close_definition();
            editor.clear_highlight();
        }
        is_adding.set_value(matches!(outcome, Some(Outcome::Add(_))));
        match outcome {
            Some(Outcome::Edit(edit)) => editor.apply(edit),
            Some(Outcome::Add(spot)) => editor.ask_to_add(spot),
            None => {}
        }
    });
    on(canvas, "pointercancel", move |_: &PointerEvent| editor.with_board(|board| board.cancel()));
    on(canvas, "pointerleave", move |_: &PointerEvent| {
        set_if_changed(surface.editor.hover, &Hit::Nothing)
    });
    on(canvas, "dblclick", move |event: &MouseEvent| double_click(editor, event));
    on(canvas, "wheel", move |event: &WheelEvent| wheel(editor, event));
}

fn pan_at_border(editor: Editor, is_pulling: &Rc<Cell<bool>>) {
    let pull = move || editor.with_board(|board| board.border_pull());
    if pull().is_some() && !is_pulling.replace(true) {
        let is_pulling = is_pulling.clone();
        browser::each_frame(move || {
            let pull = pull()
                .inspect(|&pull| editor.look(|camera| camera.panned(pull * BORDER_PAN_SPEED)));
            is_pulling.set(pull.is_some());
            pull.is_some()
        });
    }
}

fn double_click(editor: Editor, event: &MouseEvent) {
    if editor.comparison.with_untracked(Option::is_some) {
        return;
    }
    let at = editor.camera.get_untracked().to_world(position(event));
    match editor.with_board(|board| board.hit(position(event))) {
        Hit::Nothing => editor.ask_to_add(Spot::At(at)),
        Hit::Wire(edge) => editor.ask_to_add(Spot::Splice(edge, at)),
        Hit::Port(..) => {}
        Hit::Card(_) | Hit::Note(_) => {
            editor.show_panel(Side::Right);
            forms::focus_setting(None);
        }
    }
}

/// A trackpad's pinch arrives as a wheel event with Ctrl held.
fn wheel(editor: Editor, event: &WheelEvent) {
    event.prevent_default();
    let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 16.0 };
    let delta = Vec2::new(event.delta_x(), event.delta_y()) * unit;
    editor.look(|camera| {
        if event.ctrl_key() || event.meta_key() {
            // A mouse's notch is some ten times a pinch's step.
            camera.zoomed((-delta.y.clamp(-20.0, 20.0) * 0.01).exp(), position(event))
        } else if event.shift_key() && delta.x == 0.0 {
            camera.panned(Vec2::new(-delta.y, 0.0))
        } else {
            camera.panned(-delta)
        }
    });
}
