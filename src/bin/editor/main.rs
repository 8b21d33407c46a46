//! The editor: Leptos views over the library, and adapters for what only a browser can do.

mod app;
mod background;
mod browser;
mod commands;
mod dialogs;
mod forms;
mod inspector;
mod panels;
mod rehearsal;
mod stage;
mod state;
mod storage;
mod widgets;

fn main() {
    // A worker has no page, and waits to be asked.
    if web_sys::window().is_none() {
        return;
    }
    browser::crash::install();
    wasm_bindgen_futures::spawn_local(async {
        // Nothing is on screen, and so nothing can be saved, until the store has been read.
        let start = storage::start().await;
        browser::by_id("shell").remove();
        leptos::mount::mount_to_body(|| app::app(start));
    });
}
