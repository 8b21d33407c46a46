//! What a workflow can be exported as. A new target is one more row of [`TARGETS`].

use leptos::prelude::*;
use loopwright::{
    compile::Checked,
    export::{self, File, langgraph},
    format,
};

use super::conversions;
use crate::{
    browser::files,
    panels::code,
    storage::name_of,
    widgets::{Icon, lucide},
};

pub struct Target {
    pub name: &'static str,
    pub purpose: &'static str,
    pub icon: Icon,
    pub output: fn(&Checked) -> Output,
}

/// Given the file's name, hands the file to the user.
type Save = Box<dyn Fn(&str)>;

pub struct Output {
    pub preview: AnyView,
    /// A file's name and how to save it, unless the target refuses this workflow.
    pub download: Option<(String, Save)>,
}

pub static TARGETS: &[Target] = &[
    Target {
        name: "YAML",
        purpose: "For people and code review",
        icon: lucide::LuFileText,
        output: |checked| text(checked, "yaml", format::to_yaml(checked.workflow())),
    },
    Target {
        name: "JSON",
        purpose: "For other programs",
        icon: lucide::LuBraces,
        output: |checked| text(checked, "json", format::to_json(checked.workflow())),
    },
    Target {
        name: "LangGraph",
        purpose: "A Python project that runs",
        icon: lucide::LuPackage,
        output: project,
    },
    Target {
        name: "Agentish",
        purpose: "A bundle for that editor",
        icon: lucide::LuFileArchive,
        output: conversions::agentish,
    },
    Target {
        name: "Mermaid",
        purpose: "A diagram for a README",
        icon: lucide::LuWorkflow,
        output: |checked| text(checked, "mmd", export::mermaid(checked)),
    },
    Target {
        name: "SVG",
        purpose: "A picture at any size",
        icon: lucide::LuSpline,
        output: conversions::svg,
    },
    Target {
        name: "PNG",
        purpose: "A picture for a slide",
        icon: lucide::LuImage,
        output: conversions::png,
    },
];

pub fn file_name(checked: &Checked, extension: &str) -> String {
    format!("{}.{extension}", files::stem(name_of(checked.workflow())))
}

fn text(checked: &Checked, extension: &str, text: String) -> Output {
    let (name, shown) = (file_name(checked, extension), text.clone());
    Output {
        preview: code("Preview", move || shown.clone()),
        download: Some((name, Box::new(move |name| files::download(name, text.as_bytes())))),
    }
}

fn project(checked: &Checked) -> Output {
    let langgraph::Project { name, files, needs } = langgraph::project(checked);
    let need = |(label, items): (&'static str, &[String])| {
        let item = |item: &String| {
            view! {
                <code>{item.clone()}</code>
                " "
            }
        };
        (!items.is_empty()).then(|| {
            view! {
                <div>
                    <dt>{label}</dt>
                    <dd>{items.iter().map(item).collect_view()}</dd>
                </div>
            }
        })
    };
    let preview = view! {
        {browse(files.clone())}
        <dl class="needs">{needs.lists().map(need)}</dl>
    }
    .into_any();
    Output {
        preview,
        download: Some((
            format!("{name}.zip"),
            Box::new(move |name| files::download(name, &export::zip(&files))),
        )),
    }
}

fn browse(files: Vec<File>) -> AnyView {
    let chosen = RwSignal::new(0);
    let entry = |(index, file): (usize, &File)| {
        view! {
            <button
                type="button"
                class="row"
                title=file.path.clone()
                aria-current=move || (chosen.get() == index).then_some("true")
                on:click=move |_| chosen.set(index)
            >
                <span class="name">{file.path.clone()}</span>
            </button>
        }
    };
    let entries = files.iter().enumerate().map(entry).collect_view();
    view! {
        <div class="file-browser">
            <div role="group" aria-label="Files">
                {entries}
            </div>
            {code("Preview", move || files[chosen.get()].text.clone())}
        </div>
    }
    .into_any()
}
