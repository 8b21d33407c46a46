//! What a scripted list holds when a fork runs a branch for each item of it.

use serde_json::Value;

use super::{
    Cast,
    steering::{steered, wishes_for},
};
use crate::{
    compile::{Action, Checked, Fork},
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
struct Fitting {
    /// As the next item will find them: with no counts, and with the cues used up by those before.
    books: Books,
    items_left: usize,
}

impl<'a> Cast<'a> {
    /// The value with each such list in it at its limit in the worst case, and otherwise within it.
    /// Its items lead the rules in their branches to the wanted routes.
    pub(super) fn with_lists_to_fit(
        &mut self,
        variable: &str,
        schema: &Object,
        mut value: Value,
        books: &Books,
    ) -> Value {
        if self.lists_in(variable).next().is_some() {
            let books = Books { rulings: books.rulings.clone(), ..Books::default() };
            let fitting = &mut Fitting { books, items_left: MOST_ITEMS_IN_ALL };
            self.fit_lists(variable, schema, &mut value, fitting);
        }
        value
    }

    fn lists_in<'v>(&self, variable: &'v str) -> impl Iterator<Item = &'a List> + use<'a, 'v> {
        let lists = &self.stage.lists;
        let lists = &lists[lists.partition_point(|list| list.variable() < variable)..];
        lists.iter().take_while(move |list| list.variable() == variable)
    }

    fn fit_lists(
        &mut self,
        variable: &str,
        schema: &Object,
        value: &mut Value,
        fitting: &mut Fitting,
    ) {
        for List { path, limit, forks } in self.lists_in(variable) {
            let (_, path) = template::split(path);
            let list = path.split_terminator('.').try_fold(&mut *value, |it, key| it.get_mut(key));
            let (Some(Value::Array(items)), Some(list)) = (list, types::field_at(schema, path))
            else {
                continue;
            };
            let allowed = list.get("maxItems").and_then(Value::as_u64).unwrap_or(MOST_ITEMS);
            let needed = list.get("minItems").and_then(Value::as_u64).unwrap_or(0);
            let limit = allowed.min(needed.max(*limit)).min(MOST_ITEMS) as usize;
            let room = if self.scenario.worst_case { fitting.items_left } else { 0 };
            let schema = types::items(list);
            items.resize_with(limit.min(items.len() + room), || {
                self.sampler.sample(schema, variable)
            });
            for item in items {
                self.fit_item(forks, schema, item, fitting);
            }
        }
    }

    fn fit_item(
        &mut self,
        forks: &'a [(Name, Name)],
        schema: &Object,
        item: &mut Value,
        fitting: &mut Fitting,
    ) {
        let checked = &self.stage.checked;
        let (mut names, mut aims) = (Vec::new(), Vec::new());
        for (fork, name) in forks {
            let Some(left) = fitting.items_left.checked_sub(1) else { break };
            fitting.items_left = left;
            self.fit_lists(name, schema, item, fitting);
            let Action::Fork(Fork { join, .. }) = &checked.steps()[fork].action else { continue };
            if self.stage.tested.contains(name) {
                for aim in self.aims(fork, Some(join), &fitting.books) {
                    if repeater_of(checked, aim.id) == Some(fork) {
                        *fitting.books.rulings.entry(aim.id.clone()).or_default() += 1;
                    }
                    aims.push(aim);
                }
                names.push(&**name);
            }
        }
        let write = |value: &Value| {
            let fits =
                |name: &&str| types::validate(&checked.variables()[*name].schema, value).is_ok();
            as_given(value).filter(|_| names.iter().all(fits))
        };
        *item = steered(item.take(), schema, &wishes_for(&names, &aims), &Value::Null, &write);
    }
}

/// The innermost fork that runs a node for each item.
fn repeater_of<'a>(checked: &'a Checked, node: &Name) -> Option<&'a Name> {
    let fork_of = |id: &Name| Some(&checked.workflow().edges[checked.steps()[id].branch?].from);
    let mut forks = std::iter::successors(fork_of(node), |fork| fork_of(fork));
    forks.find(|fork| checked.steps()[*fork].node.for_each.is_some())
}

pub(super) fn as_given(value: &Value) -> Option<Change> {
    Some(Change::Set(value.clone()))
}
