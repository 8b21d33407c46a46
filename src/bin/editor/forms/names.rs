//! References to variables, tools, models and nodes, as tokens.

use std::sync::Arc;

use leptos::{html, prelude::*};
use loopwright::model::{Name, Object};
use web_sys::KeyboardEvent;

use super::{Field, Source, source::define_if_missing};
use crate::{
    state::use_editor,
    widgets::{Suggestions, icon_button, keyed, lucide},
};

impl Field<Vec<Name>> {
    /// Tokens, and a box in which to type more. A comma or Enter adds one.
    pub fn names(self, source: Source) -> AnyView {
        self.names_typed_by(source, Arc::new(|| None))
    }

    /// A variable that is created here gets the type that `schema` gives, if any.
    pub fn names_typed_by(
        self,
        source: Source,
        schema: Arc<dyn Fn() -> Option<Object> + Send + Sync>,
    ) -> AnyView {
        let schema = StoredValue::new(schema);
        let Self { lens: names, frame } = self;
        let editor = use_editor();
        let input = NodeRef::<html::Input>::new();
        let typed = RwSignal::new(None::<String>);
        let add = move |name: &str| {
            let name = editor.workflow.with_untracked(|workflow| source.spelling(workflow, name));
            define_if_missing(editor, source, &name, schema.get_value()());
            names.update(|names| names.extend((!names.contains(&name)).then_some(name)));
        };
        let show = move |text: &str| input.get_untracked().inspect(|input| input.set_value(text));
        let suggestions = Suggestions::new(
            move || {
                typed.get().map_or(vec![], |typed| {
                    source.suggest(&editor.workflow.read(), typed.trim(), &names.get())
                })
            },
            move |picked| {
                add(&picked.value);
                show("");
                typed.set(None);
            },
        );
        let on_input = move |event| {
            let text = event_target_value(&event);
            let split = text.rsplit_once(',').filter(|_| source != Source::Nodes);
            if let Some((complete, rest)) = split {
                complete.split(',').map(str::trim).filter(|name| !name.is_empty()).for_each(add);
                show(rest);
            }
            typed.set(Some(split.map_or(&*text, |(_, rest)| rest).to_owned()));
        };
        let on_key = move |key: KeyboardEvent| match key.key().as_str() {
            _ if suggestions.handle(&key) || key.is_composing() => {}
            "ArrowDown" => typed.set(Some(event_target_value(&key))),
            "Backspace" if event_target_value(&key).is_empty() && !key.repeat() => {
                names.update(|names| _ = names.pop())
            }
            "Escape" if suggestions.is_open() || !event_target_value(&key).is_empty() => {
                key.stop_propagation();
                show("");
                typed.set(None);
            }
            _ => {}
        };
        // A name that was typed out in full is kept, even without Enter.
        let on_blur = move |event| {
            let text = event_target_value(&event);
            let has_left_the_window = document().has_focus() == Ok(false);
            if !has_left_the_window && typed.try_set(None).is_none() && !text.trim().is_empty() {
                if source != Source::Nodes {
                    add(text.trim());
                }
                show("");
            }
        };
        let token = move |(name, label, is_known): (Name, String, bool)| {
            let removed = name.clone();
            let open = move |_| match source {
                Source::Nodes => editor.go_to(&name),
                Source::Defined(namespace)
                    if editor.workflow.read_untracked().defines(namespace, &name) =>
                {
                    editor.open_definition(namespace, name.clone());
                }
                Source::Defined(_) => {}
            };
            let remove = move || names.update(|names| names.retain(|name| *name != removed));
            view! {
                <span class="token" class:unknown=!is_known>
                    <button type="button" on:click=open>
                        {label.clone()}
                    </button>
                    {icon_button(lucide::LuX, format!("Remove {label}"), remove)}
                </span>
            }
        };
        let tokens = move || {
            let workflow = editor.workflow.read();
            let describe = |name: Name| {
                (
                    name.clone(),
                    source.label(&workflow, &name).to_owned(),
                    source.has(&workflow, &name),
                )
            };
            names.get().into_iter().map(describe).collect::<Vec<_>>()
        };
        let placeholder = frame.placeholder.clone();
        let control = view! {
            <div class="tokens">
                {keyed(
                    tokens,
                    move |tokens| tokens.into_iter().map(token).collect_view().into_any(),
                )}
                <input
                    type="text"
                    role="combobox"
                    node_ref=input
                    id=frame.id.clone()
                    autocomplete="off"
                    spellcheck="false"
                    aria-controls=suggestions.list_id()
                    aria-expanded=move || suggestions.is_open().to_string()
                    aria-activedescendant=move || suggestions.active_id()
                    placeholder=move || names.get().is_empty().then(|| placeholder())
                    on:click=move |event| typed.set(Some(event_target_value(&event)))
                    on:input=on_input
                    on:keydown=on_key
                    on:blur=on_blur
                /> {suggestions.view("Suggestions")}
            </div>
        };
        frame.around(control.into_any())
    }
}
