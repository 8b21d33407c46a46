//! Lists that stay quick however long they grow.

use leptos::prelude::*;

use super::{button, keyed, memo};

const PAGE: usize = 50;

/// One view for each index. A row is built once, and watches its own data.
pub fn rows(
    count: impl Fn() -> usize + Send + Sync + 'static,
    row: impl Fn(usize) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    fn build(
        count: Memo<usize>,
        row: std::sync::Arc<dyn Fn(usize) -> AnyView + Send + Sync>,
    ) -> AnyView {
        view! {
            <For
                each=move || 0..count.get()
                key=|&index| index
                children=move |index| untrack(|| row(index))
            />
        }
        .into_any()
    }
    build(memo(count), std::sync::Arc::new(row))
}

/// Like [`rows`], but a page at a time.
pub fn paged(
    count: impl Fn() -> usize + Send + Sync + 'static,
    row: impl Fn(usize) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let (count, limit) = (memo(count), RwSignal::new(PAGE));
    let more = move |hidden: usize| match hidden {
        0 => ().into_any(),
        _ => button("quiet small more", None, format!("Show more ({hidden} left)"), move || {
            limit.update(|limit| *limit *= 3);
        }),
    };
    let shown = rows(move || count.get().min(limit.get()), row);
    (shown, keyed(move || count.get().saturating_sub(limit.get()), more)).into_any()
}
