//! Plain text.

use leptos::{html, prelude::*};
use loopwright::model::Name;
use web_sys::{Event, HtmlElement, KeyboardEvent};

use super::{Field, Lens, frame::Words};
use crate::widgets::{effect, live, memo};

/// Keeps an `<input>` or `<textarea>` showing `wanted`, and leaves it alone when `agrees`.
pub(super) fn keep_showing(
    control: impl Fn() -> Option<HtmlElement> + 'static,
    wanted: impl Fn(&str) -> Option<String> + 'static,
) {
    effect(move || {
        let Some(control) = control() else { return };
        let shown = js_sys::Reflect::get(&control, &"value".into())
            .ok()
            .and_then(|value| value.as_string());
        if let Some(text) = wanted(&shown.unwrap_or_default()) {
            _ = js_sys::Reflect::set(&control, &"value".into(), &text.into());
        }
    });
}

fn unless_shown(text: Lens<String>) -> impl Fn(&str) -> Option<String> {
    let text = memo(move || text.get());
    move |shown| Some(text.get()).filter(|text| text != shown)
}

pub fn text_input(
    text: Lens<String>,
    id: Option<String>,
    label: &str,
    placeholder: Words,
) -> AnyView {
    let input = NodeRef::<html::Input>::new();
    keep_showing(move || input.get().map(Into::into), unless_shown(text));
    view! {
        <input
            type="text"
            node_ref=input
            id=id
            aria-label=label.to_owned()
            autocomplete="off"
            placeholder=move || placeholder()
            on:input=move |event| text.set(event_target_value(&event))
        />
    }
    .into_any()
}

/// A text area that grows with its text. `backdrop` lies behind it, and holds the same text.
pub(super) fn text_area(
    text: Lens<String>,
    area: NodeRef<html::Textarea>,
    id: String,
    placeholder: Words,
    backdrop: AnyView,
) -> AnyView {
    keep_showing(move || area.get().map(Into::into), unless_shown(text));
    let placeholder = memo(move || placeholder());
    view! {
        <div class="text-area">
            <div class="backdrop" aria-hidden="true" data-placeholder=move || placeholder.get()>
                {backdrop}
                "\n"
            </div>
            <textarea
                node_ref=area
                id=id
                rows="1"
                placeholder=move || placeholder.get()
                on:input=move |event| text.set(event_target_value(&event))
            ></textarea>
        </div>
    }
    .into_any()
}

/// A name that changes only once it has been typed in full, and only to one that `refusal` allows.
/// So a slip on the way never rebinds anything.
pub fn name_input(
    name: Lens<String>,
    id: Option<String>,
    label: &str,
    refusal: impl Fn(&str) -> Option<String> + Send + Sync + 'static,
) -> AnyView {
    let input = NodeRef::<html::Input>::new();
    let refused = RwSignal::new(None::<String>);
    let current = memo(move || name.get());
    keep_showing(move || input.get().map(Into::into), move |_| Some(current.get()));
    let check = move |event: Event| {
        let typed = event_target_value(&event);
        refused.set((typed.trim() != name.peek()).then(|| refusal(typed.trim())).flatten());
    };
    let reset = move || {
        refused.try_set(None);
        input.try_get_untracked().flatten().inspect(|input| input.set_value(&name.peek()));
    };
    let commit = move |event: Event| {
        if refused.try_with_untracked(Option::is_none) == Some(true) {
            name.set(event_target_value(&event).trim().to_owned());
        }
    };
    view! {
        <input
            type="text"
            class="code"
            node_ref=input
            id=id
            aria-label=label.to_owned()
            aria-invalid=move || refused.read().is_some().to_string()
            autocomplete="off"
            spellcheck="false"
            on:input=check
            on:change=commit
            on:blur=move |_| reset()
            on:keydown=move |key: KeyboardEvent| {
                _ = (key.key() == "Escape" && !key.is_composing()).then(reset);
            }
        />
        {live(move || {
            refused
                .get()
                .map(|reason| {
                    view! {
                        <p class="refusal" role="alert">
                            {reason}
                        </p>
                    }
                })
        })}
    }
    .into_any()
}

impl Field<String> {
    pub fn text(self) -> AnyView {
        let Self { lens, frame } = self;
        let input =
            text_input(lens, Some(frame.id.clone()), &frame.label, frame.placeholder.clone());
        frame.around(input)
    }

    pub fn paragraph(self) -> AnyView {
        let Self { lens, frame } = self;
        let backdrop = (move || lens.get()).into_any();
        let area =
            text_area(lens, NodeRef::new(), frame.id.clone(), frame.placeholder.clone(), backdrop);
        frame.around(area)
    }
}

impl Field<Name> {
    pub fn into_list(self) -> Field<Vec<Name>> {
        self.via(
            |name| vec![name.clone()],
            |name, mut names: Vec<Name>| *name = names.pop().unwrap_or(name.clone()),
        )
    }
}

impl Field<Option<Name>> {
    pub fn into_list(self) -> Field<Vec<Name>> {
        self.via(
            |name| name.iter().cloned().collect(),
            |name, mut names: Vec<Name>| *name = names.pop(),
        )
    }
}
