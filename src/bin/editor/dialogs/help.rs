//! Dialogs that only explain.

use leptos::prelude::*;
use loopwright::rules::Rule;

use crate::{
    browser::files,
    commands::{GROUPS, shortcut},
    panels::code,
    widgets::{button, lucide, prose, severity_icon},
};

const CANVAS_KEYS: [(&str, &str); 11] = [
    ("Select the nearest node", "Arrows"),
    ("Select that node too", "Mod+Arrows"),
    ("Move the selection", "Shift+Arrows"),
    ("Edit the selection", "Enter"),
    ("Back to the canvas", "Esc"),
    ("Copy, cut, paste", "Mod+C+X+V"),
    ("Select with a box", "Shift+Drag"),
    ("Add to the selection", "Shift+Click"),
    ("Pan", "Drag, or scroll"),
    ("Zoom", "Mod+Scroll"),
    ("Add a node there", "Double-click"),
];

pub fn shortcuts() -> AnyView {
    let group = |title: &'static str, rows: Vec<(&'static str, &'static str)>| {
        let row = |(label, keys)| {
            let keys =
                shortcut(keys).into_iter().map(|key| view! { <kbd>{key}</kbd> }).collect_view();
            view! {
                <div>
                    <dt>{label}</dt>
                    <dd>{keys}</dd>
                </div>
            }
        };
        view! {
            <section>
                <h3>{title}</h3>
                <dl>{rows.into_iter().map(row).collect_view()}</dl>
            </section>
        }
    };
    let commands = GROUPS.iter().map(|(title, commands)| {
        group(
            title,
            commands
                .iter()
                .filter_map(|command| Some((command.label, *command.keys.first()?)))
                .collect(),
        )
    });
    view! {
        <div class="shortcuts">
            {group("Canvas", CANVAS_KEYS.to_vec())}{commands.collect_view()}
        </div>
    }
    .into_any()
}

pub fn why(rule: &'static Rule) -> AnyView {
    let paragraph = |text: &str| view! { <p>{prose(&text.replace('\n', " "))}</p> };
    view! {
        <div class="why">
            <p class="lead">{severity_icon(rule.severity)}<span>{prose(rule.summary)}</span></p>
            {rule.explanation.split("\n\n").map(paragraph).collect_view()}
            <div class="side-by-side">
                <section>
                    <h3>"With the mistake"</h3>
                    {code("With the mistake", || rule.bad.to_owned())}
                </section>
                <section>
                    <h3>"Mended"</h3>
                    {code("Mended", || rule.good.to_owned())}
                </section>
            </div>
        </div>
    }
    .into_any()
}

pub fn unreadable(cause: String, content: Option<String>) -> AnyView {
    let download = |content: String| {
        button("", lucide::LuDownload, "Download what is stored", move || {
            files::download("stored-workflow.txt", content.as_bytes())
        })
    };
    view! {
        <div class="stack">
            <p class="cause" role="alert">
                {prose(&cause)}
            </p>
            <p class="hint">"Nothing was changed."</p>
            <div class="actions">{content.map(download)}</div>
        </div>
    }
    .into_any()
}
