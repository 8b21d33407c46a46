//! IndexedDB. Records are JSON text; snapshots lie apart from them, so that lists load quickly.

use std::rc::Rc;

use idb::{KeyRange, ObjectStore, Transaction, TransactionMode};
use loopwright::order::Order;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::JsValue;

const ENTRIES: &str = "entries";
const POINTS: &str = "points";
const SNAPSHOTS: &str = "snapshots";

const AUTOMATIC_POINT_EVERY_MS: f64 = 10.0 * 60_000.0;
const AUTOMATIC_POINTS_KEPT: usize = 30;

/// A page, and how many changes it had made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Revision {
    pub writer: String,
    pub change: u32,
}

/// A workflow in the library. Its id is also the key of its snapshot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub id: String,
    pub revision: Revision,
    pub name: String,
    pub nodes: usize,
    pub saved_at: f64,
}

/// A restore point. Its key, `<workflow id>/<time>`, is also that of its snapshot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub key: String,
    /// Empty for one that was made automatically.
    pub label: String,
    pub made_at: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Save {
    pub entry: Entry,
    pub base: Option<Revision>,
    pub snapshot: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Saved {
    Done,
    /// What is stored is not this save's base, so nothing was written.
    Stale,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum StoreError {
    #[error("This browser’s storage is full or blocked")]
    Unavailable,
    #[error("It is no longer in the library")]
    Missing,
    #[error("Its record in the library is damaged")]
    Damaged,
}

impl From<idb::Error> for StoreError {
    fn from(_: idb::Error) -> Self {
        Self::Unavailable
    }
}

type Result<T> = std::result::Result<T, StoreError>;

#[derive(Clone)]
pub struct Database(Rc<idb::Database>);

impl Database {
    pub async fn open() -> Result<Self> {
        let builder = [ENTRIES, POINTS, SNAPSHOTS]
            .into_iter()
            .fold(idb::Database::builder("loopwright").version(1), |builder, name| {
                builder.add_object_store(ObjectStore::builder(name))
            });
        Ok(Self(Rc::new(builder.build().await?)))
    }

    /// The latest saved first.
    pub async fn entries(&self) -> Result<Vec<Entry>> {
        let stores = self.begin(TransactionMode::ReadOnly)?;
        let mut entries: Vec<Entry> = parse_all(stores.entries.get_all(None, None)?.await?);
        entries.order_by(|a, b| b.saved_at.total_cmp(&a.saved_at));
        Ok(entries)
    }

    pub async fn load(&self, id: &str) -> Result<(Entry, String)> {
        let stores = self.begin(TransactionMode::ReadOnly)?;
        Ok((stores.entry(id).await?.ok_or(StoreError::Missing)?, stores.snapshot(id).await?))
    }

    /// Checks the revision and writes in one transaction, so that no page can slip in between.
    pub async fn save(&self, save: &Save) -> Result<Saved> {
        let Save { entry, base, snapshot } = save;
        let stores = self.begin(TransactionMode::ReadWrite)?;
        let stored = match stores.entry(&entry.id).await {
            Err(StoreError::Damaged) => return Ok(Saved::Stale),
            stored => stored?,
        };
        if let Some(stored) = stored {
            let is_ours = stored.revision.writer == entry.revision.writer;
            if is_ours && stored.revision.change >= entry.revision.change {
                return Ok(Saved::Done);
            }
            if !is_ours && Some(&stored.revision) != base.as_ref() {
                return Ok(Saved::Stale);
            }
            stores.keep_automatic_point(&stored, entry.saved_at).await?;
        }
        put(&stores.snapshots, &entry.id, snapshot).await?;
        put(&stores.entries, &entry.id, &json(entry)).await?;
        stores.commit().await.map(|()| Saved::Done)
    }

    pub async fn delete(&self, id: &str) -> Result<()> {
        let stores = self.begin(TransactionMode::ReadWrite)?;
        stores.points.delete(points_of(id)?)?.await?;
        stores.snapshots.delete(points_of(id)?)?.await?;
        stores.snapshots.delete(JsValue::from(id))?.await?;
        stores.entries.delete(JsValue::from(id))?.await?;
        stores.commit().await
    }

    /// The oldest first.
    pub async fn points(&self, id: &str) -> Result<Vec<Point>> {
        self.begin(TransactionMode::ReadOnly)?.points(id).await
    }

    pub async fn add_point(&self, id: &str, label: &str, snapshot: &str) -> Result<()> {
        let stores = self.begin(TransactionMode::ReadWrite)?;
        stores.add_point(id, label, js_sys::Date::now(), snapshot).await?;
        stores.commit().await
    }

    pub async fn delete_point(&self, key: &str) -> Result<()> {
        let stores = self.begin(TransactionMode::ReadWrite)?;
        stores.delete_point(key).await?;
        stores.commit().await
    }

    /// Of a workflow, by its id, or of a restore point, by its key.
    pub async fn snapshot(&self, key: &str) -> Result<String> {
        self.begin(TransactionMode::ReadOnly)?.snapshot(key).await
    }

    fn begin(&self, mode: TransactionMode) -> Result<Stores> {
        let transaction = self.0.transaction(&[ENTRIES, POINTS, SNAPSHOTS], mode)?;
        Ok(Stores {
            entries: transaction.object_store(ENTRIES)?,
            points: transaction.object_store(POINTS)?,
            snapshots: transaction.object_store(SNAPSHOTS)?,
            transaction,
        })
    }
}

struct Stores {
    transaction: Transaction,
    entries: ObjectStore,
    points: ObjectStore,
    snapshots: ObjectStore,
}

impl Stores {
    async fn entry(&self, id: &str) -> Result<Option<Entry>> {
        let record = self.entries.get(JsValue::from(id))?.await?;
        record.map(|record| parse(&record).ok_or(StoreError::Damaged)).transpose()
    }

    async fn snapshot(&self, key: &str) -> Result<String> {
        let record = self.snapshots.get(JsValue::from(key))?.await?;
        record.ok_or(StoreError::Missing)?.as_string().ok_or(StoreError::Damaged)
    }

    async fn points(&self, id: &str) -> Result<Vec<Point>> {
        Ok(parse_all(self.points.get_all(Some(points_of(id)?.into()), None)?.await?))
    }

    async fn add_point(&self, id: &str, label: &str, made_at: f64, snapshot: &str) -> Result<()> {
        let point = Point { key: format!("{id}/{made_at:015}"), label: label.to_owned(), made_at };
        put(&self.snapshots, &point.key, snapshot).await?;
        put(&self.points, &point.key, &json(&point)).await
    }

    /// Keeps the version that is about to be replaced, if no point is recent.
    async fn keep_automatic_point(&self, stored: &Entry, now: f64) -> Result<()> {
        let points = self.points(&stored.id).await?;
        if points.last().is_some_and(|last| now - last.made_at < AUTOMATIC_POINT_EVERY_MS) {
            return Ok(());
        }
        self.add_point(&stored.id, "", now, &self.snapshot(&stored.id).await?).await?;
        let automatic = points.iter().rev().filter(|point| point.label.is_empty());
        for old in automatic.skip(AUTOMATIC_POINTS_KEPT - 1) {
            self.delete_point(&old.key).await?;
        }
        Ok(())
    }

    async fn delete_point(&self, key: &str) -> Result<()> {
        self.points.delete(JsValue::from(key))?.await?;
        Ok(self.snapshots.delete(JsValue::from(key))?.await?)
    }

    async fn commit(self) -> Result<()> {
        let is_committed = self.transaction.commit()?.await?.is_committed();
        is_committed.ok_or(StoreError::Unavailable)
    }
}

async fn put(store: &ObjectStore, key: &str, text: &str) -> Result<()> {
    store.put(&text.into(), Some(&key.into()))?.await?;
    Ok(())
}

fn points_of(id: &str) -> Result<KeyRange> {
    Ok(KeyRange::bound(&format!("{id}/").into(), &format!("{id}/~").into(), None, None)?)
}

fn json(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("records are plain data")
}

fn parse<T: DeserializeOwned>(record: &JsValue) -> Option<T> {
    serde_json::from_str(&record.as_string()?).ok()
}

fn parse_all<T: DeserializeOwned>(records: Vec<JsValue>) -> Vec<T> {
    records.iter().filter_map(parse).collect()
}
