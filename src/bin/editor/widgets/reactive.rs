//! Views and values that follow signals.
//!
//! Leptos compiles its machinery again for every closure that it is given. These box the closure
//! first, so that the download holds one copy.

use std::{any::Any, sync::Arc};

use leptos::prelude::*;

use crate::state::set_if_changed;

type Boxed<T> = Box<dyn Fn() -> T + Send + Sync>;

pub fn memo<T: PartialEq + Send + Sync + 'static>(
    compute: impl Fn() -> T + Send + Sync + 'static,
) -> Memo<T> {
    fn boxed<T: PartialEq + Send + Sync + 'static>(compute: Boxed<T>) -> Memo<T> {
        Memo::new(move |_| compute())
    }
    boxed(Box::new(compute))
}

/// A memo wakes all its readers to ask if it has changed. This wakes them only if it has, a moment
/// later, which suits a value with many readers and a source that changes at every key or step.
pub fn steady<T: Clone + PartialEq + Send + Sync + 'static>(
    compute: impl Fn() -> T + Send + Sync + 'static,
) -> RwSignal<T> {
    let value = RwSignal::new(untrack(&compute));
    effect(move || set_if_changed(value, &compute()));
    value
}

/// Runs once the view is built, and again when what it reads changes.
pub fn effect(run: impl Fn() + 'static) {
    fn boxed(run: Box<dyn Fn()>) {
        Effect::new(run);
    }
    boxed(Box::new(run));
}

/// A view that is updated in place.
pub fn live<V: IntoAny>(view: impl Fn() -> V + Send + 'static) -> AnyView {
    fn boxed(view: Box<dyn FnMut() -> AnyView + Send>) -> AnyView {
        view.into_any()
    }
    boxed(Box::new(move || view().into_any()))
}

/// A view that is built afresh, and only when `key` changes, so that its fields keep their focus.
pub fn keyed<K: Clone + PartialEq + Send + Sync + 'static>(
    key: impl Fn() -> K + Send + Sync + 'static,
    build: impl Fn(K) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let equals = |a: &dyn Any, b: &dyn Any| a.downcast_ref::<K>() == b.downcast_ref::<K>();
    let build =
        move |key: &dyn Any| key.downcast_ref().cloned().map_or_else(|| ().into_any(), &build);
    rebuilt(Box::new(move || Key { value: Arc::new(key()), equals }), Arc::new(build))
}

/// A view that exists while a condition holds.
pub fn when(
    holds: impl Fn() -> bool + Send + Sync + 'static,
    build: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    keyed(holds, move |holds| if holds { build() } else { ().into_any() })
}

#[derive(Clone)]
struct Key {
    value: Arc<dyn Any + Send + Sync>,
    equals: fn(&dyn Any, &dyn Any) -> bool,
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        (self.equals)(&*self.value, &*other.value)
    }
}

type Build = Arc<dyn Fn(&dyn Any) -> AnyView + Send + Sync>;

/// A list of one item, since Leptos would otherwise reuse the old elements, with their typed text.
fn rebuilt(key: Boxed<Key>, build: Build) -> AnyView {
    let key = Memo::new(move |previous: Option<&(u32, Key)>| match (previous, key()) {
        (Some((turn, old)), new) => (turn + u32::from(*old != new), new),
        (None, first) => (0, first),
    });
    let item = move |(_, key): (u32, Key)| untrack(|| build(&*key.value));
    view! { <For each=move || [key.get()] key=|(turn, _)| *turn children=item /> }.into_any()
}
