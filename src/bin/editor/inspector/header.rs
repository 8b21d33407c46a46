//! The top of a form.

use leptos::prelude::*;
use loopwright::model::Owner;

use crate::{
    commands::{self, command_button},
    forms::findings_on,
};

pub fn header(symbol: AnyView, title: impl Into<String>, actions: AnyView) -> AnyView {
    view! { <header class="inspector-head">{symbol}<h2>{title.into()}</h2>{actions}</header> }
        .into_any()
}

pub fn delete_selection() -> AnyView {
    command_button(&commands::DELETE)
}

/// The findings on an owner that belong beside none of its fields.
pub fn general_findings(owner: Signal<Owner>) -> AnyView {
    let findings = findings_on(move |finding| {
        let owner = owner.get();
        let mut own = finding.places.iter().filter(|place| place.owner == owner).peekable();
        match (&owner, own.peek()) {
            (_, Some(_)) => own.all(|place| place.key.is_none_or(|key| key == "kind")),
            (Owner::Node(id), None) => {
                finding.nodes.contains(id) && finding.places.iter().all(|place| place.key.is_none())
            }
            _ => false,
        }
    });
    view! { <div class="general-findings">{findings}</div> }.into_any()
}
