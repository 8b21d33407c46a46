//! What a scripted list holds when a fork runs a branch for each item of it.

use foldhash::HashMap;
use serde_json::Value;

use super::Cast;
use crate::{
    compile::Checked,
    model::{Name, Object, template},
    order::Order,
    rehearse::{Books, interpreter::Change},
    types,
};

/// The most items in a scripted list, however high the limit is.
const MOST_ITEMS: u64 = 500;
/// The most that are fitted in one value, since lists within lists multiply.
const MOST_ITEMS_IN_ALL: usize = 5_000;

/// A list that forks take items from, with the lowest of their limits.
pub(in crate::rehearse) struct List {
    path: Name,
    limit: u64,
    /// The id of each fork, and what it calls an item.
    forks: Vec<(Name, Name)>,
}

impl List {
    /// In the order of their variables.
    pub fn all_in(checked: &Checked) -> Vec<Self> {
        let lists = checked.workflow().nodes.iter().filter_map(|(id, it)| {
            let forks = vec![(id.clone(), it.r#as.clone()?)];
            Some(Self { path: it.for_each.clone()?, limit: it.max_items.count(), forks })
        });
        let mut lists: Vec<Self> = lists.collect();
        lists.order_by(|a, b| {
            (a.variable(), &a.path, a.limit).cmp(&(b.variable(), &b.path, b.limit))
        });
        lists.dedup_by(|later, first| {
            let is_same = later.path == first.path;
            if is_same {
                first.forks.append(&mut later.forks);
            }
            is_same
        });
        lists
    }

    fn variable(&self) -> &str {
        template::root(&self.path)
    }
}

/// How far the lists of one value have been fitted.
#[derive(Default)]
pub(super) struct Fitting {
    /// The cues that each node had used before the value.
    turns: HashMap<Name, u64>,
    items_by_fork: HashMap<Name, u64>,
    items: usize,
}

impl Fitting {
    /// The books that a fork's next item will find: no counts, and a cue used by each item before.
    fn next_item(&mut self, fork: &Name) -> Option<Books> {
        (self.items < MOST_ITEMS_IN_ALL).then_some(())?;
        let earlier = self.items_by_fork.entry(fork.clone()).or_default();
        let rulings = self.turns.iter().map(|(id, turns)| (id.clone(), turns + *earlier)).collect();
        *earlier += 1;
        self.items += 1;
        Some(Books { rulings, ..Books::default() })
    }
}

impl Cast<'_> {
    pub(super) fn start_fitting(&mut self, books: &Books) {
        let turns = |id: &Name| (id.clone(), books.rulings.get(id).copied().unwrap_or(0));
        let turns = self.scenario.nodes.keys().map(turns).collect();
        self.fitting = Fitting { turns, ..Fitting::default() };
    }

    /// The value with each such list in it at its limit in the worst case, and otherwise within it.
    /// Its items lead the rules in their branches to the wanted routes.
    pub(super) fn with_lists_to_fit(
        &mut self,
        variable: &str,
        schema: &Object,
        mut value: Value,
    ) -> Value {
        let lists = &self.stage.lists;
        let lists = &lists[lists.partition_point(|list| list.variable() < variable)..];
        for List { path, limit, forks } in lists.iter().take_while(|it| it.variable() == variable) {
            let path = path.split_once('.').map_or("", |(_, field)| field);
            let list = path.split_terminator('.').try_fold(&mut value, |it, key| it.get_mut(key));
            let (Some(Value::Array(items)), Some(list)) = (list, types::field_at(schema, path))
            else {
                continue;
            };
            let allowed = list.get("maxItems").and_then(Value::as_u64).unwrap_or(MOST_ITEMS);
            let limit = allowed.min(*limit).min(MOST_ITEMS) as usize;
            let room =
                if self.scenario.worst_case { MOST_ITEMS_IN_ALL - self.fitting.items } else { 0 };
            let length = limit.min(items.len() + room);
            let schema = types::items(list);
            items.resize_with(length, || self.sampler.sample(schema, variable));
            for (fork, name) in forks {
                for item in items.iter_mut() {
                    let Some(books) = self.fitting.next_item(fork) else { break };
                    *item = self.steered(item.take(), fork, name, schema, &books, &as_given);
                }
            }
        }
        value
    }
}

pub(super) fn as_given(value: &Value) -> Option<Change> {
    Some(Change::Set(value.clone()))
}
