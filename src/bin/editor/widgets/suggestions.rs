//! A list of choices under a text field, driven from the field's keyboard.

use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::keyed;
use crate::{browser, widgets::effect};

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub value: String,
    pub label: String,
    pub detail: String,
    pub icon: Option<super::Icon>,
}

#[derive(Clone, Copy)]
pub struct Suggestions {
    id: StoredValue<String>,
    items: Memo<Vec<Suggestion>>,
    active: RwSignal<usize>,
    pick: StoredValue<Box<dyn Fn(Suggestion)>, LocalStorage>,
}

impl Suggestions {
    pub fn new(
        items: impl Fn() -> Vec<Suggestion> + Send + Sync + 'static,
        pick: impl Fn(Suggestion) + 'static,
    ) -> Self {
        let (items, active) = (super::memo(items), RwSignal::new(0));
        effect(move || {
            items.track();
            active.set(0);
        });
        let id = StoredValue::new(crate::forms::unique_id());
        Self { id, items, active, pick: StoredValue::new_local(Box::new(pick)) }
    }

    pub fn list_id(self) -> String {
        self.id.get_value()
    }

    pub fn is_open(self) -> bool {
        self.items.with(|items| !items.is_empty())
    }

    /// For the field's `aria-activedescendant`.
    pub fn active_id(self) -> Option<String> {
        self.is_open().then(|| format!("{}-{}", self.list_id(), self.active.get()))
    }

    /// Returns whether the key was one of the list's.
    pub fn handle(self, key: &KeyboardEvent) -> bool {
        let count = self.items.with_untracked(Vec::len);
        if count == 0 || key.is_composing() {
            return false;
        }
        let active = self.active.get_untracked().min(count - 1);
        match key.key().as_str() {
            "ArrowDown" => self.activate((active + 1) % count),
            "ArrowUp" => self.activate((active + count - 1) % count),
            "Enter" => self.choose(active),
            _ => return false,
        }
        key.prevent_default();
        true
    }

    fn activate(self, index: usize) {
        self.active.set(index);
        browser::scroll_to(&format!("#{}-{index}", self.list_id()));
    }

    fn choose(self, index: usize) {
        if let Some(item) = self.items.with_untracked(|items| items.get(index).cloned()) {
            self.pick.with_value(|pick| pick(item));
        }
    }

    pub fn view(self, label: &'static str) -> AnyView {
        let option = move |(index, item): (usize, Suggestion)| {
            view! {
                <div
                    role="option"
                    id=format!("{}-{index}", self.list_id())
                    aria-selected=move || (self.active.get() == index).to_string()
                    on:click=move |_| self.choose(index)
                >
                    {item.icon.map(super::icon)}
                    <span class="label">{item.label}</span>
                    <span class="detail">{item.detail}</span>
                </div>
            }
        };
        let options = move |items: Vec<Suggestion>| {
            items.into_iter().enumerate().map(option).collect::<Vec<_>>().into_any()
        };
        view! {
            <div
                class="suggestions"
                role="listbox"
                id=self.list_id()
                aria-label=label
                hidden=move || !self.is_open()
                // The field keeps the focus.
                on:mousedown=|press| press.prevent_default()
            >
                {keyed(move || self.items.get(), options)}
            </div>
        }
        .into_any()
    }
}
