//! A JSON value, in the control that suits its type.

use std::sync::Arc;

use leptos::{html, prelude::*};
use loopwright::{
    compile::show,
    format,
    model::{Name, Object},
    types::{self, Shape},
};
use serde_json::Value;

use super::{
    Lens,
    number::number_input,
    text::keep_showing,
    text_input,
    unread::{Unread, Whereabouts},
};
use crate::{
    state::use_editor,
    widgets::{effect, keyed, live, memo},
};

/// Given as context by a form that shows several records of one owner in turn: which it shows now.
#[derive(Clone, Copy)]
pub struct ShownRecord(pub Memo<Option<Name>>);

/// `Null` stands for no value.
pub fn value_control(
    value: Lens<Value>,
    schema: impl Fn() -> Object + Send + Sync + 'static,
    id: Option<String>,
    label: &'static str,
) -> AnyView {
    let kind = move || {
        let schema = schema();
        (Shape::of(&schema), types::choices(&schema).cloned().unwrap_or_default())
    };
    keyed(kind, move |(shape, choices)| {
        let pick = |options: Vec<Value>| {
            let options = move || [Value::Null].into_iter().chain(options.clone()).collect();
            value.select(id.clone(), label, options, |value| match value {
                Value::Null => "None".to_owned(),
                Value::Bool(is_yes) => if *is_yes { "Yes" } else { "No" }.to_owned(),
                value => show(value),
            })
        };
        match shape {
            Shape::Choice => pick(choices),
            Shape::YesNo => pick(vec![true.into(), false.into()]),
            Shape::Text => {
                let text = value.map(
                    |value| if value.is_null() { String::new() } else { show(value) },
                    |value, text| *value = text.into(),
                );
                text_input(text, id.clone(), label, Arc::new(String::new))
            }
            Shape::Number | Shape::WholeNumber => {
                let number = value.map(Value::as_f64, |value, number| *value = json_number(number));
                number_input(
                    number,
                    id.clone(),
                    label,
                    Arc::new(String::new),
                    shape == Shape::WholeNumber,
                )
            }
            Shape::List | Shape::Record | Shape::Other => {
                json_control(value, id.clone(), label, |_| None)
            }
        }
    })
}

pub(super) fn json_number(number: Option<f64>) -> Value {
    match number {
        Some(number) if number.fract() == 0.0 => (number as i64).into(),
        number => number.into(),
    }
}

/// A value written out as JSON or YAML. The workflow keeps the last one that could be read.
pub(super) fn json_control(
    value: Lens<Value>,
    id: Option<String>,
    label: &'static str,
    refusal: impl Fn(&Value) -> Option<String> + 'static,
) -> AnyView {
    let area = NodeRef::<html::Textarea>::new();
    let (is_focused, unread) = (RwSignal::new(false), use_editor().unread);
    let shown = use_context::<ShownRecord>();
    let this = memo(move || Whereabouts {
        owner: value.owner.get(),
        record: shown.and_then(|shown| shown.0.get()),
        row: value.row,
        label,
        last_read: value.get(),
    });
    let own = memo(move || unread.read().iter().find(|it| it.field == *this.read()).cloned());
    // An undo can give the field another value, which replaces the text.
    let last = StoredValue::new(this.get_untracked());
    effect(move || {
        let (now, before) = (this.get(), last.get_value());
        if now != before && now.is_at(&before) {
            unread.update(|all| all.retain(|it| it.field != before));
        }
        last.set_value(now);
    });
    let leave = move |_| {
        is_focused.try_set(false);
        unread.update(|all| all.iter_mut().for_each(|it| it.is_left = true));
    };
    let written = move || match value.get() {
        Value::Null => String::new(),
        value if value.to_string().len() < 40 => value.to_string(),
        value => format!("{value:#}"),
    };
    keep_showing(
        move || area.get().map(Into::into),
        move |_| (!is_focused.get()).then(|| own.get().map_or_else(written, |it| it.text)),
    );
    let typed = move |event| {
        let (text, field) = (event_target_value(&event), this.get_untracked());
        let read = format::read_value(&text).map_err(|error| error.to_string());
        unread.update(|all| all.retain(|it| it.field != field));
        match read.and_then(|read| refusal(&read).map_or(Ok(read), Err)) {
            Ok(read) => value.set(read),
            Err(problem) => {
                unread.update(|all| all.push(Unread { field, text, problem, is_left: false }))
            }
        }
    };
    view! {
        <textarea
            class="code"
            node_ref=area
            id=id
            aria-label=label
            spellcheck="false"
            placeholder="JSON"
            rows=move || written().lines().count().clamp(1, 14)
            aria-invalid=move || own.read().is_some().to_string()
            on:input=typed
            on:focus=move |_| is_focused.set(true)
            on:blur=leave
        ></textarea>
        {live(move || own.get().map(|it| view! { <p class="refusal">{it.problem}</p> }))}
    }
    .into_any()
}

impl Lens<Object> {
    /// The value under a key. Setting it to `Null` removes the key.
    pub fn entry(self, key: impl Fn() -> String + Clone + Send + Sync + 'static) -> Lens<Value> {
        let written = key.clone();
        self.map(
            move |object| object.get(&key()).cloned().unwrap_or_default(),
            move |object, value| match value {
                Value::Null => _ = object.shift_remove(&written()),
                value => _ = object.insert(written(), value),
            },
        )
    }

    pub fn keyword(self, key: &'static str) -> Lens<Value> {
        self.entry(move || key.to_owned())
    }

    pub fn json(self, id: Option<String>, label: &'static str) -> AnyView {
        self.json_unless(id, label, |_| None)
    }

    pub(super) fn json_unless(
        self,
        id: Option<String>,
        label: &'static str,
        refusal: fn(&Object) -> Option<String>,
    ) -> AnyView {
        let value = self.map(
            |object| Value::Object(object.clone()),
            |object, value| {
                *object = value.as_object().cloned().unwrap_or_default();
            },
        );
        json_control(value, id, label, move |typed| match typed {
            Value::Null => None,
            Value::Object(object) => refusal(object),
            _ => Some("This must be a record, in braces.".to_owned()),
        })
    }
}

impl Lens<Value> {
    /// Empty text is no value.
    pub fn as_text(self) -> Lens<String> {
        self.map(
            |value| if value.is_null() { String::new() } else { show(value) },
            |value, text| *value = if text.is_empty() { Value::Null } else { text.into() },
        )
    }

    pub fn as_object(self) -> Lens<Object> {
        self.map(
            |value| value.as_object().cloned().unwrap_or_default(),
            |value, object| *value = object.into(),
        )
    }
}
