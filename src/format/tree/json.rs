//! JSON to a tree, borrowing its text.

use std::{borrow::Cow, fmt};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Number;

use super::{Data, Entry, Span, Tree, repeated};
use crate::format::{
    Lines, ReadError,
    limits::{MAX_DEPTH, Size},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Limited {
    Yes,
    No,
}

impl<'t> Tree<'t> {
    pub(super) fn from_json(text: &'t str, limited: Limited) -> serde_json::Result<Self> {
        let mut json = serde_json::Deserializer::from_str(text);
        // The builder limits a file's depth. A report may wrap a deep value in a few levels more.
        json.disable_recursion_limit();
        let tree = Builder::new(limited).build(&mut json)?;
        json.end().map(|()| tree)
    }
}

pub fn explain(text: &str, error: &serde_json::Error) -> ReadError {
    let message = error.to_string();
    let cause = match message.rsplit_once(" at line ") {
        _ if error.is_eof() => "it stops in the middle",
        Some((cause, _)) => cause,
        None => &message,
    };
    let start = Lines::new(text).line(error.line().max(1)).1 + error.column().saturating_sub(1);
    ReadError::new(format!("the JSON is not valid: {cause}")).at(text, start..start + 1)
}

/// It only refuses; the YAML parser, which knows positions, then says why and where.
struct Builder<'t> {
    limited: Limited,
    depth: usize,
    size: Size,
    /// The members of the lists and maps still open, so that each is allocated once, at its end.
    items: Vec<Tree<'t>>,
    entries: Vec<Entry<'t>>,
}

impl<'t> Builder<'t> {
    fn new(limited: Limited) -> Self {
        Self { limited, depth: 0, size: Size::default(), items: Vec::new(), entries: Vec::new() }
    }

    fn build<D: Deserializer<'t>>(&mut self, json: D) -> Result<Tree<'t>, D::Error> {
        self.size.values += 1;
        self.require(self.size.is_within_limits())?;
        Ok(Tree { data: json.deserialize_any(self)?, span: Span::default() })
    }

    fn descend<E: de::Error>(&mut self) -> Result<(), E> {
        self.depth += 1;
        self.require(self.depth <= MAX_DEPTH)
    }

    fn require<E: de::Error>(&self, within: bool) -> Result<(), E> {
        if within || self.limited == Limited::No { Ok(()) } else { Err(E::custom("past a limit")) }
    }
}

impl<'t> DeserializeSeed<'t> for &mut Builder<'t> {
    type Value = Tree<'t>;

    fn deserialize<D: Deserializer<'t>>(self, json: D) -> Result<Tree<'t>, D::Error> {
        self.build(json)
    }
}

impl<'t> Visitor<'t> for &mut Builder<'t> {
    type Value = Data<'t>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Data<'t>, E> {
        Ok(Data::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Data<'t>, E> {
        Ok(Data::Bool(value))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Data<'t>, E> {
        Ok(Data::Number(number.into()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Data<'t>, E> {
        Ok(Data::Number(number.into()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Data<'t>, E> {
        Ok(Number::from_f64(number).map_or(Data::Null, Data::Number))
    }

    fn visit_borrowed_str<E>(self, text: &'t str) -> Result<Data<'t>, E> {
        Ok(Data::Text(Cow::Borrowed(text)))
    }

    fn visit_str<E>(self, text: &str) -> Result<Data<'t>, E> {
        Ok(Data::Text(Cow::Owned(text.to_owned())))
    }

    fn visit_seq<A: SeqAccess<'t>>(self, mut list: A) -> Result<Data<'t>, A::Error> {
        self.descend()?;
        let first = self.items.len();
        while let Some(item) = list.next_element_seed(&mut *self)? {
            self.items.push(item);
        }
        self.depth -= 1;
        Ok(Data::List(self.items.drain(first..).collect()))
    }

    fn visit_map<A: MapAccess<'t>>(self, mut map: A) -> Result<Data<'t>, A::Error> {
        self.descend()?;
        let first = self.entries.len();
        while let Some(Key(key)) = map.next_key()? {
            let value = map.next_value_seed(&mut *self)?;
            self.entries.push(Entry { key, key_span: Span::default(), value });
        }
        self.depth -= 1;
        match repeated(&self.entries[first..]) {
            Some(_) => Err(de::Error::custom("a key is repeated")),
            None => Ok(Data::Map(self.entries.drain(first..).collect())),
        }
    }
}

#[derive(serde::Deserialize)]
#[serde(transparent)]
struct Key<'t>(#[serde(borrow)] Cow<'t, str>);
