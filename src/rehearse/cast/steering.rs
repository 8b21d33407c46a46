//! Rules cannot be told where to go, so a script steers them by the values that it writes.

use serde_json::Value;

use super::{Cast, Sampler, samples::number};
use crate::{
    compile::{Action, Route, Router, show},
    model::{Comparison, Condition, Name, Object, template},
    rehearse::{Books, interpreter::holds},
    types,
};

/// How many nodes ahead a script looks for rules, and how many conditions it weighs.
const HORIZON: usize = 64;

/// What a variable holds after a value is written, or `None` if the write is invalid.
type Write<'a> = &'a dyn Fn(&Value) -> Option<Value>;

/// A condition, and whether the run should meet it.
type Wish<'a> = (&'a Condition, bool);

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
        let wishes = self.wishes(node, variable, books);
        let merit = |value: &Value| {
            let after = write(value).filter(|_| types::validate(schema, value).is_ok())?;
            let state = Object::from_iter([(variable.into(), after)]);
            let is_met = |&(condition, should): &Wish| holds(condition, &state) == should;
            Some(wishes.iter().map(is_met).collect::<Vec<bool>>())
        };
        let better =
            |best: Value, other: Value| if merit(&other) > merit(&best) { other } else { best };
        let sample = self.sampler.sample(schema, variable);
        let mut best = self.with_lists_to_fit(variable, schema, sample);
        if write(&best).is_none() {
            // A total that has reached its bound can still take nothing.
            best = [Value::Array(Vec::new()), 0.into()].into_iter().fold(best, better);
        }
        for (condition, _) in &wishes {
            let path = condition.variable.split_once('.').map_or("", |(_, path)| path);
            let field = types::field_at(schema, path).unwrap_or(types::anything());
            for telling in telling_values(condition, field) {
                best = better(best.clone(), with_field(best, path, telling));
            }
        }
        best
    }

    /// What the rules ahead should find in a variable, most pressing first.
    fn wishes(&self, mut node: &'a Name, variable: &str, books: &Books) -> Vec<Wish<'a>> {
        let checked = &self.stage.checked;
        let (mut wishes, mut passed) = (Vec::new(), Vec::new());
        while self.stage.map.has_rules && passed.len() < HORIZON && !passed.contains(&node) {
            passed.push(node);
            let step = &checked.steps()[node];
            if let (Action::Router(router), true) = (&step.action, step.node.follows_rules()) {
                wishes.extend(wishes_of(router, self.wanted(node, router, books), books));
            }
            let Some(edge) = self.way_on(node, books) else { break };
            node = &checked.workflow().edges[edge].to;
        }
        wishes.retain(|(condition, _)| template::root(&condition.variable) == variable);
        wishes.truncate(HORIZON);
        wishes
    }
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
