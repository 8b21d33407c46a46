//! The bar across the top.

use std::sync::Arc;

use leptos::prelude::*;
use loopwright::{edit::Edit, model::Owner, rules::Severity};

use super::Tab;
use crate::{
    commands::{self, Command, command_button, shortcut},
    forms::{Lens, text_input},
    state::{Editor, use_editor},
    storage::{SaveState, Shelf},
    widgets::{
        button, icon, keyed, live, lucide, menu, when,
        words::{counted, grouped},
    },
};

static MENU: &[&[&Command]] = &[
    &[&commands::START_BLANK, &commands::GALLERY, &commands::LIBRARY, &commands::OPEN],
    &[&commands::SAVE_DRAFT, &commands::SAVE_TO_FILE, &commands::SHARE, &commands::VERSIONS],
    &[&commands::FIND, &commands::SHORTCUTS],
];

pub fn top_bar() -> AnyView {
    let editor = use_editor();
    let name = Lens::new(
        Owner::Workflow.into(),
        move || editor.workflow.read().name.clone(),
        move |name| editor.type_in(Edit::SetName(name)),
    );
    let wide = |command: &'static Command, style| {
        button(style, command.icon, command.label, command.action())
    };
    view! {
        <header class="top-bar">
            {main_menu()}
            <h1 class="unseen">"Loopwright"</h1>
            <div class="workflow-name" data-text=move || name.get()>
                {text_input(
                    name,
                    None,
                    "Workflow name",
                    Arc::new(|| "Untitled workflow".to_owned()),
                )}
            </div>
            {save_state()}
            <span class="divider"></span>
            {command_button(&commands::UNDO)}
            {command_button(&commands::REDO)}
            <span class="divider"></span>
            {wide(&commands::START_BLANK, "quiet optional")}
            {wide(&commands::GALLERY, "quiet optional")}
            <span class="spacer"></span>
            {command_button(&commands::FIND)}
            {command_button(&commands::TOGGLE_LEFT)}
            {command_button(&commands::TOGGLE_RIGHT)}
            <span class="divider"></span>
            {status(editor)}
            {worst_case(editor)}
            {wide(&commands::SAVE_DRAFT, "optional")}
            {wide(&commands::REHEARSE, "")}
            {wide(&commands::EXPORT, "primary")}
        </header>
    }
    .into_any()
}

fn main_menu() -> AnyView {
    let is_open = RwSignal::new(false);
    let item = move |command: &&'static Command| {
        let run = command.action();
        let keys = command.keys.first().map(|keys| shortcut(keys).join(" "));
        let choose = move |_| {
            is_open.set(false);
            run();
        };
        view! {
            <button type="button" role="menuitem" on:click=choose>
                {icon(command.icon)}
                <span>{command.label}</span>
                <span class="keys" aria-hidden="true">
                    {keys}
                </span>
            </button>
        }
    };
    let items = move || {
        let group = |group: &&[&'static Command]| view! { <div role="group">{group.iter().map(item).collect_view()}</div> };
        menu("Workflow", MENU.iter().map(group).collect_view().into_any(), move || {
            is_open.set(false)
        })
    };
    view! {
        <div class="main-menu">
            <button
                type="button"
                class="button quiet brand"
                aria-label="Menu"
                aria-haspopup="menu"
                aria-expanded=move || is_open.get().to_string()
                on:mousedown=|press| press.prevent_default()
                on:click=move |_| is_open.update(|is_open| *is_open = !*is_open)
            >
                <img src="icon.svg" alt="" width="24" height="24" />
                {icon(lucide::LuChevronDown)}
            </button>
            {when(move || is_open.get(), items)}
        </div>
    }
    .into_any()
}

fn save_state() -> AnyView {
    let shelf: Shelf = expect_context();
    keyed(
        move || shelf.state.get(),
        |state| {
            let (symbol, text) = match state {
                SaveState::Saved => (lucide::LuCheck, "Saved"),
                SaveState::Saving => (lucide::LuEllipsis, "Saving"),
                SaveState::Failed => (lucide::LuCloudOff, "Not saved"),
            };
            view! {
                <span class="save-state" data-save-state=text title="In this browser’s library">
                    {icon(symbol)}
                    {text}
                </span>
            }
            .into_any()
        },
    )
}

fn status(editor: Editor) -> AnyView {
    let counts = move || {
        [Severity::Error, Severity::Warning].map(|severity| editor.report.read().count(severity))
    };
    let summary = crate::widgets::memo(move || match counts() {
        [0, 0] => ("good", lucide::LuCircleCheck, "Ready".to_owned()),
        [0, warnings] => ("warning", lucide::LuTriangleAlert, counted(warnings, "warning")),
        [errors, _] => ("error", lucide::LuCircleX, counted(errors, "error")),
    });
    view! {
        <button
            type="button"
            class="pill"
            data-status=""
            data-tone=move || summary.read().0
            on:click=move |_| editor.show_tab(Tab::Problems)
        >
            {live(move || icon(summary.read().1))}
            <span aria-live="polite">{live(move || summary.read().2.clone())}</span>
        </button>
    }
    .into_any()
}

fn worst_case(editor: Editor) -> AnyView {
    let text = move || match &editor.report.read().budget {
        Some(budget) if budget.model_calls == u64::MAX => {
            "Too many model calls to count".to_owned()
        }
        Some(budget) if budget.model_calls == 1 => "≤ 1 model call".to_owned(),
        Some(budget) => format!("≤ {} model calls", grouped(&budget.model_calls)),
        None => "No budget yet".to_owned(),
    };
    view! {
        <button
            type="button"
            class="pill plain"
            data-budget=""
            title="The worst case of a run"
            on:click=move |_| editor.show_tab(Tab::Budget)
        >
            {icon(lucide::LuGauge)}
            <span>{text}</span>
        </button>
    }
    .into_any()
}
