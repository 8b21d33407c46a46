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
mod state;
mod storage;
mod surface;
mod widgets;

const STARTING_HEAP: usize = 16 << 20;

fn main() {
    // A worker has no page, and waits to be asked.
    if web_sys::window().is_none() {
        return;
    }
    browser::crash::install();
    // The allocator keeps this room. It would otherwise ask for 64 kB at a time, which is slow.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(STARTING_HEAP)));
    wasm_bindgen_futures::spawn_local(async {
        // Nothing is on screen, and so nothing can be saved, until the store has been read.
        let start = storage::start().await;
        browser::by_id("shell").remove();
        leptos::mount::mount_to_body(|| app::app(start));
    });
}
