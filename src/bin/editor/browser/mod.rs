//! Thin wrappers over the browser.

pub mod crash;
pub mod files;
pub mod offline;
pub mod raster;

use gloo::events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, EventTarget, HtmlElement, Storage};

pub fn by_id(id: &str) -> Element {
    document().get_element_by_id(id).expect("index.html has this element")
}

pub fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok()??.dyn_into().ok()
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

/// Calls `step` once a frame for as long as it returns true.
pub fn each_frame(mut step: impl FnMut() -> bool + 'static) {
    request_animation_frame(move || {
        if step() {
            each_frame(step);
        }
    });
}

/// Runs once the views have caught up with the signals, and before any further input.
pub fn after_render(work: impl FnOnce() + 'static) {
    wasm_bindgen_futures::spawn_local(async move {
        // Effects run in microtasks, and one may wake the next.
        for _ in 0..4 {
            leptos::task::tick().await;
        }
        work();
    });
}

/// Waits until what the signals say is on screen. A hidden tab paints nothing, and does not wait.
pub async fn painted() {
    /// The frame never comes if the tab is hidden meanwhile.
    const PATIENCE_MS: i32 = 250;
    if !document().hidden() {
        let frame = js_sys::Promise::new(&mut |done, _| {
            _ = window().request_animation_frame(&done);
            _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(&done, PATIENCE_MS);
        });
        _ = wasm_bindgen_futures::JsFuture::from(frame).await;
        gloo::timers::future::TimeoutFuture::new(0).await;
    }
}

pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

/// Times some work in milliseconds, and puts it on the browser's performance timeline.
pub fn measure<R>(name: &str, work: impl FnOnce() -> R) -> (R, f64) {
    let performance = window().performance().expect("a page has a performance clock");
    _ = performance.mark(name);
    let start = performance.now();
    let result = work();
    let duration = performance.now() - start;
    performance.clear_measures_with_measure_name(name);
    _ = performance.measure_with_start_mark(name, name);
    performance.clear_marks_with_mark_name(name);
    (result, duration)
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

/// Makes a field that waits to be left, such as a name, take what is typed in it.
pub fn finish_typing() {
    if let Some(field) = find("input:focus, textarea:focus") {
        _ = field.blur();
        _ = field.focus();
    }
}
