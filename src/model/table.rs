//! An ordered map that snapshots share until one of them changes it.

use std::{fmt, marker::PhantomData, ops::Deref, sync::Arc};

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A node's id, or the name of a variable, tool or model.
pub type Name = Arc<str>;

type Rows<V> = IndexMap<Name, V, foldhash::fast::FixedState>;

#[derive(Clone, Debug)]
pub struct Table<V>(Arc<Rows<V>>);

impl<V: Clone> Table<V> {
    /// The rows, copied first if a snapshot still holds them.
    pub fn rows_mut(&mut self) -> &mut Rows<V> {
        Arc::make_mut(&mut self.0)
    }

    /// Whether neither table has been changed since one was cloned from the other.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<V> Default for Table<V> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<V: PartialEq> PartialEq for Table<V> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.len() == other.len() && self.iter().eq(other.iter()))
    }
}

// Every number in a workflow is finite, so equality is reflexive. Saying so lets `Arc` skip the
// comparison of rows that two snapshots share.
impl Eq for super::Node {}
impl Eq for super::Edge {}

impl<V> Deref for Table<V> {
    type Target = Rows<V>;

    fn deref(&self) -> &Rows<V> {
        &self.0
    }
}

impl<V> FromIterator<(Name, V)> for Table<V> {
    fn from_iter<I: IntoIterator<Item = (Name, V)>>(rows: I) -> Self {
        Self(Arc::new(rows.into_iter().collect()))
    }
}

impl<V: Serialize> Serialize for Table<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Table<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(UniqueRows(PhantomData))
    }
}

/// Refuses a repeated key, which would otherwise replace the first in silence.
struct UniqueRows<V>(PhantomData<V>);

impl<'de, V: Deserialize<'de>> de::Visitor<'de> for UniqueRows<V> {
    type Value = Table<V>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("names, each with its value")
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Table<V>, A::Error> {
        let mut rows = Rows::default();
        while let Some(key) = map.next_key::<Name>()? {
            match rows.entry(key) {
                indexmap::map::Entry::Vacant(row) => row.insert(map.next_value()?),
                indexmap::map::Entry::Occupied(row) => {
                    return Err(de::Error::custom(format!("`{}` is given twice", row.key())));
                }
            };
        }
        Ok(Table(Arc::new(rows)))
    }
}

#[cfg(feature = "cli")]
impl<V: schemars::JsonSchema> schemars::JsonSchema for Table<V> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        format!("TableOf{}", V::schema_name()).into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        <std::collections::BTreeMap<String, V>>::json_schema(generator)
    }
}
