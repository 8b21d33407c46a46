//! Values made from schemas.

use serde_json::Value;

use crate::{
    model::Object,
    rehearse::Dice,
    types::{self, Kinds},
};

/// The most characters and items in one value, whatever its schema demands.
const MOST_PARTS: u64 = 100_000;

/// Gives the plainest value that fits, or with dice, a random one.
pub(super) struct Sampler {
    pub dice: Option<Dice>,
    parts_left: u64,
}

impl Sampler {
    pub fn new(dice: Option<Dice>) -> Self {
        Self { dice, parts_left: 0 }
    }

    /// `name` is what the value is called, and shows in its text.
    pub fn sample(&mut self, schema: &Object, name: &str) -> Value {
        self.parts_left = MOST_PARTS;
        self.value(schema, name)
    }

    /// A number below `sides`, which is `plain` when there are no dice.
    fn roll(&mut self, sides: usize, plain: usize) -> usize {
        self.dice.as_mut().map_or(plain, |dice| dice.index(sides))
    }

    fn value(&mut self, schema: &Object, name: &str) -> Value {
        let fits = |value: &&Value| types::validate(schema, value).is_ok();
        let examples = keyword(schema, "examples").and_then(Value::as_array).into_iter().flatten();
        let mut listed: Vec<&Value> = examples.filter(fits).collect();
        listed.extend(types::choices(schema).into_iter().flatten().filter(fits));
        if !listed.is_empty() {
            return listed[self.roll(listed.len(), 0)].clone();
        }
        if let Some(forms) = keyword(schema, "anyOf").and_then(Value::as_array)
            && !forms.is_empty()
        {
            let plain = forms.iter().position(|form| form["type"] != "null").unwrap_or(0);
            let form = forms[self.roll(forms.len(), plain)].as_object();
            let mut narrowed = schema.clone();
            narrowed.shift_remove("anyOf");
            narrowed.extend(form.cloned().unwrap_or_default());
            return self.value(&narrowed, name);
        }
        match self.kind(schema) {
            Kinds::TEXT => self.text(schema, name).into(),
            Kinds::RECORD => self.record(schema).into(),
            Kinds::LIST => {
                let wanted = self.roll(4, 2);
                let count = self.size(schema, ["minItems", "maxItems"], wanted);
                (0..count).map(|_| self.value(types::items(schema), name)).collect()
            }
            Kinds::FRACTION => self.number(schema, false),
            Kinds::INTEGER => self.number(schema, true),
            // A reply in which either of these is false has declined.
            Kinds::BOOLEAN => (matches!(name, "ok" | "success") || self.roll(2, 1) == 1).into(),
            _ => Value::Null,
        }
    }

    fn kind(&mut self, schema: &Object) -> Kinds {
        let allowed = match Kinds::of(schema) {
            Kinds::ALL if schema.contains_key("properties") => Kinds::RECORD,
            Kinds::ALL if schema.contains_key("items") => Kinds::LIST,
            Kinds::ALL => Kinds::TEXT,
            allowed => allowed,
        };
        let kinds = [Kinds::TEXT, Kinds::RECORD, Kinds::LIST, Kinds::FRACTION, Kinds::INTEGER];
        let kinds = kinds.into_iter().chain([Kinds::BOOLEAN, Kinds::NULL]);
        let mut kinds = kinds.filter(|&kind| allowed.overlaps(kind));
        kinds.nth(self.roll(kinds.clone().count(), 0)).unwrap_or(Kinds::NULL)
    }

    fn size(&mut self, schema: &Object, keywords: [&str; 2], wanted: usize) -> usize {
        let [least, most] = numbers_under(schema, keywords);
        let size = (wanted as f64).min(most.unwrap_or(f64::MAX)).max(least.unwrap_or(0.0));
        let size = (size as u64).min(self.parts_left);
        self.parts_left -= size;
        size as usize
    }

    fn text(&mut self, schema: &Object, name: &str) -> String {
        let mut text = ["Sample ", &name.replace('_', " ")].concat();
        if let Some(dice) = &mut self.dice {
            text += &format!(" {}", 1 + dice.roll(99));
        }
        let natural = text.chars().count();
        let length = self.size(schema, ["minLength", "maxLength"], natural);
        if length == natural {
            return text;
        }
        text.chars().chain([' ']).cycle().take(length).collect()
    }

    fn record(&mut self, schema: &Object) -> Object {
        let mut record = Object::new();
        for (name, field) in types::properties(schema) {
            let is_required = types::required(schema).any(|key| key == name);
            if is_required || self.roll(4, 1) > 0 {
                let value = self.value(field, name);
                if is_required || types::validate(field, &value).is_ok() {
                    record.insert(name.into(), value);
                }
            }
        }
        for name in types::required(schema) {
            let field = types::member(schema, name).unwrap_or(types::anything());
            record.entry(name).or_insert_with(|| self.value(field, name));
        }
        record
    }

    fn number(&mut self, schema: &Object, is_whole: bool) -> Value {
        let bounds = |keywords| numbers_under(schema, keywords).into_iter().flatten();
        let low = bounds(["minimum", "exclusiveMinimum"]).reduce(f64::max);
        let high = bounds(["maximum", "exclusiveMaximum"]).reduce(f64::min);
        let low = low.unwrap_or_else(|| high.map_or(0.0, |high| (high - 4.0).min(0.0)));
        let high = high.unwrap_or(low + 4.0);
        let share = self.roll(9, 6) as f64 / 8.0;
        let (wanted, middle) = (low * (1.0 - share) + high * share, low / 2.0 + high / 2.0);
        let nearby = match is_whole {
            true => [wanted.round(), middle.floor(), middle.ceil()],
            false => [(wanted * 100.0).round() / 100.0, wanted, middle],
        };
        let fits = |value: &Value| types::validate(schema, value).is_ok();
        nearby.into_iter().map(number).find(fits).unwrap_or_else(|| number(wanted))
    }
}

/// A schema has so few keywords that comparing them is quicker than hashing one.
fn keyword<'a>(schema: &'a Object, name: &str) -> Option<&'a Value> {
    schema.iter().find_map(|(key, value)| (key == name).then_some(value))
}

fn numbers_under(schema: &Object, keywords: [&str; 2]) -> [Option<f64>; 2] {
    keywords.map(|name| keyword(schema, name)?.as_f64())
}

/// A whole number is written without `.0`.
pub(super) fn number(amount: f64) -> Value {
    if (amount as i64) as f64 == amount { (amount as i64).into() } else { amount.into() }
}
