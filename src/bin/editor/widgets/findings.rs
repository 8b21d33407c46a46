//! A finding's parts, wherever it is shown.

use leptos::prelude::*;
use loopwright::rules::{Finding, Fix, Rule, Severity};

use super::{button, icon, lucide, prose};
use crate::{
    browser,
    dialogs::Dialog,
    state::{Tone, use_editor},
};

pub fn severity_icon(severity: Severity) -> AnyView {
    let (symbol, label) = match severity {
        Severity::Error => (lucide::LuCircleX, "Error"),
        Severity::Warning => (lucide::LuTriangleAlert, "Warning"),
    };
    let tone = Tone::from(severity).name();
    view! {
        <span class="toned" data-tone=tone role="img" aria-label=label>
            {icon(symbol)}
        </span>
    }
    .into_any()
}

pub fn fix_buttons(finding: &Finding) -> AnyView {
    let editor = use_editor();
    let fix_button = |fix: &Fix| {
        let (message, places, label) =
            (finding.message.clone(), finding.places.clone(), fix.label.clone());
        button("small fix", lucide::LuWandSparkles, fix.label.replace('`', ""), move || {
            // The first click has brought another finding's button under the pointer.
            if browser::is_double_click() {
                return;
            }
            // Looked up afresh: a fix made for an earlier version would put that version's text back.
            editor.check();
            let report = editor.report.get_untracked();
            let same = report
                .findings
                .iter()
                .filter(|found| found.message == message && found.places == places);
            if let Some(fix) = same.flat_map(|found| &found.fixes).find(|fix| fix.label == label) {
                browser::pass_focus_on(
                    "[role=tabpanel], [data-key], dialog",
                    ":is(button, input, textarea)",
                );
                editor.apply(fix.edit.clone());
            }
        })
    };
    finding.fixes.iter().map(fix_button).collect::<Vec<_>>().into_any()
}

pub fn why_button(rule: &'static Rule) -> AnyView {
    let editor = use_editor();
    button("quiet small", None, "Why?", move || editor.open_dialog(Dialog::Why(rule)))
}

/// A finding with its fixes, as it stands beside a field.
pub fn finding_note(finding: &Finding) -> AnyView {
    view! {
        <div class="finding-note" data-tone=Tone::from(finding.rule.severity).name()>
            {severity_icon(finding.rule.severity)}
            <div>
                <p>{prose(&finding.message)}</p>
                <div class="actions">{fix_buttons(finding)}
                {why_button(finding.rule)}</div>
            </div>
        </div>
    }
    .into_any()
}
