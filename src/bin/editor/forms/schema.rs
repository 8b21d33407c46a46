//! A type in a designer's words, over its JSON Schema.

use std::sync::Arc;

use leptos::prelude::*;
use loopwright::{
    compile::show,
    model::Object,
    types::{self, Kinds, Member, Shape},
};
use serde_json::Value;

use super::{
    Field, Lens, name_input,
    number::number_input,
    pairs::{name_refusal, unused},
    side_by_side, text_input,
    value::json_number,
};
use crate::widgets::{icon, keyed, lucide, prose, when};

impl Field<Object> {
    pub fn schema(self) -> AnyView {
        let Self { lens: schema, frame } = self;
        let control = (
            shape_select(schema, Some(frame.id.clone()), &frame.label),
            details(schema),
            as_json(schema),
        );
        frame.around(control.into_any())
    }

    /// For a schema that is always a record.
    pub fn members(self, noun: &'static str) -> AnyView {
        self.frame.around((members(self.lens, noun), as_json(self.lens)).into_any())
    }
}

fn shape_select(schema: Lens<Object>, id: Option<String>, label: &str) -> AnyView {
    let set_aside = StoredValue::new(Vec::new());
    let impose = move |schema: &mut _, shape: Shape| {
        shape.impose_on(schema, &mut set_aside.write_value());
    };
    let shape = schema.map(Shape::of, impose);
    shape.select(id, label, || Shape::ALL.to_vec(), |shape| shape.label().to_owned())
}

fn details(schema: Lens<Object>) -> AnyView {
    let nested = |content: AnyView| view! { <div class="nested">{content}</div> }.into_any();
    let shown = move |shape| match shape {
        Shape::Number | Shape::WholeNumber => side_by_side(
            bound(schema, ["minimum", "exclusiveMinimum"], ["At least", "More than"]),
            bound(schema, ["maximum", "exclusiveMaximum"], ["At most", "Less than"]),
        ),
        Shape::Choice => {
            let options = schema.keyword("enum").map(
                |options| options.as_array().cloned().unwrap_or_default(),
                |slot, options| *slot = options.into(),
            );
            let texts = |options: &[Value]| options.iter().map(show).collect::<Vec<_>>();
            let fresh = move |options: &[Value]| unused("option", texts(options).iter()).into();
            let option = move |option: Lens<Value>, _| {
                let refusal = move |text: &str| {
                    name_refusal(text, texts(&options.peek()).iter().any(|other| other == text))
                };
                let text = option.map(show, |option, text| *option = text.into());
                name_input(text, None, "Option", refusal)
            };
            nested(options.rows("option", fresh, option))
        }
        Shape::List => {
            let items = schema.keyword("items").as_object();
            let head = view! {
                <div class="inline">
                    <span class="faint">"of"</span>
                    {shape_select(items, None, "Type of each item")}
                </div>
            };
            nested((head, details(items)).into_any())
        }
        Shape::Record => nested(members(schema, "field")),
        Shape::Other => keyed(move || mixture(&schema.get()), |words| words.map(hint).into_any()),
        Shape::Text | Shape::YesNo => ().into_any(),
    };
    keyed(move || Shape::of(&schema.get()), shown)
}

/// What a type is that only its JSON Schema can say.
fn mixture(schema: &Object) -> Option<String> {
    let is_limited = Kinds::of(schema) != Kinds::ALL;
    is_limited.then(|| format!("Its JSON Schema limits it to {}.", types::describe(schema)))
}

fn hint(text: String) -> AnyView {
    view! { <p class="hint">{prose(&text)}</p> }.into_any()
}

/// An exclusive bound has no control of its own, but shows while this one is empty.
fn bound(schema: Lens<Object>, keywords: [&'static str; 2], words: [&'static str; 2]) -> AnyView {
    let number = schema
        .keyword(keywords[0])
        .map(Value::as_f64, |value, number| *value = json_number(number));
    let placeholder = move || match schema.get().get(keywords[1]) {
        Some(limit) => format!("{} {limit}", words[1]),
        None => words[0].to_owned(),
    };
    number_input(number, None, words[0], Arc::new(placeholder), false)
}

fn members(record: Lens<Object>, noun: &'static str) -> AnyView {
    let all = record.map(Member::all_of, Member::put_all);
    let fresh = move |members: &[Member]| {
        Member::text(unused(noun, members.iter().map(|member| &member.name)))
    };
    all.rows(noun, fresh, move |member, _| {
        let name = member.map(|member| member.name.clone(), |member, name| member.name = name);
        let refusal = move |name: &str| {
            name_refusal(name, all.peek().iter().any(|member| member.name == name))
        };
        let schema =
            member.map(|member| member.schema.clone(), |member, schema| member.schema = schema);
        let is_required =
            member.map(|member| member.is_required, |member, value| member.is_required = value);
        let description = schema.keyword("description").as_text();
        view! {
            <div class="member">
                <div class="inline">
                    {name_input(name, None, "Name", refusal)}{shape_select(schema, None, "Type")}
                </div>
                <div class="inline">
                    {text_input(
                        description,
                        None,
                        "Description",
                        Arc::new(|| "Description".to_owned()),
                    )}
                    <label class="check">
                        {is_required.checkbox(None, "Required", None)}"Required"
                    </label>
                </div>
                {details(schema)}
            </div>
        }
        .into_any()
    })
}

/// A file with such a keyword in a variable could be saved, but not opened again.
fn refusal(schema: &Object) -> Option<String> {
    let (keyword, setting) = loopwright::format::setting_among_keywords(schema)?;
    Some(format!("“{keyword}” is no part of a type. A variable’s {setting} has its own control."))
}

/// The schema itself, for every keyword that has no control.
fn as_json(schema: Lens<Object>) -> AnyView {
    let is_open = RwSignal::new(false);
    let unenforced = move || {
        types::unenforced(&schema.get())
            .iter()
            .map(|keyword| format!("`{keyword}`"))
            .collect::<Vec<_>>()
    };
    let note = |keywords: Vec<String>| {
        let text = format!("Not enforced, only shown to the model: {}", keywords.join(", "));
        (!keywords.is_empty()).then(|| hint(text)).into_any()
    };
    view! {
        <button
            type="button"
            class="button quiet small"
            aria-expanded=move || is_open.get().to_string()
            on:click=move |_| is_open.update(|is_open| *is_open = !*is_open)
        >
            {icon(lucide::LuBraces)}
            <span>"JSON Schema"</span>
        </button>
        {when(move || is_open.get(), move || schema.json_unless(None, "JSON Schema", refusal))}
        {keyed(unenforced, note)}
    }
    .into_any()
}
