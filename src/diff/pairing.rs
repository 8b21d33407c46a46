//! Telling which item of an old list became which of a new one.

use crate::order::Order;

/// The old version and the new, as indices into a pair of them.
pub const OLD: usize = 0;
pub const NEW: usize = 1;

/// What an item of one version is recognised by, if anything.
pub type Identity<'a> = &'a dyn Fn(usize, usize) -> Option<String>;

/// What to do with several items that have one identity.
#[derive(Clone, Copy, PartialEq)]
pub enum Lookalikes {
    PairInOrder,
    Leave,
}

pub struct Pairing {
    /// For each item of each version, its index in the other.
    pub partners: [Vec<Option<usize>>; 2],
}

impl Pairing {
    pub fn new(counts: [usize; 2]) -> Self {
        Self { partners: counts.map(|count| vec![None; count]) }
    }

    /// Pairs the items that have the same identity and no partner yet.
    pub fn pair_by(&mut self, lookalikes: Lookalikes, identity: Identity) {
        let mut items = Vec::new();
        for (version, partners) in self.partners.iter().enumerate() {
            for index in (0..partners.len()).filter(|&index| partners[index].is_none()) {
                items.extend(identity(version, index).map(|identity| (identity, version, index)));
            }
        }
        items.order_by(|a, b| a.0.cmp(&b.0));
        for alike in items.chunk_by(|a, b| a.0 == b.0) {
            if alike.len() > 2 && lookalikes == Lookalikes::Leave {
                continue;
            }
            let (old, new) = alike.split_at(alike.partition_point(|item| item.1 == OLD));
            for (&(.., old), &(.., new)) in old.iter().zip(new) {
                (self.partners[OLD][old], self.partners[NEW][new]) = (Some(new), Some(old));
            }
        }
    }
}
