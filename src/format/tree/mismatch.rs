//! A value that is not what its place calls for, in words for the person who wrote it.

use std::fmt;

use serde::de::{self, Expected, Unexpected};

use super::{Span, Tree};
use crate::format::error::quoted;

#[derive(Debug)]
pub enum Step {
    Key(String),
    Index(usize),
}

/// Boxed because every step of reading returns one or a value.
#[derive(Debug, thiserror::Error)]
pub struct Mismatch(Box<Details>);

#[derive(Debug)]
struct Details {
    cause: String,
    /// From the value outwards.
    path: Vec<Step>,
    /// Whether the fault lies in the innermost key, not in its value.
    in_key: bool,
}

impl Mismatch {
    pub fn new(cause: impl Into<String>) -> Self {
        Self(Box::new(Details { cause: cause.into(), path: Vec::new(), in_key: false }))
    }

    pub fn in_key(mut self) -> Self {
        self.0.in_key = true;
        self
    }

    pub fn within(mut self, step: Step) -> Self {
        self.0.path.push(step);
        self
    }

    /// Places it under these keys, outermost first.
    pub fn under(self, keys: &[&str]) -> Self {
        keys.iter().rfold(self, |mismatch, &key| mismatch.within(Step::Key(key.into())))
    }

    pub fn span_in(&self, root: &Tree) -> Span {
        let (mut tree, mut key_span) = (root, None);
        for step in self.0.path.iter().rev() {
            let inner = match step {
                Step::Key(key) => tree.entry(key).map(|entry| (&entry.value, Some(entry.key_span))),
                Step::Index(index) => tree.items().get(*index).map(|item| (item, None)),
            };
            (tree, key_span) = inner.unwrap_or((tree, key_span));
        }
        key_span.filter(|_| self.0.in_key || tree.text().is_none()).unwrap_or(tree.span)
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut path = String::new();
        for step in self.0.path.iter().skip(self.0.in_key.into()).rev() {
            match step {
                Step::Key(key) if path.is_empty() => path += key,
                Step::Key(key) => path += &format!(".{key}"),
                Step::Index(index) => path += &format!("[{index}]"),
            }
        }
        if !path.is_empty() {
            write!(f, "in {}, ", quoted(&path))?;
        }
        f.write_str(&self.0.cause)
    }
}

impl de::Error for Mismatch {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::new(cause.to_string())
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Unit => "nothing".to_owned(),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "keys with values".to_owned(),
            Unexpected::Str(text) => format!("the text {}", quoted(text)),
            Unexpected::Bool(value) => quoted(&value.to_string()),
            Unexpected::Float(number) => quoted(&number.to_string()),
            other => other.to_string(),
        };
        Self::new(format!("expected {expected}, but found {found}"))
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn missing_field(key: &'static str) -> Self {
        Self::new(format!("the key `{key}` is missing"))
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        if key.contains(' ') && !known.contains(&&*key.replace(' ', "_")) {
            let advice = "between braces, a text with a comma needs quotes";
            return Self::new(format!("unknown key {}; {advice}", quoted(key))).in_key();
        }
        let nearest = nearest(key, known);
        Self::new(format!("unknown key {}; the nearest known key is `{nearest}`", quoted(key)))
            .in_key()
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::new(format!("{} is not one of `{}`", quoted(word), known.join("`, `")))
    }
}

fn nearest(key: &str, known: &[&'static str]) -> &'static str {
    let key: String = key.chars().take(64).map(|c| c.to_ascii_lowercase()).collect();
    // Jaro-Winkler favours a shared start, so `timeout` finds `timeout_seconds`.
    let likeness = |known: &str| strsim::jaro_winkler(&key, known);
    known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).copied().unwrap_or_default()
}
