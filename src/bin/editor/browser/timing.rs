//! Waiting for frames, and timing work.

use leptos::prelude::*;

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
