//! The values that a router's conditions can tell apart.
//!
//! Each thing tested is an axis, cut into cells at the values that it is compared with. A region
//! allows some cells on every axis, and stands for all their combinations.

use std::{cmp::Ordering, ops::Range};

use fixedbitset::FixedBitSet;
use serde_json::Value;

use super::coverage::Operands;
use crate::{
    model::{Comparison, Condition, Merge, Object, Workflow},
    order::Order,
    types::{self, Kinds, Operand},
};

static NULL: Value = Value::Null;
static BOOLEANS: [Value; 2] = [Value::Bool(false), Value::Bool(true)];

pub type Region = FixedBitSet;

/// A path's own value, or a yes-or-no question about it that is taken as independent of the rest.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Aspect {
    Value,
    IsEmpty,
    Contains(String),
    Equals(String),
}

struct Axis<'a> {
    key: (&'a str, Aspect),
    /// Sorted, numbers first. Cell `2i + 1` is point `i`, cell `2i` holds the numbers just below
    /// it, and the last cell holds every other value.
    points: Vec<&'a Value>,
    cells: Range<usize>,
}

pub struct ValueSpace<'a> {
    axes: Vec<Axis<'a>>,
    /// The cells that the types allow.
    pub possible: Region,
}

/// The cells of one axis that a condition accepts, or those that it rejects.
#[derive(Clone)]
pub struct Test {
    axis: Range<usize>,
    cells: Range<usize>,
    accepts: bool,
}

impl<'a> ValueSpace<'a> {
    pub fn new(
        workflow: &Workflow,
        operands: &Operands,
        conditions: impl Iterator<Item = &'a Condition>,
    ) -> Self {
        let mut tested: Vec<_> = conditions.map(locate).collect();
        tested.order_by(|a, b| a.0.cmp(&b.0));
        let mut space = Self { axes: Vec::new(), possible: Region::new() };
        for group in tested.chunk_by(|a, b| a.0 == b.0) {
            let key @ (path, aspect) = &group[0].0;
            let operand = operands[path].filter(|_| *aspect == Aspect::Value);
            let mut operand = operand.unwrap_or_else(|| Operand::new(types::anything(), false));
            // A sum starts at 0 and is not held to the bounds of its parts.
            if workflow.state.get(*path).is_some_and(|variable| variable.merge == Merge::Add) {
                operand.schema = types::anything();
            }
            space.add_axis(key.clone(), operand, group.iter().map(|(_, point)| *point));
        }
        space
    }

    fn add_axis(
        &mut self,
        key: (&'a str, Aspect),
        Operand { schema, kinds, may_be_absent, .. }: Operand,
        compared: impl Iterator<Item = &'a Value>,
    ) {
        let listed = match types::choices(schema) {
            None if Kinds::of(schema) == Kinds::BOOLEAN => Some(&BOOLEANS[..]),
            choices => choices.map(Vec::as_slice),
        };

        let mut points: Vec<&Value> = compared.chain([&NULL]).collect();
        points.order_by(|a, b| compare(a, b));
        points.dedup_by(|a, b| compare(a, b).is_eq());
        let start = self.possible.len();
        let axis = Axis { key, cells: start..start + 2 * points.len() + 1, points };
        self.possible.grow(axis.cells.end);
        match listed {
            Some(values) => self.possible.extend(values.iter().map(|value| axis.cell_of(value))),
            None => axis.mark_possible(schema, kinds, &mut self.possible),
        }
        if may_be_absent {
            self.possible.insert(axis.cell_of(&NULL));
        }
        self.axes.push(axis);
    }

    /// The test for one of the conditions that the space was made from.
    pub fn test(&self, condition: &Condition) -> Test {
        let (key, point) = locate(condition);
        let axis = &self.axes[self.axes.partition_point(|axis| axis.key < key)];
        let cell = axis.cell_of(point);
        let numbers = axis.cells.start..axis.cells.start + 2 * axis.number_count() + 1;
        let cells = match condition.is {
            Comparison::Less => numbers.start..cell,
            Comparison::AtMost => numbers.start..cell + 1,
            Comparison::Greater => cell + 1..numbers.end,
            Comparison::AtLeast => cell..numbers.end,
            _ => cell..cell + 1,
        };
        let accepts = !matches!(condition.is, Comparison::NotEqual | Comparison::NotEmpty);
        Test { axis: axis.cells.clone(), cells, accepts }
    }
}

impl Axis<'_> {
    fn cell_of(&self, value: &Value) -> usize {
        match self.points.binary_search_by(|point| compare(point, value)) {
            Ok(index) => self.cells.start + 2 * index + 1,
            Err(index) if value.is_number() => self.cells.start + 2 * index,
            Err(_) => self.cells.end - 1,
        }
    }

    fn number_count(&self) -> usize {
        self.points.partition_point(|point| point.is_number())
    }

    fn mark_possible(&self, schema: &Object, kinds: Kinds, possible: &mut Region) {
        for (index, point) in self.points.iter().enumerate() {
            let fits =
                kinds.overlaps(Kinds::of_value(point)) && types::validate(schema, point).is_ok();
            possible.set(self.cells.start + 2 * index + 1, fits);
        }
        let has_others = !kinds.is_within(Kinds::NUMBER | Kinds::NULL);
        possible.set(self.cells.end - 1, has_others);
        if !kinds.overlaps(Kinds::NUMBER) {
            return;
        }
        let bound =
            |keywords: [&str; 2]| keywords.iter().find_map(|key| schema.get(*key)?.as_f64());
        let least = bound(["minimum", "exclusiveMinimum"]).unwrap_or(f64::NEG_INFINITY);
        let most = bound(["maximum", "exclusiveMaximum"]).unwrap_or(f64::INFINITY);
        let mut low = f64::NEG_INFINITY;
        for index in 0..=self.number_count() {
            let high = self.points[index].as_f64().unwrap_or(f64::INFINITY);
            let has_room = kinds.overlaps(Kinds::FRACTION) || low.floor() + 1.0 < high;
            possible.set(self.cells.start + 2 * index, has_room && low < most && high > least);
            low = high;
        }
    }
}

impl Test {
    pub fn negated(&self) -> Self {
        Self { accepts: !self.accepts, ..self.clone() }
    }

    /// Cuts a region down to what passes, and says whether anything is left.
    pub fn narrow(&self, region: &mut Region) -> bool {
        if self.accepts {
            region.remove_range(self.axis.start..self.cells.start);
            region.remove_range(self.cells.end..self.axis.end);
        } else {
            region.remove_range(self.cells.clone());
        }
        region.contains_any_in_range(self.axis.clone())
    }
}

/// The axis that a condition tests, and the point on it that it compares with.
fn locate(condition: &Condition) -> ((&str, Aspect), &Value) {
    let (path, value) = (condition.variable.as_str(), &condition.value);
    let question = match condition.is {
        Comparison::Empty | Comparison::NotEmpty => Aspect::IsEmpty,
        Comparison::Contains => Aspect::Contains(value.to_string()),
        _ if is_scalar(value) => return ((path, Aspect::Value), value),
        _ => Aspect::Equals(value.to_string()),
    };
    ((path, question), &BOOLEANS[1])
}

fn is_scalar(value: &Value) -> bool {
    !value.is_array() && !value.is_object()
}

fn compare(a: &Value, b: &Value) -> Ordering {
    if let (Value::String(a), Value::String(b)) = (a, b) {
        return a.cmp(b);
    }
    let key = |value: &Value| match value {
        Value::Number(number) => (0, number.as_f64().unwrap_or_default()),
        Value::Null => (1, 0.0),
        Value::Bool(yes) => (2, f64::from(*yes)),
        Value::String(_) => (3, 0.0),
        Value::Array(_) | Value::Object(_) => (4, 0.0),
    };
    key(a).partial_cmp(&key(b)).unwrap_or(Ordering::Equal)
}
