//! Where the keyboard is.

use std::{cell::RefCell, rc::Rc};

use gloo::timers::callback::Timeout;
use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement, MutationObserver, MutationObserverInit};

use super::{after_render, find, listen};

/// Whenever a panel or dialog loses the control that the keyboard is on, the focus goes to the same
/// field drawn afresh, or else to what is left around it. Only its ancestors are watched.
pub fn keep_focus() {
    let lineage = Rc::new(RefCell::new(Vec::<Element>::new()));
    let watched = lineage.clone();
    let on_change = Closure::<dyn Fn()>::new(move || {
        let lineage = watched.borrow().clone();
        if lineage.first().is_some_and(|control| !control.is_connected()) {
            // Later than any view that knows a better place.
            Timeout::new(0, move || _ = rescue(&lineage)).forget();
        }
    });
    let Ok(observer) = MutationObserver::new(on_change.into_js_value().unchecked_ref()) else {
        return;
    };
    let dropped = observer.clone();
    listen(&document(), "pointerdown", move |_: &web_sys::Event| dropped.disconnect());
    listen(&document(), "focusin", move |_: &web_sys::Event| {
        observer.disconnect();
        let control = find(":is(aside, dialog, .drawer) :focus-visible").map(Element::from);
        lineage.replace(std::iter::successors(control, |it| it.parent_element()).collect());
        let children = MutationObserverInit::new();
        children.set_child_list(true);
        for ancestor in lineage.borrow().iter().skip(1) {
            _ = observer.observe_with_options(ancestor, &children);
        }
    });
}

fn rescue(lineage: &[Element]) -> Option<()> {
    let around =
        lineage.iter().find(|it| it.is_connected()).filter(|_| find(":focus").is_none())?;
    around.closest("aside, dialog, .drawer").ok()??;
    let label = lineage[0].get_attribute("aria-label").map(|label| web_sys::css::escape(&label));
    let twin = label.and_then(|label| {
        around.query_selector(&format!(":is(input, select)[aria-label={label}]")).ok()?
    });
    let heir: HtmlElement = twin.unwrap_or_else(|| around.clone()).dyn_into().ok()?;
    if heir.tab_index() < 0 {
        heir.set_tab_index(-1);
    }
    heir.focus().ok()
}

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
