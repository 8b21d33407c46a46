//! A variable's uses and values follow the names of its fields and options.

use std::sync::Arc;

use serde_json::Value;

use super::{
    Edit, rename,
    rename::update,
    scenario_names::{each_value_of, rename_key},
};
use crate::{
    model::{Name, Namespace, Object, Table, Variable, Workflow, template},
    types,
};

/// Replaces a variable. If that renames a field or an option, whatever names it is changed too.
pub fn put_variable(workflow: &Workflow, name: Name, mut variable: Arc<Variable>) -> Edit {
    let old = workflow.state.get(&name);
    let Some(renaming) = old.and_then(|old| Renaming::between(&old.schema, &variable.schema))
    else {
        return Edit::PutVariable(name, variable);
    };
    renaming.in_schema(&mut Arc::make_mut(&mut variable).schema);
    let mut changed = Edit::PutVariable(name.clone(), variable).applied_to(workflow);
    each_value_of(&mut changed, &name, |value| renaming.in_value(value));
    renaming.in_uses(&mut changed, &name);
    Edit::Replace(Box::new(changed))
}

/// A new name, and the way down to it from the top of a type.
enum Renaming {
    Field { from: String, to: String },
    Option { from: Value, to: Value },
    InField(String, Box<Self>),
    InItems(Box<Self>),
}

impl Renaming {
    fn between(old: &Object, new: &Object) -> Option<Self> {
        if let (Some(old), Some(new)) = (types::choices(old), types::choices(new)) {
            let (from, to) = only_change(old.iter().collect(), new.iter().collect())?;
            return Some(Self::Option { from: from.clone(), to: to.clone() });
        }
        if old.contains_key("items") && new.contains_key("items") {
            return Some(Self::InItems(
                Self::between(types::items(old), types::items(new))?.into(),
            ));
        }
        if let Some((from, to)) = renamed_field(old, new) {
            return Some(Self::Field { from, to });
        }
        let fields = types::properties(old).zip(types::properties(new));
        fields.filter(|(old, new)| old.0 == new.0).find_map(|((name, old), (_, new))| {
            Some(Self::InField(name.into(), Self::between(old, new)?.into()))
        })
    }

    fn in_value(&self, value: &mut Value) {
        match (self, value) {
            (Self::Field { from, to }, Value::Object(fields)) => rename_key(fields, from, to),
            (Self::Option { from, to }, value) if value == from => *value = to.clone(),
            (Self::InField(name, inner), value) => {
                value.get_mut(name).into_iter().for_each(|field| inner.in_value(field));
            }
            (Self::InItems(inner), Value::Array(items)) => {
                items.iter_mut().for_each(|item| inner.in_value(item));
            }
            // One item, as `contains` takes.
            (Self::InItems(inner), item) => inner.in_value(item),
            _ => {}
        }
    }

    fn in_schema(&self, schema: &mut Object) {
        schema.get_mut("default").into_iter().for_each(|value| self.in_value(value));
        let examples = schema.get_mut("examples").and_then(Value::as_array_mut);
        examples.into_iter().flatten().for_each(|value| self.in_value(value));
        let (part, inner) = match self {
            Self::InField(name, inner) => (&mut schema["properties"][name], inner),
            Self::InItems(inner) => (&mut schema["items"], inner),
            _ => return,
        };
        part.as_object_mut().into_iter().for_each(|part| inner.in_schema(part));
    }

    /// `path` is how the workflow speaks of the value that this renaming starts from.
    fn in_uses(&self, workflow: &mut Workflow, path: &str) {
        let edges = Arc::make_mut(&mut workflow.edges).iter_mut();
        update(edges.filter(|edge| !edge.when.is_empty()), |edge| {
            let tests = edge.when.iter_mut().filter(|test| test.variable == path);
            tests.for_each(|test| self.in_value(&mut test.value));
        });
        match self {
            // Any other name would turn a placeholder into text, with nothing left to flag.
            Self::Field { from, to } if template::is_identifier(to) => {
                let [from, to] = [from, to].map(|field| format!("{path}.{field}").into());
                rename(workflow, Namespace::Variable, &[(from, to)]);
            }
            Self::InField(name, inner) => inner.in_uses(workflow, &format!("{path}.{name}")),
            Self::InItems(inner) => {
                for item in items_of(workflow, path) {
                    inner.in_uses(workflow, &item);
                }
            }
            _ => {}
        }
    }
}

/// What forks call the items of a list, unless a name has a type or another list as well.
fn items_of(workflow: &Workflow, list: &str) -> Vec<Name> {
    let forks = workflow.nodes.values().filter_map(|it| it.for_each.as_ref().zip(it.r#as.as_ref()));
    let mut is_its_own = Table::default();
    for (over, item) in forks.filter(|(_, item)| !workflow.state.contains_key(*item)) {
        *is_its_own.rows_mut().entry(item.clone()).or_insert(true) &= **over == *list;
    }
    is_its_own.iter().filter(|(_, is)| **is).map(|(item, _)| item.clone()).collect()
}

/// The one field of a record whose name has changed where it stands.
pub(super) fn renamed_field(old: &Object, new: &Object) -> Option<(String, String)> {
    let [old, new] = [old, new].map(|it| types::properties(it).map(|(name, _)| name).collect());
    only_change::<&str>(old, new).map(|(from, to)| (from.into(), to.into()))
}

fn only_change<T: Copy + PartialEq>(old: Vec<T>, new: Vec<T>) -> Option<(T, T)> {
    let mut changed = old.iter().zip(&new).filter(|(old, new)| old != new);
    let (from, to) = changed.next()?;
    let is_alone = old.len() == new.len() && changed.next().is_none();
    (is_alone && !new.contains(from) && !old.contains(to)).then_some((*from, *to))
}
