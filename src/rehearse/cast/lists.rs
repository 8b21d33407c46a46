//! How long a scripted list is when a fork runs a branch for each item of it.

use serde_json::Value;

use super::Cast;
use crate::{model::Object, types};

/// The most items in a scripted list, however high the limit is.
const MOST_ITEMS: u64 = 500;

impl Cast<'_> {
    /// The value with each such list in it at its limit in the worst case, and otherwise within it.
    pub(super) fn with_lists_to_fit(
        &mut self,
        variable: &str,
        schema: &Object,
        mut value: Value,
    ) -> Value {
        for (path, limit) in self.stage.map.lists.get(variable).into_iter().flatten() {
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
