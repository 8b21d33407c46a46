//! A pop-up menu that the arrow keys and typing move through.

use leptos::{html, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{FocusEvent, HtmlElement, KeyboardEvent};

use crate::browser;

/// A letter after a pause this long starts a new word.
const WORD_PAUSE_MS: f64 = 700.0;

/// `items` are elements with the role `menuitem`. `close` is called when the focus leaves.
pub fn menu(label: &'static str, items: AnyView, close: impl Fn() + 'static) -> AnyView {
    let element = NodeRef::<html::Div>::new();
    let opener =
        document().active_element().and_then(|opener| opener.dyn_into::<HtmlElement>().ok());
    let all = move || -> Vec<HtmlElement> {
        let list = element
            .try_get_untracked()
            .flatten()
            .and_then(|menu| menu.query_selector_all("[role=menuitem]").ok());
        list.iter()
            .flat_map(|list| (0..list.length()).filter_map(|index| list.item(index)))
            .map(JsCast::unchecked_into)
            .collect()
    };
    browser::after_render(move || _ = all().first().map(HtmlElement::focus));
    let typing = StoredValue::new((String::new(), 0.0));
    let key = move |key: KeyboardEvent| {
        let items = all();
        let at = items
            .iter()
            .position(|item| document().active_element().as_ref() == Some(item))
            .unwrap_or(0);
        let starting_with = |start: &str, from: usize| {
            let text = |item: &HtmlElement| item.text_content().unwrap_or_default().to_lowercase();
            let mut in_turn = items.iter().cycle().skip(from).take(items.len());
            in_turn.find(|item| text(item).starts_with(start))
        };
        let (letter, now) = (key.key().to_lowercase(), browser::now());
        let word = typing.with_value(|(word, when)| match now - when < WORD_PAUSE_MS {
            true => word.clone() + &letter,
            false => letter.clone(),
        });
        let continued = starting_with(&word, at).filter(|_| word != letter);
        let typed = if continued.is_some() { word } else { letter.clone() };
        typing.set_value((if letter.chars().count() == 1 { typed } else { String::new() }, now));
        let next = match key.key().as_str() {
            "Tab" | "Enter" => return,
            " " if continued.is_none() => return,
            "Escape" => {
                // The opener may be the page itself, which takes no focus.
                _ = items.get(at).map(HtmlElement::blur);
                opener.as_ref()
            }
            "ArrowDown" => items.get(at + 1).or(items.first()),
            "ArrowUp" => items.get(at.wrapping_sub(1)).or(items.last()),
            _ => continued.or_else(|| starting_with(&letter, at + 1)),
        };
        _ = next.map(HtmlElement::focus);
        key.prevent_default();
    };
    let leave = move |event: FocusEvent| {
        let next = event.related_target();
        if !all().iter().any(|item| next.as_ref() == Some(item)) {
            close();
        }
    };
    view! {
        <div
            class="menu"
            role="menu"
            aria-label=label
            node_ref=element
            on:keydown=key
            on:focusout=leave
            // Safari does not focus a clicked button, and the menu would close under the click.
            on:mousedown=|press| press.prevent_default()
        >
            {items}
        </div>
    }
    .into_any()
}
