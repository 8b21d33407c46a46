//! A tool step and its arguments.

use std::sync::Arc;

use leptos::prelude::*;
use loopwright::{
    compile::show,
    format::read_value,
    model::{Name, Object},
    types::{self, Member},
};
use serde_json::Value;

use super::node::Subject;
use crate::{
    forms::{Field, Lens, Source, field, section},
    widgets::{keyed, when},
};

pub fn sections(Subject { editor, node, .. }: Subject) -> AnyView {
    let tool =
        field!(node, tool, "Tool").placeholder("Choose a tool").into_list().names(Source::TOOLS);
    let Field { lens: arguments, frame } = field!(node, arguments, "Arguments")
        .hint("An argument that is only a placeholder, such as `{amount}`, keeps its type.");
    let called =
        move || node.get().tool.and_then(|name| editor.workflow.read().tools.get(&name).cloned());
    let parameters = move || called().map_or(vec![], |tool| Member::all_of(&tool.parameters));
    let returns = move || Some(called()?.returns.clone()).filter(|schema| !schema.is_empty());
    let has_others = move || {
        let parameters = parameters();
        parameters.is_empty()
            || arguments.get().keys().any(|key| parameters.iter().all(|member| member.name != *key))
    };
    let id = frame.id.clone();
    let controls = (
        keyed(parameters, move |parameters| {
            parameters
                .into_iter()
                .map(|member| argument(arguments, member))
                .collect::<Vec<_>>()
                .into_any()
        }),
        when(has_others, move || arguments.json(Some(id.clone()), "Arguments")),
    );
    let writes = field!(node, writes, "Writes").placeholder("The variable that takes its value");
    let only_last =
        |writes: &mut Vec<Name>, mut names: Vec<Name>| *writes = names.pop().into_iter().collect();
    section(
        "",
        [
            tool,
            frame.around(controls.into_any()),
            writes.via(Vec::clone, only_last).names_typed_by(Source::VARIABLES, Arc::new(returns)),
        ],
    )
}

fn argument(arguments: Lens<Object>, Member { name, schema, is_required }: Member) -> AnyView {
    let takes_text = types::takes_text(&schema);
    let about =
        format!("{}{}", types::describe(&schema), if is_required { "" } else { ", optional" });
    let key = name.clone();
    let read = move |text: &str| {
        let value = if takes_text { None } else { read_value(text).ok() };
        let value = value.filter(|value| !value.is_null() && !value.is_string());
        value.unwrap_or_else(|| if text.is_empty() { Value::Null } else { text.into() })
    };
    // What was typed stays for as long as it means the value, or "1.50" could never be typed.
    let typed = RwSignal::new(String::new());
    let text = arguments.entry(move || key.clone()).map(
        move |value| match typed.get() {
            typed if read(&typed) == *value => typed,
            _ if value.is_null() => String::new(),
            _ => show(value),
        },
        move |value, text| {
            *value = read(&text);
            typed.set(text);
        },
    );
    let field = Field::new(text, "", "", name).live_placeholder(move || about.clone());
    view! { <div class="nested">{field.prompt(&[])}</div> }.into_any()
}
