//! Handing an export to the user.

use std::sync::Arc;

use kurbo::Size;
use leptos::prelude::*;
use loopwright::export::Target;
use wasm_bindgen_futures::spawn_local;

use crate::{
    background::{Prepared, Preview},
    browser::{files, raster},
    state::Editor,
    storage::name_of,
    widgets::{button, lucide},
};

/// Only a browser can turn the picture into pixels, so the command line has no such target.
pub static PNG: Target = Target {
    name: "PNG",
    purpose: "A picture for a slide",
    icon: lucide::LuImage,
    extension: "png",
    ..Target::SVG
};

/// Nothing, if the target refuses this workflow.
pub fn download(editor: Editor, target: &'static Target, prepared: Arc<Prepared>) -> AnyView {
    let stem = match &prepared.preview {
        Preview::Refused(_) => return ().into_any(),
        Preview::Project(name, ..) => name.clone(),
        _ => files::stem(name_of(&editor.workflow.read_untracked())),
    };
    let name = format!("{stem}.{}", target.extension);
    button("primary", lucide::LuDownload, format!("Download {name}"), move || {
        match prepared.preview {
            Preview::Picture(width, height) if target.extension == PNG.extension => spawn_local(
                as_png(editor, name.clone(), prepared.clone(), Size::new(width, height)),
            ),
            _ => files::download(&name, &prepared.bytes),
        }
        editor.close_dialog();
    })
}

async fn as_png(editor: Editor, name: String, prepared: Arc<Prepared>, size: Size) {
    let mut busy = editor.busy("Drawing the picture").await;
    let report = |share: f64| match (share * 10.0) as u8 {
        0 => {}
        tenths => busy.reword(format!("Drawing the picture, {tenths}0%")),
    };
    let svg = str::from_utf8(&prepared.bytes).expect("an SVG is text");
    match raster::png(svg, size, report).await {
        Ok(png) => files::download(&name, &png),
        Err(_) => editor.say("This browser could not make the PNG. Export SVG instead."),
    }
}
