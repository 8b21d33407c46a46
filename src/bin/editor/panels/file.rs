//! The workflow as its file, live.

use leptos::{prelude::*, task::spawn_local_scoped_with_cancellation};

use crate::{
    background,
    state::{Editor, set_if_changed},
    widgets::{effect, keyed, live, memo, paged, progress, settled},
};

const LINES_PER_BLOCK: usize = 40;

pub fn file(editor: Editor) -> AnyView {
    keyed(move || editor.loads.get(), move |_| written(editor))
}

fn written(editor: Editor) -> AnyView {
    let (changed, text) = (settled(), RwSignal::new(String::new()));
    effect(move || {
        changed.track();
        spawn_local_scoped_with_cancellation(async move {
            set_if_changed(text, &background::yaml(&editor.workflow.get_untracked()).await);
        });
    });
    keyed(
        move || text.read().is_empty(),
        move |is_due| match is_due {
            true => progress("Writing the file"),
            false => code("The workflow as YAML", move || text.get()),
        },
    )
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
