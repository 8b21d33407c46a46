//! An export, to look over before it is downloaded.

use leptos::prelude::*;

use crate::{
    background::{Prepared, Preview},
    browser::raster,
    dialogs::report::sentences,
    panels::code,
    widgets::{empty_state, lucide},
};

/// The browser takes about a second for each megabyte, and the cards would be specks.
const LARGEST_PICTURE: usize = 300_000;

pub fn preview(target: &str, Prepared { preview, bytes }: &Prepared) -> AnyView {
    match preview {
        Preview::Text(text) => {
            let text = text.clone();
            code("Preview", move || text.clone())
        }
        Preview::Picture(..) if bytes.len() > LARGEST_PICTURE => {
            let text = "The download has the whole picture.";
            empty_state(lucide::LuImage, "Too large to preview", text)
        }
        Preview::Picture(..) => {
            view! { <img class="picture" alt="Preview" src=raster::address_of(bytes) /> }.into_any()
        }
        Preview::Project(_, files, needs) => (browse(files.clone()), list(needs)).into_any(),
        Preview::Bundle(notes) => {
            report(format!("{target} can import this workflow, with these changes."), notes)
        }
        Preview::Refused(obstacles) => {
            report(format!("{target} cannot express this workflow."), obstacles)
        }
    }
}

fn report(lead: String, notes: &[String]) -> AnyView {
    view! {
        <div class="stack conversion">
            <p class="lead">{lead}</p>
            {sentences(notes)}
        </div>
    }
    .into_any()
}

fn list(needs: &[(String, Vec<String>)]) -> AnyView {
    let item = |item: &String| view! { <code>{item.clone()}</code>" " }.into_any();
    let need = |(label, items): &(String, Vec<String>)| {
        view! {
            <div>
                <dt>{label.clone()}</dt>
                <dd>{items.iter().map(item).collect_view()}</dd>
            </div>
        }
        .into_any()
    };
    let needs = needs.iter().filter(|(_, items)| !items.is_empty()).map(need).collect_view();
    view! { <dl class="needs">{needs}</dl> }.into_any()
}

fn browse(files: Vec<(String, String)>) -> AnyView {
    let chosen = RwSignal::new(0_usize);
    let entry = |(index, (path, _)): (usize, &(String, String))| {
        view! {
            <button
                type="button"
                class="row"
                title=path.clone()
                aria-current=move || (chosen.get() == index).then_some("true")
                on:click=move |_| chosen.set(index)
            >
                <span class="name">{path.clone()}</span>
            </button>
        }
        .into_any()
    };
    let entries = files.iter().enumerate().map(entry).collect_view();
    view! {
        <div class="file-browser">
            <div role="group" aria-label="Files">
                {entries}
            </div>
            {code("Preview", move || files[chosen.get()].1.clone())}
        </div>
    }
    .into_any()
}
