//! Rules cannot be told where to go, so a script steers them by the values that it writes.

use serde_json::Value;

use super::{Cast, Sampler, samples::number};
use crate::{
    compile::{Action, Route, Router, show},
    model::{Comparison, Condition, Name, NodeCue, Object, template},
    rehearse::{
        Books,
        interpreter::{Change, holds, items_of, look_up},
    },
    types,
};

/// How many nodes ahead a script looks for rules, and how many conditions it weighs.
const HORIZON: usize = 64;

/// What writing a value does to the variable, or `None` if the write is invalid.
type Write<'a> = &'a dyn Fn(&Value) -> Option<Change>;

/// A condition, and whether the run should meet it.
type Wish<'a> = (&'a Condition, bool);

/// A router that follows rules, and the route that it is meant to take.
pub(super) struct Aim<'a> {
    pub id: &'a Name,
    is_cued: bool,
    wishes: Vec<Wish<'a>>,
}

impl<'a> Cast<'a> {
    /// A value for `node` to write that leads the rules ahead to their wanted routes, if one can.
    pub(super) fn steer(
        &mut self,
        node: &'a Name,
        variable: &str,
        schema: &Object,
        books: &Books,
        write: Write,
    ) -> Value {
        let sample = self.sampler.sample(schema, variable);
        let value = self.with_lists_to_fit(variable, schema, sample, books);
        let is_tested = self.stage.tested.contains(variable);
        let aims = if is_tested { self.aims(node, None, books) } else { Vec::new() };
        let before = look_up(&books.outcome.state, variable);
        steered(value, schema, &wishes_for(&[variable], &aims), before, write)
    }

    /// The rules on the way from one node to another, and then those in the branches beside it.
    pub(super) fn aims(&self, start: &'a Name, end: Option<&Name>, books: &Books) -> Vec<Aim<'a>> {
        let checked = &self.stage.checked;
        let (mut aims, mut passed, mut starts) = (Vec::new(), Vec::new(), vec![start]);
        let mut horizon = HORIZON;
        while let Some(mut node) = starts.pop() {
            while passed.len() < horizon && Some(node) != end {
                let (place, _, step) = checked.steps().get_full(node).expect("a node");
                if passed.contains(&place) {
                    break;
                }
                passed.push(place);
                match &step.action {
                    Action::Router(router) if step.node.follows_rules() => {
                        let is_cued = *self.node_cue(node, books) != NodeCue::Works;
                        let wishes = wishes_of(router, self.wanted(node, router, books), books);
                        aims.push(Aim { id: node, is_cued, wishes: wishes.collect() });
                    }
                    Action::Fork(fork) => {
                        let branches = fork.branches.iter().take(HORIZON).rev();
                        starts.extend(branches.map(|branch| checked.target(branch.edge)));
                    }
                    _ => {}
                }
                let Some(edge) = self.way_on(node, books) else { break };
                node = checked.target(edge);
            }
            horizon = 2 * HORIZON;
        }
        aims
    }
}

/// What the rules should find in a value that has these names: a cue's first, then the nearest.
pub(super) fn wishes_for<'a>(names: &[&str], aims: &[Aim<'a>]) -> Vec<Wish<'a>> {
    let cued = aims.iter().filter(|aim| aim.is_cued);
    let wishes = cued.chain(aims.iter().filter(|aim| !aim.is_cued)).flat_map(|aim| &aim.wishes);
    let is_about = |wish: &&Wish| names.contains(&template::root(&wish.0.variable));
    wishes.filter(is_about).take(HORIZON).copied().collect()
}

/// The value, changed as far as it takes to meet the wishes once it is written after `before`.
pub(super) fn steered(
    mut best: Value,
    schema: &Object,
    wishes: &[Wish],
    before: &Value,
    write: Write,
) -> Value {
    let is_valid = write(&best).is_some();
    if is_valid && wishes.is_empty() {
        return best;
    }
    // The end of a long list stands in for it, since no write can sway what the rest holds.
    let before = items_of(before);
    let before = &before[before.len().saturating_sub(HORIZON)..];
    let merit = |value: &Value| {
        let after = match write(value).filter(|_| types::validate(schema, value).is_ok())? {
            Change::Set(value) => value,
            Change::Append(items) => Value::Array([before, &items].concat()),
        };
        let mut state = Object::new();
        let is_met = |&(condition, should): &Wish| {
            state.entry(template::root(&condition.variable)).or_insert_with(|| after.clone());
            holds(condition, &state) == should
        };
        Some(wishes.iter().map(is_met).collect::<Vec<bool>>())
    };
    let mut best_merit = merit(&best);
    if best_merit.as_ref().is_some_and(|met| !met.contains(&false)) {
        return best;
    }
    let mut consider = |best: &mut Value, other: Value| {
        let other_merit = merit(&other);
        if other_merit > best_merit {
            (*best, best_merit) = (other, other_merit);
        }
    };
    if !is_valid {
        // A total that has reached its bound can still take nothing.
        consider(&mut best, Value::Array(Vec::new()));
        consider(&mut best, 0.into());
    }
    for (condition, _) in wishes {
        let (_, path) = template::split(&condition.variable);
        let field = types::field_at(schema, path).unwrap_or(types::anything());
        for telling in telling_values(condition, field) {
            let other = with_field(best.clone(), path, telling);
            consider(&mut best, other);
        }
    }
    best
}

/// The wanted route should match, and no open route before it.
fn wishes_of<'a>(
    router: &'a Router,
    wanted: &'a Route,
    books: &Books,
) -> impl Iterator<Item = Wish<'a>> {
    let earlier = router.in_order_of_trial().take_while(|route| route.index != wanted.index);
    let rivals = earlier.filter(|route| books.is_open(route)).flat_map(|route| &route.edge.when);
    wanted.edge.when.iter().map(|it| (it, true)).chain(rivals.map(|it| (it, false)))
}

/// Values on either side of a condition.
fn telling_values(condition: &Condition, field: &Object) -> Vec<Value> {
    let given = &condition.value;
    let mut values = match (condition.is, given) {
        (Comparison::Empty | Comparison::NotEmpty, _) => {
            let empty = ["".into(), Value::Array(Vec::new()), Object::new().into(), Value::Null];
            empty.into_iter().chain([Sampler::new(None).sample(field, "value")]).collect()
        }
        (Comparison::Contains, _) => {
            let text = format!("Sample with {}", show(given));
            vec![text.into(), given.clone(), vec![given.clone()].into(), Value::Array(Vec::new())]
        }
        (_, Value::Number(at)) => {
            let at = at.as_f64().unwrap_or_default();
            [0.0, 1.0, -1.0, 0.125, -0.125].map(|step| number(at + step)).into()
        }
        (_, Value::Bool(_)) => vec![true.into(), false.into()],
        _ => vec![given.clone(), "Other".into()],
    };
    values.extend(types::choices(field).into_iter().flatten().take(HORIZON).cloned());
    values
}

fn with_field(mut whole: Value, path: &str, value: Value) -> Value {
    let mut place = &mut whole;
    for key in path.split_terminator('.') {
        if !place.is_object() {
            *place = Object::new().into();
        }
        place = &mut place[key];
    }
    *place = value;
    whole
}
