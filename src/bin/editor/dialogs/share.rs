//! A link that holds the whole workflow.

use leptos::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::{
    background,
    state::Editor,
    storage::Shelf,
    widgets::{button, finding_note, keyed, live, lucide, prose, waiting},
};

/// Browsers refuse addresses much longer than this.
const LONGEST_LINK: usize = 1_000_000;

pub fn share(editor: Editor) -> AnyView {
    let secrets = move || {
        editor
            .report
            .read()
            .findings
            .iter()
            .filter(|found| found.blocks_sharing())
            .cloned()
            .collect::<Vec<_>>()
    };
    let content = move |secrets: Vec<_>| match secrets.is_empty() {
        true => link(editor),
        false => refusal(secrets.iter().map(finding_note).collect::<Vec<_>>().into_any()),
    };
    view! { <div class="stack">{keyed(secrets, content)}</div> }.into_any()
}

fn link(editor: Editor) -> AnyView {
    waiting("Making the link", async move {
        let fragment = background::link(&editor.workflow.get_untracked()).await;
        move || match &fragment {
            Ok(fragment) => copyable(fragment),
            Err(place) => refusal(view! { <p class="cause">{prose(place)}</p> }.into_any()),
        }
    })
}

fn refusal(secrets: AnyView) -> AnyView {
    view! {
        <p>"A link would give a secret away. Take it out first."</p>
        {secrets}
    }
    .into_any()
}

fn copyable(fragment: &str) -> AnyView {
    let location = window().location();
    let page = [location.origin(), location.pathname()].map(Result::unwrap_or_default).concat();
    let link = format!("{page}{}{fragment}", Shelf::LINK_PREFIX);
    if link.len() > LONGEST_LINK {
        return view! { <p>"This workflow is too large for a link. Use Save draft, and send the file."</p> }.into_any();
    }
    let (shown, is_copied) = (link.clone(), RwSignal::new(false));
    let select =
        |event: web_sys::FocusEvent| event_target::<web_sys::HtmlInputElement>(&event).select();
    let clipboard = window().navigator().clipboard();
    let copy = (!clipboard.is_undefined()).then(|| {
        button("primary", lucide::LuCopy, "Copy", move || {
            let written = JsFuture::from(clipboard.write_text(&link));
            spawn_local(async move { _ = is_copied.try_set(written.await.is_ok()) });
        })
    });
    view! {
        <p>
            "The link itself holds the whole workflow, so nothing is uploaded. Whoever opens it gets their own copy, without comments that may hold a secret."
        </p>
        <div class="inline">
            <input
                type="text"
                class="code"
                readonly
                aria-label="Link"
                value=shown
                on:focus=select
            />
            {copy}
        </div>
        <p class="hint" role="status">
            {live(move || is_copied.get().then_some("Copied."))}
        </p>
    }
    .into_any()
}
