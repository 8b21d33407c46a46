//! Distinct names for many things at once.

use foldhash::{HashMap, HashSet};

use crate::model::Name;

#[derive(Default)]
pub struct Names {
    taken: HashSet<Name>,
    /// The last number given to each stem, so that a thousand namesakes are not tried in turn.
    numbers: HashMap<Name, usize>,
}

impl Names {
    pub fn besides(taken: impl IntoIterator<Item = Name>) -> Self {
        Self { taken: taken.into_iter().collect(), ..Self::default() }
    }

    /// The stem itself if it is free, or else with a number.
    pub fn claim(&mut self, stem: Name) -> Name {
        let mut name = stem.clone();
        let number = self.numbers.entry(stem.clone()).or_insert(1);
        while !self.taken.insert(name.clone()) {
            *number += 1;
            name = format!("{stem}_{number}").into();
        }
        name
    }
}
