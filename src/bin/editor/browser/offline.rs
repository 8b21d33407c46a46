//! The service worker, which keeps the editor working without a network.

use leptos::prelude::*;

use crate::state::Editor;

pub fn install(editor: Editor) {
    let workers = window().navigator().service_worker();
    // Browsers offer none to pages served over plain HTTP from another machine.
    if workers.is_undefined() {
        return;
    }
    if workers.controller().is_some() {
        super::listen(&workers, "controllerchange", move |_: &web_sys::Event| {
            editor.has_update.set(true);
        });
    }
    let registration = workers.register("sw.js");
    wasm_bindgen_futures::spawn_local(async move {
        _ = wasm_bindgen_futures::JsFuture::from(registration).await;
    });
}
