//! Export: pick a target, look it over, download it. Errors block it; warnings do not.

mod conversions;
mod targets;

use leptos::prelude::*;
use loopwright::{compile::Checked, rules::Severity};

use self::targets::{Output, TARGETS};
use crate::{
    commands,
    state::Editor,
    widgets::{button, finding_note, icon, keyed, live, lucide, paged, words::counted},
};

pub fn export(editor: Editor) -> AnyView {
    let is_blocked = move || editor.report.read().count(Severity::Error) > 0;
    keyed(is_blocked, move |_| match Checked::new(&editor.workflow.get()) {
        Ok(checked) => targets(editor, checked),
        Err(_) => blocked(editor),
    })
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

fn targets(editor: Editor, checked: Checked) -> AnyView {
    let (checked, chosen) = (StoredValue::new(checked), RwSignal::new(0));
    let option = move |(index, target): (usize, &'static targets::Target)| {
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
    };
    let output = move |index: usize| {
        let Output { preview, download } = checked.with_value(TARGETS[index].output);
        let download = download.map(|(name, save)| {
            button("primary", lucide::LuDownload, format!("Download {name}"), move || {
                save(&name);
                editor.close_dialog();
            })
        });
        let warnings = editor.report.read().count(Severity::Warning);
        let verdict = match warnings {
            0 => "Checked: no problems.".to_owned(),
            _ => format!("Checked: no errors, {}.", counted(warnings, "warning")),
        };
        view! {
            <div class="export-preview">{preview}</div>
            <footer>
                <span class="toned" data-tone="good">
                    {icon(lucide::LuShieldCheck)}
                </span>
                <p>{verdict}</p>
                {download}
            </footer>
        }
        .into_any()
    };
    view! {
        <div class="export">
            <div class="targets" role="radiogroup" aria-label="Export as">
                {TARGETS.iter().enumerate().map(option).collect_view()}
            </div>
            {keyed(move || chosen.get(), output)}
        </div>
    }
    .into_any()
}
