//! The comments of a YAML file, which travel with its workflow until it is written again.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{Table, setting::is_default};

/// The comments on one part of a file, without their `#`. For the whole file, `above` is its
/// header and `beside` is what follows its last line.
#[serde_with::apply(Vec => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Comments {
    pub above: Vec<String>,
    pub beside: Vec<String>,
    /// By key, or for list items by their [`ItemLabels`].
    pub within: Table<Comments>,
}

/// Comments are no part of what a workflow is, so they never make two differ.
impl PartialEq for Comments {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Comments {
    pub fn is_empty(&self) -> bool {
        self.above.is_empty() && self.beside.is_empty() && self.within.is_empty()
    }

    /// Every comment here and within.
    pub fn all(&self) -> Vec<String> {
        let own = self.above.iter().chain(&self.beside).cloned();
        own.chain(self.within.values().flat_map(Self::all)).collect()
    }

    /// Lines that stand together are kept or dropped together.
    pub fn retain(&mut self, is_kept: fn(&str) -> bool) {
        for lines in [&mut self.above, &mut self.beside] {
            if !lines.iter().all(|line| is_kept(line)) {
                lines.clear();
            }
        }
        self.within.rows_mut().values_mut().for_each(|inner| inner.retain(is_kept));
    }
}

/// Labels the items of one list in turn: an edge by its ends, and a text by itself.
#[derive(Default)]
pub struct ItemLabels(HashMap<String, usize>);

impl ItemLabels {
    pub fn next(&mut self, ends: Option<(&str, &str)>, text: Option<&str>) -> String {
        let name = match ends {
            Some((from, to)) => format!("{from} > {to}"),
            None => text.unwrap_or_default().to_owned(),
        };
        let count = self.0.entry(name.clone()).or_default();
        *count += 1;
        format!("{name} #{count}")
    }
}
