//! Lists of lists in two allocations, for what is grouped by node or by variable.

#[derive(Clone)]
pub(super) struct Groups<T> {
    /// Every group's items, one group after another.
    pub items: Vec<T>,
    /// Where each group starts, and then where the last one ends.
    starts: Vec<usize>,
}

impl<T: Copy> Groups<T> {
    pub fn with_capacity(items: usize) -> Self {
        let mut starts = Vec::with_capacity(items + 1);
        starts.push(0);
        Self { items: Vec::with_capacity(items), starts }
    }

    /// A counting sort into `count` groups, within which the items keep their order.
    pub fn by_key(items: &[T], count: usize, key: fn(&T) -> usize) -> Self {
        let mut starts = vec![0; count + 1];
        for item in items {
            starts[key(item)] += 1;
        }
        for group in 0..count {
            starts[group + 1] += starts[group];
        }
        // Each group is filled from its end, which leaves the mark at its start.
        let mut sorted = items.to_vec();
        for item in items.iter().rev() {
            let start = &mut starts[key(item)];
            *start -= 1;
            sorted[*start] = *item;
        }
        Self { items: sorted, starts }
    }

    /// Makes a group of the items pushed since the last one.
    pub fn close_group(&mut self) {
        self.starts.push(self.items.len());
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn get(&self, group: usize) -> &[T] {
        &self.items[self.starts[group]..self.starts[group + 1]]
    }
}
