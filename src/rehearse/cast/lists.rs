//! How long a scripted list is when a fork runs a branch for each item of it.

use serde_json::Value;

use super::Cast;
use crate::{
    compile::Checked,
    model::{Name, Object, template},
    order::Order,
    types,
};

/// The most items in a scripted list, however high the limit is.
const MOST_ITEMS: u64 = 500;

/// A list that forks take items from, with the lowest of their limits.
pub(in crate::rehearse) struct List {
    path: Name,
    limit: u64,
}

impl List {
    /// In the order of their variables.
    pub fn all_in(checked: &Checked) -> Vec<Self> {
        let nodes = checked.workflow().nodes.values();
        let lists = nodes.filter_map(|it| {
            Some(Self { path: it.for_each.clone()?, limit: it.max_items.count() })
        });
        let mut lists: Vec<Self> = lists.collect();
        lists.order_by(|a, b| {
            (a.variable(), &a.path, a.limit).cmp(&(b.variable(), &b.path, b.limit))
        });
        lists.dedup_by(|later, first| later.path == first.path);
        lists
    }

    fn variable(&self) -> &str {
        template::root(&self.path)
    }
}

impl Cast<'_> {
    /// The value with each such list in it at its limit in the worst case, and otherwise within it.
    pub(super) fn with_lists_to_fit(
        &mut self,
        variable: &str,
        schema: &Object,
        mut value: Value,
    ) -> Value {
        let lists = &self.stage.lists;
        let lists = &lists[lists.partition_point(|list| list.variable() < variable)..];
        for List { path, limit } in lists.iter().take_while(|list| list.variable() == variable) {
            let path = path.split_once('.').map_or("", |(_, field)| field);
            let list = path.split_terminator('.').try_fold(&mut value, |it, key| it.get_mut(key));
            let (Some(Value::Array(items)), Some(list)) = (list, types::field_at(schema, path))
            else {
                continue;
            };
            let allowed = list.get("maxItems").and_then(Value::as_u64).unwrap_or(MOST_ITEMS);
            let limit = allowed.min(*limit).min(MOST_ITEMS) as usize;
            let length = if self.scenario.worst_case { limit } else { limit.min(items.len()) };
            items.resize_with(length, || self.sampler.sample(types::items(list), variable));
        }
        value
    }
}
