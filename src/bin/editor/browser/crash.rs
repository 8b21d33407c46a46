//! What happens after a panic: the work is put somewhere safe, and the page offers a way back.

use std::cell::RefCell;

use loopwright::{format, model::Workflow};

use super::{by_id, files};
use crate::storage;

thread_local! {
    static LATEST: RefCell<Option<Workflow>> = const { RefCell::new(None) };
}

/// Keeps the workflow outside the reactive graph, whose locks a panic may hold.
pub fn remember(workflow: &Workflow) {
    LATEST.set(Some(workflow.clone()));
}

pub fn install() {
    std::panic::set_hook(Box::new(|panic| {
        leptos::logging::error!("{panic}");
        by_id("crash-cause").set_text_content(Some(&panic.to_string()));
        _ = by_id("crash").remove_attribute("hidden");
        if let Some(dialog) = super::find("dialog[open]") {
            dialog.remove();
        }
        storage::journal::write();
        if let Some(workflow) = LATEST.take() {
            let link = by_id("crash-download");
            _ = link
                .set_attribute("href", &files::address_of(format::to_yaml(&workflow).as_bytes()));
            _ = link.remove_attribute("hidden");
        }
    }));
}
