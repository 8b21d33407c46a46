//! Handing out names, each once.

use foldhash::{HashMap, HashSet};

use crate::model::{Name, fresh_name};

#[derive(Default)]
pub(crate) struct Scope {
    taken: HashSet<Name>,
    /// Where each stem's numbering stands, so that many equal stems take linear time.
    counts: HashMap<Name, u64>,
}

impl Scope {
    /// Whether the name was free.
    pub fn claim(&mut self, name: Name) -> bool {
        self.taken.insert(name)
    }

    /// A `snake_case` name made from `text`. One that is not usable gets `fallback` in front.
    pub fn fresh(&mut self, text: &str, fallback: &str, is_usable: fn(&str) -> bool) -> Name {
        let stem = fresh_name(text, fallback, |_| false);
        let stem = if is_usable(&stem) { stem } else { format!("{fallback}_{stem}").into() };
        let count = self.counts.entry(stem.clone()).or_default();
        loop {
            *count += 1;
            let name = if *count == 1 { stem.clone() } else { format!("{stem}_{count}").into() };
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }
}
