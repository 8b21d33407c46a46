//! A way to read and write one value inside the workflow.

use std::sync::Arc;

use leptos::prelude::*;
use loopwright::model::Owner;

use super::Field;

pub trait Data: Clone + Default + PartialEq + Send + Sync + 'static {}
impl<T: Clone + Default + PartialEq + Send + Sync + 'static> Data for T {}

type Getter<T> = Arc<dyn Fn() -> T + Send + Sync>;
type Setter<T> = Arc<dyn Fn(T) + Send + Sync>;

/// It may outlive its view by an event or two; then it reads a default and writes nothing.
pub struct Lens<T> {
    access: StoredValue<(Getter<T>, Setter<T>)>,
    /// Whose findings its fields show.
    pub owner: Signal<Owner>,
    /// The row that it lies in, if any: the list's word for one, and its index.
    pub(super) row: Option<(&'static str, usize)>,
}

impl<T> Clone for Lens<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Lens<T> {}

impl<T: Data> Lens<T> {
    pub fn new(
        owner: Signal<Owner>,
        get: impl Fn() -> T + Send + Sync + 'static,
        set: impl Fn(T) + Send + Sync + 'static,
    ) -> Self {
        Self::shared(owner, Arc::new(get), Arc::new(set))
    }

    fn shared(owner: Signal<Owner>, get: Getter<T>, set: Setter<T>) -> Self {
        Self { access: StoredValue::new((get, set)), owner, row: None }
    }

    pub fn get(self) -> T {
        self.access.try_get_value().map_or_else(T::default, |(get, _)| get())
    }

    /// Reads without subscribing.
    pub fn peek(self) -> T {
        untrack(|| self.get())
    }

    pub fn set(self, value: T) {
        if let Some((_, set)) = self.access.try_get_value() {
            untrack(|| set(value));
        }
    }

    pub fn update(self, change: impl FnOnce(&mut T)) {
        let mut value = self.peek();
        change(&mut value);
        self.set(value);
    }

    pub fn map<U: Data>(
        self,
        get: impl Fn(&T) -> U + Send + Sync + 'static,
        set: impl Fn(&mut T, U) + Send + Sync + 'static,
    ) -> Lens<U> {
        let set = move |part| self.update(|whole| set(whole, part));
        Lens { row: self.row, ..Lens::new(self.owner, move || get(&self.get()), set) }
    }

    /// Usually written through `field!`.
    pub fn field<U: Data>(
        self,
        key: &'static str,
        label: &'static str,
        get: fn(&T) -> U,
        set: fn(&mut T, U),
    ) -> Field<U> {
        let record = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
        Field::new(self.map(get, set), record, key, label)
    }
}

impl<T: Data> Lens<Vec<T>> {
    pub fn item(self, index: usize) -> Lens<T> {
        self.map(
            move |items| items.get(index).cloned().unwrap_or_default(),
            move |items, item| {
                items.get_mut(index).into_iter().for_each(|slot| *slot = item.clone())
            },
        )
    }

    pub fn remove(self, index: usize) {
        self.update(|items| _ = (index < items.len()).then(|| items.remove(index)));
    }
}

impl<T: Data> Lens<Option<T>> {
    pub fn or_default(self) -> Lens<T> {
        self.map(|value| value.clone().unwrap_or_default(), |slot, value| *slot = Some(value))
    }
}
