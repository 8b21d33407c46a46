//! A YAML or JSON document before it means anything. Every reader starts from this one shape, so
//! both syntaxes get the same checks and messages.

mod de;
mod json;
mod mismatch;
mod scalar;
mod yaml;

use std::{borrow::Cow, ops::Range, rc::Rc};

use foldhash::HashSet;
use serde::de::DeserializeOwned;

pub use mismatch::{Mismatch, Step};

use super::ReadError;

#[derive(Clone, Debug)]
pub struct Tree<'t> {
    pub data: Data<'t>,
    /// Empty unless the YAML parser made it.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Data<'t> {
    Null,
    Bool(bool),
    Number(serde_json::Number),
    Text(Cow<'t, str>),
    /// Unquoted YAML: text where text is due, and otherwise whatever it looks like.
    Plain(Cow<'t, str>),
    List(Rc<[Tree<'t>]>),
    Map(Rc<[Entry<'t>]>),
}

#[derive(Clone, Debug)]
pub struct Entry<'t> {
    pub key: Cow<'t, str>,
    pub key_span: Span,
    pub value: Tree<'t>,
}

/// Byte offsets, which the size limit keeps within 32 bits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl<'t> Tree<'t> {
    pub fn entries(&self) -> &[Entry<'t>] {
        if let Data::Map(entries) = &self.data { entries } else { &[] }
    }

    pub fn items(&self) -> &[Self] {
        if let Data::List(items) = &self.data { items } else { &[] }
    }

    pub fn entry(&self, key: &str) -> Option<&Entry<'t>> {
        self.entries().iter().find(|entry| entry.key == key)
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entry(key).map(|entry| &entry.value)
    }

    pub fn at(&self, keys: &[&str]) -> Option<&Self> {
        keys.iter().try_fold(self, |tree, key| tree.get(key))
    }

    /// What lies under these keys as a `T`. An absent value counts as an empty one.
    pub fn read_at<T: DeserializeOwned>(&self, keys: &[&str]) -> Result<T, Mismatch> {
        let empty = Tree { data: Data::Null, span: Span::default() };
        T::deserialize(self.at(keys).unwrap_or(&empty)).map_err(|mismatch| mismatch.under(keys))
    }

    pub fn text(&self) -> Option<&str> {
        if let Data::Text(text) | Data::Plain(text) = &self.data { Some(text) } else { None }
    }
}

/// The first entry whose key came before.
fn repeated<'e, 't>(entries: &'e [Entry<'t>]) -> Option<&'e Entry<'t>> {
    const FASTER_THAN_HASHING: usize = 16;
    if entries.len() <= FASTER_THAN_HASHING {
        let repeats = |&i: &usize| entries[..i].iter().any(|entry| entry.key == entries[i].key);
        return (1..entries.len()).find(repeats).map(|i| &entries[i]);
    }
    let mut seen = HashSet::default();
    entries.iter().find(|entry| !seen.insert(&*entry.key))
}

pub struct Document<'t> {
    pub text: &'t str,
    pub root: Tree<'t>,
    /// From each `#` to the end of its line.
    pub comments: Vec<Span>,
    pub is_json: bool,
}

impl<'t> Document<'t> {
    /// JSON is YAML, so the JSON parser is only a faster way to the same tree.
    pub fn parse(text: &'t str) -> Result<Self, ReadError> {
        let json_error = match Tree::from_json(text, json::Limited::Yes) {
            Ok(root) => return Ok(Self { text, root, comments: Vec::new(), is_json: true }),
            Err(error) => error,
        };
        let after_brace = text.trim_start().strip_prefix('{');
        let meant_as_json = after_brace.is_some_and(|rest| rest.trim_start().starts_with('"'));
        match yaml::parse(text) {
            Ok(document) => Ok(Self { is_json: meant_as_json, ..document }),
            Err(_) if meant_as_json && !json_error.is_data() => {
                Err(json::explain(text, &json_error))
            }
            Err(error) => Err(error),
        }
    }

    /// JSON that Loopwright wrote for itself, which no limit may lock a user out of.
    pub fn parse_own(text: &'t str) -> Result<Self, ReadError> {
        let root = Tree::from_json(text, json::Limited::No).map_err(|e| json::explain(text, &e))?;
        Ok(Self { text, root, comments: Vec::new(), is_json: true })
    }

    /// The tree with its spans, which JSON is parsed again for.
    pub fn positioned(text: &'t str) -> Option<Tree<'t>> {
        yaml::parse(text).ok().map(|document| document.root)
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, ReadError> {
        self.read_at(&[])
    }

    pub fn read_at<T: DeserializeOwned>(&self, keys: &[&str]) -> Result<T, ReadError> {
        self.root.read_at(keys).map_err(|mismatch| self.explain(&mismatch))
    }

    pub fn explain(&self, mismatch: &Mismatch) -> ReadError {
        let error = ReadError::new(mismatch.to_string());
        let root = if self.is_json { Self::positioned(self.text) } else { Some(self.root.clone()) };
        match root {
            Some(root) => error.at(self.text, mismatch.span_in(&root).range()),
            None => error,
        }
    }
}
