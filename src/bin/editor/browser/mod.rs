//! Thin wrappers over the browser.

pub mod crash;
pub mod files;
mod focus;
pub mod offline;
pub mod raster;
mod timing;

use gloo::events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, EventTarget, HtmlElement, Storage};

pub use self::{
    focus::{finish_typing, keep_focus, pass_focus_on},
    timing::{after_render, each_frame, measure, now, painted},
};

pub fn by_id(id: &str) -> Element {
    document().get_element_by_id(id).expect("index.html has this element")
}

pub fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok()??.dyn_into().ok()
}

/// Scrolls no further than it takes to show an element.
pub fn scroll_to(selector: &str) {
    let nearest = web_sys::ScrollIntoViewOptions::new();
    nearest.set_block(web_sys::ScrollLogicalPosition::Nearest);
    find(selector).inspect(|it| it.scroll_into_view_with_scroll_into_view_options(&nearest));
}

/// Listens for as long as the page lives. The handler may prevent the default.
pub fn listen<E: JsCast>(target: &EventTarget, name: &'static str, handle: impl Fn(&E) + 'static) {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(target, name, options, move |event| {
        handle(event.unchecked_ref())
    })
    .forget();
}

/// Whether an event comes from inside an element that matches a selector.
pub fn comes_from(event: &web_sys::Event, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}

/// Whether the event in hand is a further click in quick succession.
pub fn is_double_click() -> bool {
    window().event().dyn_into().is_ok_and(|click: web_sys::MouseEvent| click.detail() > 1)
}

pub fn pasted_text(event: &web_sys::ClipboardEvent) -> Option<String> {
    event.clipboard_data()?.get_data("text/plain").ok()
}

pub fn matches_media(query: &str) -> bool {
    matches!(window().match_media(query), Ok(Some(list)) if list.matches())
}

pub fn is_apple() -> bool {
    window()
        .navigator()
        .platform()
        .is_ok_and(|name| name.starts_with("Mac") || name.starts_with("iP"))
}

/// `None` where the user has blocked it.
pub fn local_storage() -> Option<Storage> {
    window().local_storage().ok()?
}

pub fn random_id() -> String {
    let mut bytes = [0; 8];
    let filled =
        window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(&mut bytes));
    filled.expect("a page has random numbers");
    format!("{:016x}", u64::from_le_bytes(bytes))
}

/// A time in the reader's own format.
pub fn local_time(milliseconds: f64) -> String {
    let options = js_sys::JSON::parse(r#"{"dateStyle": "medium", "timeStyle": "short"}"#);
    let date = js_sys::Date::new(&milliseconds.into());
    date.to_locale_string("default", &options.unwrap_or_default()).into()
}
