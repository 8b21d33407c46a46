//! A tree as typed data. It forgives what is unambiguous: an empty value for empty text, an empty
//! list or an empty section, and a lone name for a list of one.

use serde::de::{
    self, DeserializeSeed, Deserializer, Error, Unexpected, Visitor,
    value::{MapAccessDeserializer, StrDeserializer},
};

use super::{Data, Entry, Mismatch, Step, Tree, scalar};

type Read<T> = Result<T, Mismatch>;

impl Tree<'_> {
    fn resolved(&self) -> Read<Data<'_>> {
        match &self.data {
            Data::Plain(text) => scalar::resolve(text)
                .ok_or_else(|| Mismatch::new("a number must be finite; put text in quotes")),
            Data::Text(text) => Ok(Data::Text(text.as_ref().into())),
            other => Ok(other.clone()),
        }
    }

    pub fn is_null(&self) -> bool {
        match &self.data {
            Data::Plain(text) => scalar::is_null(text),
            other => matches!(other, Data::Null),
        }
    }

    fn is_not(&self, expected: &str) -> Mismatch {
        let found = match &self.data {
            Data::Null => Unexpected::Unit,
            Data::Bool(value) => Unexpected::Bool(*value),
            Data::Number(number) => Unexpected::Float(number.as_f64().unwrap_or_default()),
            Data::Text(text) | Data::Plain(text) => Unexpected::Str(text),
            Data::List(_) => Unexpected::Seq,
            Data::Map(_) => Unexpected::Map,
        };
        Mismatch::invalid_type(found, &expected)
    }

    fn as_text(&self) -> Read<&str> {
        match &self.data {
            _ if self.is_null() => Ok(""),
            Data::Text(text) | Data::Plain(text) => Ok(text),
            Data::Map(_) => Err(Mismatch::new("expected text; if it starts with `{`, quote it")),
            _ => Err(self.is_not("text")),
        }
    }

    fn as_entries(&self) -> Read<Entries<'_, '_>> {
        match self.data {
            Data::Map(_) => Ok(Entries(self.entries())),
            _ if self.is_null() => Ok(Entries(&[])),
            _ => Err(self.is_not("keys with values")),
        }
    }
}

impl<'de> Deserializer<'de> for &Tree<'_> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.resolved()? {
            Data::Null => visitor.visit_unit(),
            Data::Bool(value) => visitor.visit_bool(value),
            Data::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(whole), _) => visitor.visit_u64(whole),
                (_, Some(whole)) => visitor.visit_i64(whole),
                _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Data::Text(text) | Data::Plain(text) => visitor.visit_str(&text),
            Data::List(items) => visitor.visit_seq(Items(items.iter().enumerate())),
            Data::Map(entries) => visitor.visit_map(Entries(&entries)),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.resolved()? {
            Data::Bool(value) => visitor.visit_bool(value),
            _ => Err(self.is_not("`true` or `false` without quotes")),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_str(self.as_text()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        if self.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let items = match &self.data {
            Data::List(items) => &items[..],
            _ if self.is_null() || self.text() == Some("") => &[],
            Data::Text(_) | Data::Plain(_) => std::slice::from_ref(self),
            _ => return Err(self.is_not("a list")),
        };
        visitor.visit_seq(Items(items.iter().enumerate()))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Read<V::Value> {
        if self.items().len() != length {
            return Err(Mismatch::new(format!("expected a list of {length} values")));
        }
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_map(self.as_entries()?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Read<V::Value> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Read<V::Value> {
        match &self.data {
            Data::Map(entries) if entries.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(Entries(entries)))
            }
            Data::Map(_) => Err(self.is_not("a word, or one key with its value")),
            _ => visitor.visit_enum(StrDeserializer::new(self.as_text()?)),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char bytes byte_buf unit unit_struct newtype_struct
        tuple identifier
    }
}

struct Items<'a, 't>(std::iter::Enumerate<std::slice::Iter<'a, Tree<'t>>>);

impl<'de> de::SeqAccess<'de> for Items<'_, '_> {
    type Error = Mismatch;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        let Some((index, item)) = self.0.next() else { return Ok(None) };
        seed.deserialize(item).map(Some).map_err(|mismatch| mismatch.within(Step::Index(index)))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

/// The entries whose values are still to be read.
struct Entries<'a, 't>(&'a [Entry<'t>]);

impl<'de> de::MapAccess<'de> for Entries<'_, '_> {
    type Error = Mismatch;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        let Some(Entry { key, .. }) = self.0.first() else { return Ok(None) };
        let read: Read<_> = seed.deserialize(StrDeserializer::new(key));
        read.map(Some).map_err(|mismatch| mismatch.under(&[key]))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        let Entry { key, value, .. } = self.0.split_off_first().expect("a key was read first");
        seed.deserialize(value).map_err(|mismatch| mismatch.under(&[key]))
    }
}
