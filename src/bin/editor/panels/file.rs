//! The workflow as its file, live.

use leptos::prelude::*;
use loopwright::format;

use crate::{
    state::Editor,
    widgets::{live, memo, paged, settled},
};

const LINES_PER_BLOCK: usize = 40;

pub fn file(editor: Editor) -> AnyView {
    let changed = settled();
    code("The workflow as YAML", move || {
        changed.track();
        editor.workflow.with_untracked(format::to_yaml)
    })
}

/// Text in blocks, so that an edit redraws one of them and a long file only its first pages.
pub fn code(label: &'static str, text: impl Fn() -> String + Send + Sync + 'static) -> AnyView {
    let blocks = memo(move || {
        let text = text();
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        lines.chunks(LINES_PER_BLOCK).map(|block| block.concat()).collect::<Vec<String>>()
    });
    let block = move |index: usize| {
        let text = memo(move || blocks.read().get(index).cloned().unwrap_or_default());
        view! { <pre>{live(move || text.get())}</pre> }.into_any()
    };
    view! {
        <div class="code-view" role="region" tabindex="0" aria-label=label>
            {paged(move || blocks.read().len(), block)}
        </div>
    }
    .into_any()
}
