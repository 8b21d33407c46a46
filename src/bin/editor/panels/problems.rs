//! The list of findings.

use leptos::prelude::*;
use loopwright::rules::Finding;

use crate::{
    state::Editor,
    widgets::{
        empty_state, fix_buttons, keyed, lucide, paged, prose, severity_icon, when, why_button,
    },
};

pub fn problems(editor: Editor) -> AnyView {
    let count = move || editor.report.read().findings.len();
    let finding = move |index: usize| {
        keyed(
            move || editor.report.read().findings.get(index).cloned(),
            move |found| found.map(|found| row(editor, found)).into_any(),
        )
    };
    let none = || {
        empty_state(
            lucide::LuCircleCheck,
            "No problems",
            "Every run of this workflow ends, and it is ready to export.",
        )
    };
    (paged(count, finding), when(move || count() == 0, none)).into_any()
}

fn row(editor: Editor, finding: Finding) -> AnyView {
    let (rule, message, fixes) = (finding.rule, prose(&finding.message), fix_buttons(&finding));
    view! {
        <div class="problem" data-rule=rule.id>
            <button
                type="button"
                class="problem-text"
                on:click=move |_| editor.show_finding(&finding)
            >
                {severity_icon(rule.severity)}
                <span>{message}" "<span class="rule">{rule.id}</span></span>
            </button>
            <div class="actions">{fixes}{why_button(rule)}</div>
        </div>
    }
    .into_any()
}
