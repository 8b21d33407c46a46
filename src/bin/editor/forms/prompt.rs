//! Text with placeholders, which are highlighted and completed.

use leptos::{html, prelude::*};
use loopwright::{
    analysis::with_items,
    model::{Workflow, template},
    types,
};
use web_sys::{HtmlTextAreaElement, KeyboardEvent};

use super::{Field, Source, source::define_if_missing, text::text_area};
use crate::{
    state::use_editor,
    widgets::{Suggestion, Suggestions, effect, icon, live, lucide, memo, when},
};

impl Field<String> {
    /// `own` are placeholders that this text has beside the variables.
    pub fn prompt(self, own: &'static [&'static str]) -> AnyView {
        let Self { lens: text, frame } = self;
        let editor = use_editor();
        let area = NodeRef::<html::Textarea>::new();
        let is_expanded = RwSignal::new(false);
        // The text before the caret, while that is in an unfinished placeholder.
        let started = RwSignal::new(None::<String>);
        let path = move || template::unfinished(&started.get()?).map(String::from);
        let suggestions = Suggestions::new(
            move || path().map_or(vec![], |path| completions(&editor.workflow.read(), &path, own)),
            move |picked| {
                let (Some(area), Some(path)) = (area.get_untracked(), untrack(path)) else {
                    return;
                };
                if !own.contains(&picked.value.as_str()) {
                    define_if_missing(
                        editor,
                        Source::VARIABLES,
                        template::root(&picked.value),
                        None,
                    );
                }
                complete(&area, &path, &picked.value);
                text.set(area.value());
                started.set(None);
            },
        );
        let on_key = move |key: KeyboardEvent| match key.key().as_str() {
            _ if suggestions.handle(&key) || key.is_composing() => {}
            "Escape" if suggestions.is_open() || is_expanded.get_untracked() => {
                key.stop_propagation();
                is_expanded.set(is_expanded.get_untracked() && suggestions.is_open());
                started.set(None);
            }
            "ArrowLeft" | "ArrowRight" | "Home" | "End" => started.set(None),
            _ => {}
        };
        let pieces = memo(move || pieces(&text.get(), &editor.workflow.read(), own));
        let marked = live(move || pieces.get().into_iter().map(highlighted).collect_view());
        // The whole word, since that decides which line it is on.
        let up_to_word_end = move || {
            let (caret, mut text) = (started.get()?.len(), text.get());
            let rest = text.get(caret..)?;
            text.truncate(caret + rest.find(char::is_whitespace).unwrap_or(rest.len()));
            Some(text)
        };
        let ruler = move || {
            view! { <div class="ruler">{live(move || up_to_word_end().unwrap_or_default())}<i></i></div> }.into_any()
        };
        let backdrop = (when(move || started.read().is_some(), ruler), marked).into_any();
        area.on_load(move |area| {
            _ = area.set_attribute("aria-autocomplete", "list");
            _ = area.set_attribute("aria-controls", &suggestions.list_id());
        });
        let active = memo(move || suggestions.active_id());
        effect(move || {
            _ = area.get().map(|area| match active.get() {
                Some(id) => area.set_attribute("aria-activedescendant", &id),
                None => area.remove_attribute("aria-activedescendant"),
            });
        });
        let label = frame.label.to_lowercase();
        let toggle = move |_| {
            is_expanded.update(|is_expanded| *is_expanded = !*is_expanded);
            _ = area.get_untracked().map(|area| area.focus());
        };
        let control = view! {
            <div
                class="prompt"
                class:expanded=move || is_expanded.get()
                data-title=frame.label.clone()
                on:input=move |_| {
                    started.set(area.get_untracked().and_then(|area| unfinished_at_caret(&area)))
                }
                on:keydown=on_key
                on:focusout=move |_| _ = started.try_set(None)
            >
                {text_area(
                    text,
                    area,
                    frame.id.clone(),
                    frame.placeholder.clone(),
                    backdrop,
                )}
                <button
                    type="button"
                    class="icon-button expand"
                    title=move || if is_expanded.get() { "Shrink" } else { "Expand" }
                    aria-label=move || {
                        format!("{} {label}", if is_expanded.get() { "Shrink" } else { "Expand" })
                    }
                    on:click=toggle
                >
                    {live(move || icon(
                        if is_expanded.get() { lucide::LuMinimize2 } else { lucide::LuMaximize2 },
                    ))}
                </button>
                {suggestions.view("Placeholders")}
            </div>
        };
        frame.around(control.into_any())
    }
}

/// A stretch of text and, if it is a placeholder, whether its variable exists.
type Piece = (String, Option<bool>);

fn pieces(text: &str, workflow: &Workflow, own: &[&str]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut copied = 0;
    for found in template::placeholders(text) {
        let is_known =
            own.contains(&found.path) || Source::VARIABLES.has(workflow, found.variable());
        pieces.push((text[copied..found.span.start].to_owned(), None));
        pieces.push((text[found.span.clone()].to_owned(), Some(is_known)));
        copied = found.span.end;
    }
    pieces.push((text[copied..].to_owned(), None));
    pieces
}

fn highlighted((text, is_known): Piece) -> AnyView {
    match is_known {
        Some(is_known) => view! { <mark class:unknown=!is_known>{text}</mark> }.into_any(),
        None => text.into_any(),
    }
}

/// The caret counts UTF-16 units.
fn unfinished_at_caret(area: &HtmlTextAreaElement) -> Option<String> {
    let caret = area.selection_start().ok()??;
    let before = String::from(js_sys::JsString::from(area.value()).slice(0, caret));
    template::unfinished(&before).is_some().then_some(before)
}

fn complete(area: &HtmlTextAreaElement, typed: &str, path: &str) {
    let caret = area.selection_start().ok().flatten().unwrap_or_default();
    let start = caret.saturating_sub(typed.encode_utf16().count() as u32);
    let is_closed = js_sys::JsString::from(area.value()).char_at(caret) == "}";
    let finished = format!("{path}}}");
    _ = area.set_range_text_with_start_and_end_and_mode(
        &finished,
        start,
        caret + u32::from(is_closed),
        "end",
    );
}

fn completions(workflow: &Workflow, typed: &str, own: &[&str]) -> Vec<Suggestion> {
    let suggestion = |path: String, detail: String| Suggestion {
        value: path.clone(),
        label: path,
        detail,
        icon: None,
    };
    let Some((parent, start)) = typed.rsplit_once('.') else {
        let own = own.iter().filter(|name| name.starts_with(typed));
        let mut found: Vec<_> =
            own.map(|name| suggestion((*name).into(), "of the limit".into())).collect();
        found.extend(Source::VARIABLES.suggest(workflow, typed, &[]));
        return found;
    };
    let (variable, fields) = template::split(parent);
    let workflow = with_items(workflow);
    let record =
        workflow.state.get(variable).and_then(|found| types::field_at(&found.schema, fields));
    let fields =
        record.into_iter().flat_map(types::properties).filter(|(name, _)| name.starts_with(start));
    fields
        .map(|(name, schema)| suggestion(format!("{parent}.{name}"), types::describe(schema)))
        .collect()
}
