//! Export: pick a target, look it over, download it. Errors block it; warnings do not.

mod download;
mod preview;

use std::sync::Arc;

use leptos::prelude::*;
use loopwright::{
    export::{TARGETS, Target},
    format,
    rules::Severity,
};

use self::{
    download::{PNG, download},
    preview::preview,
};
use crate::{
    background, commands,
    state::Editor,
    widgets::{button, finding_note, icon, keyed, live, lucide, paged, waiting, words::counted},
};

pub fn export(editor: Editor) -> AnyView {
    let is_blocked = move || editor.report.read().count(Severity::Error) > 0;
    keyed(is_blocked, move |is_blocked| if is_blocked { blocked(editor) } else { targets(editor) })
}

fn blocked(editor: Editor) -> AnyView {
    let count = move || editor.report.read().count(Severity::Error);
    let error = move |index: usize| {
        keyed(
            move || editor.report.read().findings.get(index).cloned(),
            |found| found.as_ref().map(finding_note).into_any(),
        )
    };
    let draft = &commands::SAVE_DRAFT;
    view! {
        <div class="stack">
            <p class="lead">
                {live(move || {
                    format!(
                        "Fix {} to export. A draft can be saved as it is.",
                        counted(count(), "error"),
                    )
                })}
            </p>
            {paged(count, error)}
            <div class="actions">{button("", draft.icon, draft.label, draft.action())}</div>
        </div>
    }
    .into_any()
}

fn targets(editor: Editor) -> AnyView {
    let snapshot: Arc<str> = editor.workflow.with_untracked(format::to_snapshot).into();
    let all: Vec<&Target> = TARGETS.iter().chain([&PNG]).collect();
    let chosen = RwSignal::new(0_usize);
    let option = move |(index, target): (usize, &&'static Target)| {
        view! {
            <label>
                <input
                    type="radio"
                    name="target"
                    aria-label=target.name
                    prop:checked=move || chosen.get() == index
                    on:change=move |_| chosen.set(index)
                />
                {icon(target.icon)}
                <span class="two-lines">
                    <strong>{target.name}</strong>
                    <span>{target.purpose}</span>
                </span>
            </label>
        }
        .into_any()
    };
    let options = all.iter().enumerate().map(option).collect_view();
    let output = move |index: usize| output(editor, all[index], snapshot.clone());
    view! {
        <div class="export">
            <div class="targets" role="radiogroup" aria-label="Export as">
                {options}
            </div>
            {keyed(move || chosen.get(), output)}
            {verdict(editor)}
        </div>
    }
    .into_any()
}

fn output(editor: Editor, target: &'static Target, snapshot: Arc<str>) -> AnyView {
    waiting("Preparing the export", async move {
        let prepared = Arc::new(background::prepare(target, &snapshot).await);
        move || {
            view! {
                <div class="export-preview">{preview(target.name, &prepared)}</div>
                <div class="export-action">{download(editor, target, prepared.clone())}</div>
            }
            .into_any()
        }
    })
}

fn verdict(editor: Editor) -> AnyView {
    let checked = match editor.report.read_untracked().count(Severity::Warning) {
        0 => "Checked: no problems.".to_owned(),
        warnings => format!("Checked: no errors, {}.", counted(warnings, "warning")),
    };
    let footer = move |failing: usize| {
        let (tone, symbol, rehearsed) = match failing {
            0 => ("good", lucide::LuShieldCheck, String::new()),
            _ => (
                "warning",
                lucide::LuTriangleAlert,
                format!(" Rehearsed: {} failing.", counted(failing, "scenario")),
            ),
        };
        view! {
            <footer>
                <span class="toned" data-tone=tone>
                    {icon(symbol)}
                </span>
                <p>{checked.clone() + &rehearsed}</p>
            </footer>
        }
        .into_any()
    };
    keyed(move || editor.rehearsing.failing(), footer)
}
