//! The targets that show or rework a workflow: pictures, and Agentish's bundle.

use leptos::prelude::*;
use loopwright::{
    compile::Checked,
    export::{
        agentish,
        svg::{Picture, picture},
    },
};
use wasm_bindgen_futures::spawn_local;

use super::targets::{Output, file_name};
use crate::{
    browser::{files, raster},
    dialogs::report::sentences,
    state::use_editor,
    widgets::{empty_state, lucide},
};

pub fn agentish(checked: &Checked) -> Output {
    let (lead, notes, zip) = match agentish::bundle(checked) {
        Ok(bundle) => (
            "Agentish can import this workflow, with these changes.",
            bundle.notes,
            Some(bundle.zip),
        ),
        Err(obstacles) => ("Agentish cannot express this workflow.", obstacles, None),
    };
    Output {
        preview: view! {
            <div class="stack conversion">
                <p class="lead">{lead}</p>
                {sentences(&notes)}
            </div>
        }
        .into_any(),
        download: zip.map(|zip| {
            (
                file_name(checked, "zip"),
                Box::new(move |name: &str| files::download(name, &zip)) as _,
            )
        }),
    }
}

pub fn svg(checked: &Checked) -> Output {
    let picture = picture(checked);
    let preview = preview(&picture);
    let save = move |name: &str| files::download(name, picture.svg.as_bytes());
    Output { preview, download: Some((file_name(checked, "svg"), Box::new(save))) }
}

pub fn png(checked: &Checked) -> Output {
    let (editor, picture) = (use_editor(), picture(checked));
    let preview = preview(&picture);
    let save = move |name: &str| {
        let (name, picture) = (name.to_owned(), picture.clone());
        spawn_local(async move {
            match raster::png(&picture).await {
                Ok(png) => files::download(&name, &png),
                Err(_) => editor.say("This browser could not make the PNG. Export SVG instead."),
            }
        });
    };
    Output { preview, download: Some((file_name(checked, "png"), Box::new(save))) }
}

fn preview(picture: &Picture) -> AnyView {
    // The browser takes about a second for each megabyte, and the cards would be specks.
    if picture.svg.len() > 300_000 {
        let text = "The download has the whole picture.";
        return empty_state(lucide::LuImage, "Too large to preview", text);
    }
    view! { <img class="picture" alt="Preview" src=raster::address_of(picture) /> }.into_any()
}
