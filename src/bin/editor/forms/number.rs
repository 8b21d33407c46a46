//! Numbers.

use leptos::{html, prelude::*};
use loopwright::{
    model::{Decimal, Whole},
    types::{Notation, typed_number},
};
use web_sys::KeyboardEvent;

use super::{Field, Lens, frame::Words, lens::Data, text::keep_showing};
use crate::{state::use_editor, widgets::steady};

/// A setting that a number field can edit. An empty field stands for its default.
pub trait Numeric: Data {
    const IS_WHOLE: bool;
    fn to_number(&self) -> Option<f64>;
    fn from_number(number: f64) -> Self;
}

impl<const DEFAULT: i64> Numeric for Whole<DEFAULT> {
    const IS_WHOLE: bool = true;

    fn to_number(&self) -> Option<f64> {
        Some(self.0 as f64)
    }

    fn from_number(number: f64) -> Self {
        Self(number as i64)
    }
}

impl<const N: i32, const D: i32> Numeric for Decimal<N, D> {
    const IS_WHOLE: bool = false;

    fn to_number(&self) -> Option<f64> {
        Some(self.0)
    }

    fn from_number(number: f64) -> Self {
        Self(number)
    }
}

impl<T: Numeric> Numeric for Option<T> {
    const IS_WHOLE: bool = T::IS_WHOLE;

    fn to_number(&self) -> Option<f64> {
        self.as_ref()?.to_number()
    }

    fn from_number(number: f64) -> Self {
        Some(T::from_number(number))
    }
}

impl<T: Numeric> Field<T> {
    pub fn into_number(mut self) -> Field<Option<f64>> {
        if let Some(default) = T::default().to_number() {
            self = self.live_placeholder(move || default.to_string());
        }
        self.via(T::to_number, |slot, number| {
            *slot = number.map_or_else(T::default, T::from_number)
        })
    }

    pub fn number(self) -> AnyView {
        self.into_number().input(T::IS_WHOLE)
    }
}

impl Field<Option<f64>> {
    pub fn input(self, is_whole: bool) -> AnyView {
        let Self { lens, frame } = self;
        let input = number_input(
            lens,
            Some(frame.id.clone()),
            &frame.label,
            frame.placeholder.clone(),
            is_whole,
        );
        frame.around(input)
    }
}

/// A text field, because Chromium's number field drops the comma from "0,15" and so reads 15.
pub(super) fn number_input(
    number: Lens<Option<f64>>,
    id: Option<String>,
    label: &str,
    placeholder: Words,
    is_whole: bool,
) -> AnyView {
    let input = NodeRef::<html::Input>::new();
    // While it has the focus it may be empty or half typed, so it is not touched.
    let (is_focused, is_unread) = (RwSignal::new(false), RwSignal::new(false));
    let current = steady(move || number.get());
    let (editor, on_focus) = (use_editor(), StoredValue::new(None));
    let written = move || current.get().map(|number| number.to_string());
    keep_showing(
        move || input.get().map(Into::into),
        move |_| (!is_focused.get()).then(|| written().unwrap_or_default()),
    );
    let take = move |text: &str| {
        let read = typed_number(text, notation(is_whole));
        let is_read = read.is_some() || text.trim().is_empty();
        is_unread.set(!is_read);
        // Or "128k" would leave the 128 that was typed on the way.
        number.set(if is_read { read } else { on_focus.get_value() });
    };
    let default = placeholder.clone();
    let step = move |event: KeyboardEvent| {
        let by = match &*event.key() {
            _ if event.is_composing() || event.shift_key() || event.meta_key() => return,
            "ArrowUp" => 1.0,
            "ArrowDown" => -1.0,
            _ => return,
        };
        event.prevent_default();
        let shown = || default().split(' ').next()?.parse().ok();
        let from: f64 = current.get_untracked().or_else(shown).unwrap_or_default();
        let text = (((from + by) * 1e9).round() / 1e9).to_string();
        event_target::<web_sys::HtmlInputElement>(&event).set_value(&text);
        take(&text);
    };
    let enter = move |_| {
        on_focus.set_value(current.get_untracked());
        is_focused.set(true);
    };
    let leave = move |_| {
        is_focused.try_set(false);
        if is_unread.try_update(std::mem::take) == Some(true) {
            let kind = if is_whole { "whole number" } else { "number" };
            editor.announce(format!("That was no {kind}, so the field is as it was"));
        }
    };
    view! {
        <input
            type="text"
            role="spinbutton"
            inputmode=if is_whole { "numeric" } else { "decimal" }
            autocomplete="off"
            node_ref=input
            id=id
            aria-label=label.to_owned()
            aria-valuenow=written
            aria-invalid=move || is_unread.get().then_some("true")
            placeholder=move || placeholder()
            on:input=move |event| take(&event_target_value(&event))
            on:keydown=step
            on:focus=enter
            on:blur=leave
        />
    }
    .into_any()
}

fn notation(is_whole: bool) -> Notation {
    let half = js_sys::Object::to_locale_string(&js_sys::Number::from(0.5));
    match is_whole {
        true => Notation::Whole,
        false if half.includes(",", 0) => Notation::DecimalComma,
        false => Notation::DecimalPoint,
    }
}

pub fn slider(number: Lens<Option<f64>>, label: &'static str, most: u32) -> AnyView {
    let current = steady(move || number.get());
    let value = move || current.get().unwrap_or_default();
    view! {
        <input
            type="range"
            aria-label=label
            min="0"
            max=most
            prop:value=value
            style=(
                "--filled",
                move || format!("{}%", (100.0 * value() / f64::from(most)).clamp(0.0, 100.0)),
            )
            on:input=move |event| number.set(event_target_value(&event).parse().ok())
        />
    }
    .into_any()
}
