//! A button for a deletion that cannot be undone.

use leptos::prelude::*;

use super::{button, icon_button, keyed, lucide};
use crate::browser;

/// It asks first, and puts the keyboard on the answer that loses nothing.
pub fn delete_button(name: &str, delete: impl Fn() + Copy + Send + Sync + 'static) -> AnyView {
    let (is_asking, label) = (RwSignal::new(false), StoredValue::new(format!("Delete {name}")));
    let ask = move |asks: bool| {
        browser::pass_focus_on(".record", ":scope > button:last-of-type");
        is_asking.set(asks);
    };
    keyed(
        move || is_asking.get(),
        move |is_asking| match is_asking {
            false => icon_button(lucide::LuTrash2, label.get_value(), move || ask(true)),
            true => (
                button("small danger", None, "Delete for good", delete),
                button("small", None, "Keep", move || ask(false)),
            )
                .into_any(),
        },
    )
}
