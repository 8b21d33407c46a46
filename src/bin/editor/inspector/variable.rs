//! A variable's type, start and merge.

use leptos::prelude::*;
use loopwright::{
    model::{Merge, Variable},
    types::blank_value,
};

use crate::{
    forms::{Field, Lens, field, section, value_control},
    widgets::when,
};

pub fn sections(variable: Lens<Variable>) -> AnyView {
    let schema = variable.field(
        "type",
        "Type",
        |variable| variable.schema.clone(),
        |variable, schema| variable.schema = schema,
    );
    let (default, shape) = (schema.lens.keyword("default"), schema.lens);
    let description = Field::new(
        shape.keyword("description").as_text(),
        "Variable",
        "description",
        "Description",
    );
    let has_default = default.map(
        |value| !value.is_null(),
        move |value, has_one| {
            *value = if has_one {
                blank_value(&shape.peek()).unwrap_or("".into())
            } else {
                Default::default()
            };
        },
    );
    let merges = [(Merge::Replace, "Replaces"), (Merge::Append, "Appends"), (Merge::Add, "Adds")];
    let merge = move || match variable.get().merge {
        Merge::Replace => "Only the latest write is kept.",
        Merge::Append if has_default.get() => "Writes pile up in a list, after its default.",
        Merge::Add if has_default.get() => "Writes are added to its default.",
        Merge::Append => "Writes pile up in a list, which starts empty.",
        Merge::Add => "Writes are summed, starting from 0.",
    };
    let value = move || value_control(default, move || shape.get(), None, "Default value");
    // The value's control stays while it is being emptied and retyped.
    let is_editing = RwSignal::new(false);
    let default_value = view! {
        <div
            on:focusin=move |_| is_editing.set(true)
            on:focusout=move |_| _ = is_editing.try_set(false)
        >
            {when(move || has_default.get() || is_editing.get(), value)}
        </div>
    };
    section(
        "",
        [
            schema.schema(),
            description.placeholder("Shown to the model that writes it").paragraph(),
            field!(variable, input, "Input: given when a run starts").switch(),
            Field::new(has_default, "Variable", "default", "Has a default").switch(),
            default_value.into_any(),
            field!(variable, merge, "A write")
                .live_hint(move || merge().to_owned())
                .segments(&merges),
        ],
    )
}
