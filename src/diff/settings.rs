//! One row's changed settings as phrases, such as "rounds 30 → 15".

use foldhash::HashSet;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Versions;
use crate::model::{Condition, Edge, Http, Model, Node, Object, RunLimits, Tool, Variable};

/// What the settings that a file leaves out stand for.
pub struct Defaults(Value);

macro_rules! defaults {
    ($record:ty: $($key:ident),+) => {{
        let record = <$record>::default();
        json!({ $(stringify!($key): record.$key),+ })
    }};
}

impl Defaults {
    pub fn none() -> Self {
        Self(Value::Null)
    }

    pub fn limits() -> Self {
        Self(defaults!(RunLimits: max_visits))
    }

    pub fn model() -> Self {
        Self(defaults!(Model: timeout_seconds, retries, context_tokens))
    }

    pub fn variable() -> Self {
        Self(defaults!(Variable: input, merge))
    }

    pub fn tool() -> Self {
        let mut tool = defaults!(Tool: effect, timeout_seconds, retry_delay_seconds, backoff,
            on_error, max_result_chars);
        tool["http"] = defaults!(Http: method);
        Self(tool)
    }

    pub fn node() -> Self {
        Self(Node::defaults().into())
    }

    pub fn edge() -> Self {
        Self(defaults!(Edge: failure, fallback))
    }
}

pub fn changed_settings([old, new]: &Versions, defaults: &Defaults) -> Vec<String> {
    let mut phrases = Vec::new();
    compare("", Some(old), Some(new), &defaults.0, &mut phrases);
    phrases
}

fn compare(
    path: &str,
    old: Option<&Value>,
    new: Option<&Value>,
    default: &Value,
    out: &mut Vec<String>,
) {
    let fallback = Some(default).filter(|default| !default.is_null() && !default.is_object());
    let change = match (old.or(fallback), new.or(fallback)) {
        (old, new) if old == new => return,
        (Some(Value::Object(old)), Some(Value::Object(new))) => {
            for key in keys(old, new) {
                let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
                compare(&path, old.get(key), new.get(key), &default[key], out);
            }
            return;
        }
        (Some(Value::Array(old)), Some(Value::Array(new))) if path != "at" => {
            listed(path, old, new)
        }
        (Some(Value::String(old)), Some(Value::String(new))) => contrast(old, new),
        (old, new) => format!("{} → {}", shown(path, old), shown(path, new)),
    };
    out.push(format!("{} {change}", label(path)));
}

fn keys<'a>(old: &'a Object, new: &'a Object) -> impl Iterator<Item = &'a String> {
    new.keys().chain(old.keys().filter(|key| !new.contains_key(*key)))
}

fn label(path: &str) -> String {
    match path {
        "max_times" => "cap".into(),
        "max_tool_iterations" => "rounds".into(),
        "iteration_warning_message" => "warning".into(),
        "when" => "conditions".into(),
        "at" => "position".into(),
        nested if nested.contains('.') => nested.into(),
        key => key.replace('_', " "),
    }
}

/// "+ search, − browse".
fn listed(path: &str, old: &[Value], new: &[Value]) -> String {
    type Spelling = fn(&str, Option<&Value>) -> String;
    let only_in = |these: &[Value], others: &[Value], spell: Spelling| -> Vec<String> {
        let others: HashSet<&Value> = others.iter().collect();
        let only = these.iter().filter(|item| !others.contains(item));
        only.map(|item| spell(path, Some(item))).collect()
    };
    let (mut added, mut removed) = (only_in(new, old, shown), only_in(old, new, shown));
    // As `50` and `"50"` are.
    if added == removed {
        let exactly: Spelling = |_, item| json!(item).to_string();
        (added, removed) = (only_in(new, old, exactly), only_in(old, new, exactly));
    }
    let signed =
        |sign: char, items: Vec<String>| items.into_iter().map(move |it| format!("{sign} {it}"));
    let items: Vec<_> = signed('+', added).chain(signed('−', removed)).collect();
    if items.is_empty() { "rearranged".into() } else { items.join(", ") }
}

fn shown(path: &str, value: Option<&Value>) -> String {
    match value {
        None => "not set".into(),
        Some(Value::Bool(on)) => if *on { "yes" } else { "no" }.into(),
        Some(Value::String(text)) => format!("“{}”", excerpt(text, 0)),
        Some(Value::Array(items)) if !items.is_empty() => {
            items.iter().map(|item| shown(path, Some(item))).collect::<Vec<_>>().join(", ")
        }
        Some(other) => match Condition::deserialize(other) {
            Ok(condition) if path == "when" => condition.to_string(),
            _ => excerpt(&other.to_string(), 0),
        },
    }
}

const EXCERPT: usize = 60;
const LEAD_IN: usize = 20;

/// Both texts from just before the point where they part.
fn contrast(old: &str, new: &str) -> String {
    let shared = old.chars().zip(new.chars()).take_while(|(a, b)| a == b).count();
    let skipped = if shared + LEAD_IN < EXCERPT { 0 } else { shared - LEAD_IN };
    let rest_of_word = old.chars().skip(skipped).take(LEAD_IN).position(char::is_whitespace);
    let skipped = rest_of_word.filter(|_| skipped > 0).map_or(skipped, |rest| skipped + rest + 1);
    let is_spacing = old.split_whitespace().eq(new.split_whitespace());
    let shown = |text| excerpt(text, skipped).replace(' ', if is_spacing { "·" } else { " " });
    format!("“{}” → “{}”", shown(old), shown(new))
}

pub fn excerpt(text: &str, skipped: usize) -> String {
    let mut rest = text.chars().skip(skipped).map(|c| if c == '\n' { '↵' } else { c });
    let middle: String = rest.by_ref().take(EXCERPT).collect();
    let dots = |is_cut: bool| if is_cut { "…" } else { "" };
    [dots(skipped > 0), &middle, dots(rest.next().is_some())].concat()
}
