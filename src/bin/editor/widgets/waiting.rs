//! A view of something that takes time to make.

use std::pin::Pin;

use leptos::{prelude::*, task::spawn_local_scoped_with_cancellation};

use super::when;

type Build = Box<dyn Fn() -> AnyView + Send + Sync>;

/// Shows `words` until `work` gives the way to build the view. The work ends if the view goes.
pub fn waiting<B: Fn() -> AnyView + Send + Sync + 'static>(
    words: &'static str,
    work: impl Future<Output = B> + 'static,
) -> AnyView {
    boxed(words, Box::pin(async { Box::new(work.await) as Build }))
}

fn boxed(words: &'static str, work: Pin<Box<dyn Future<Output = Build>>>) -> AnyView {
    let (build, is_done) = (StoredValue::new(None::<Build>), RwSignal::new(false));
    // A task keeps its owner alive, so it must not have the view's, or it would never be cancelled.
    let owner = Owner::new();
    owner.with(|| {
        spawn_local_scoped_with_cancellation(async move {
            build.set_value(Some(work.await));
            is_done.set(true);
        });
    });
    on_cleanup(move || drop(owner));
    let result = move || build.read_value().as_ref().map(|build| build()).into_any();
    (when(move || !is_done.get(), move || progress(words)), when(move || is_done.get(), result))
        .into_any()
}

/// Words that appear, with a spinner, once a wait is long enough to notice.
pub fn progress(words: &'static str) -> AnyView {
    view! { <p class="waiting busy" role="status">{words}</p> }.into_any()
}
