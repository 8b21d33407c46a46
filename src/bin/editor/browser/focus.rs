//! Where the keyboard is.

use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::{after_render, find};

/// Before a change that may remove the control that the keyboard is on: if it does, the focus
/// goes to an `heir` in the nearest `region` around it, or else to the canvas.
pub fn pass_focus_on(region: &str, heir: &'static str) {
    let Some(control) = find(":focus-visible") else { return };
    let region = control.closest(region).ok().flatten();
    after_render(move || {
        let heir = region.and_then(|it| it.query_selector(heir).ok()??.dyn_into().ok());
        if find(":focus").is_none() {
            heir.filter(|it: &HtmlElement| it.is_connected())
                .or_else(|| find("[data-canvas]"))
                .map(|it| it.focus());
        }
    });
}

/// Makes a field that waits to be left, such as a name, take what is typed in it.
pub fn finish_typing() {
    if let Some(field) = find("input:focus, textarea:focus") {
        _ = field.blur();
        _ = field.focus();
    }
}
