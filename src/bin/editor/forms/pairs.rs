//! Lists whose rows can be added and removed.

use std::sync::Arc;

use leptos::{html, prelude::*};
use loopwright::model::Table;
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

use super::{Field, Lens, lens::Data, name_input, text_input};
use crate::{
    browser,
    state::use_editor,
    widgets::{button, icon_button, lucide, memo, rows},
};

impl<T: Data> Lens<Vec<T>> {
    pub fn rows(
        self,
        noun: &'static str,
        fresh: impl Fn(&[T]) -> T + 'static,
        row: impl Fn(Lens<T>, usize) -> AnyView + Send + Sync + 'static,
    ) -> AnyView {
        let (all, unread) = (memo(move || self.get()), use_editor().unread);
        let row = move |index: usize| {
            let remove = icon_button(lucide::LuX, format!("Remove {noun}"), move || {
                browser::pass_focus_on(".list", ":scope > button");
                let owner = self.owner.get_untracked();
                unread.update(|all| all.retain_mut(|it| it.outlasts(&owner, (noun, index))));
                self.remove(index);
            });
            // Its controls wake only when this item changes.
            let (item, slot) = (memo(move || all.read().get(index).cloned()), self.item(index));
            let mut item = Lens::new(
                self.owner,
                move || item.try_get().flatten().unwrap_or_default(),
                move |item| slot.set(item),
            );
            item.row = Some((noun, index));
            removable(format!("{noun} {}", index + 1), row(item, index), remove)
        };
        let add = move || self.update(|items| items.push(fresh(items)));
        list(rows(move || all.read().len(), row), format!("Add {noun}"), Box::new(add))
    }
}

fn removable(label: String, row: AnyView, remove: AnyView) -> AnyView {
    view! {
        <div class="list-row" role="group" aria-label=label>
            <div class="cells">{row}</div>
            {remove}
        </div>
    }
    .into_any()
}

fn list(rows: AnyView, label: String, add: Box<dyn Fn()>) -> AnyView {
    let list = NodeRef::<html::Div>::new();
    let add = button("quiet small", lucide::LuPlus, label, move || {
        add();
        browser::after_render(move || _ = type_in_last_row(list));
    });
    view! {
        <div class="list" node_ref=list>
            {rows}
            {add}
        </div>
    }
    .into_any()
}

/// If the row starts with text, what is typed next replaces that.
fn type_in_last_row(list: NodeRef<html::Div>) -> Option<()> {
    let first = ":scope > .list-row:last-of-type :is(input, select, textarea)";
    let input = list.try_get_untracked()??.query_selector(first).ok()??;
    let input: HtmlInputElement = input.dyn_into().ok()?;
    input.select();
    input.focus().ok()
}

impl<T: Data> Field<Vec<T>> {
    pub fn rows(
        self,
        noun: &'static str,
        fresh: impl Fn(&[T]) -> T + 'static,
        row: impl Fn(Lens<T>, usize) -> AnyView + Send + Sync + 'static,
    ) -> AnyView {
        self.frame.around(self.lens.rows(noun, fresh, row))
    }
}

impl Field<Vec<String>> {
    pub fn lines(self, noun: &'static str, label: &'static str) -> AnyView {
        self.rows(
            noun,
            |_| String::new(),
            move |line, _| text_input(line, None, label, Arc::new(String::new)),
        )
    }
}

impl Field<Table<String>> {
    /// Names with their values, such as headers.
    pub fn pairs(self, noun: &'static str, first: &'static str) -> AnyView {
        let field = self.via(
            |table| {
                table
                    .iter()
                    .map(|(name, value)| (name.to_string(), value.clone()))
                    .collect::<Vec<_>>()
            },
            |table, pairs| {
                *table = pairs.into_iter().map(|(name, value)| (name.into(), value)).collect()
            },
        );
        let pairs = field.lens;
        let fresh = move |pairs: &[(String, String)]| {
            let stem = if pairs.is_empty() { first } else { noun };
            (unused(stem, pairs.iter().map(|pair| &pair.0)), String::new())
        };
        field.rows(noun, fresh, move |pair, _| {
            let refusal = move |name: &str| {
                name_refusal(name, pairs.peek().iter().any(|pair| pair.0 == name))
            };
            let name = name_input(
                pair.map(|pair| pair.0.clone(), |pair, name| pair.0 = name),
                None,
                "Name",
                refusal,
            );
            let value = pair.map(|pair| pair.1.clone(), |pair, value| pair.1 = value);
            (name, text_input(value, None, "Value", Arc::new(|| "${FROM_ENVIRONMENT}".to_owned())))
                .into_any()
        })
    }
}

/// `stem`, numbered if it is taken.
pub(super) fn unused<'a>(stem: &str, taken: impl Iterator<Item = &'a String> + Clone) -> String {
    let numbered = (2..).map(|number| format!("{stem}{number}"));
    let mut names = std::iter::once(stem.to_owned()).chain(numbered);
    names.find(|name| taken.clone().all(|other| other != name)).unwrap_or_default()
}

pub(super) fn name_refusal(name: &str, is_taken: bool) -> Option<String> {
    match name {
        "" => Some("It needs a name.".to_owned()),
        _ => is_taken.then(|| format!("There is already one called {name}.")),
    }
}
