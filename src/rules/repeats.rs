//! Dropping repeats from a list, with no hash table for each type of item.

use std::cmp::Ordering;

use crate::order::Order;

/// Keeps the first of each item, in order.
pub fn drop_repeats<T: Ord>(items: &mut Vec<T>) {
    if items.len() > 1 {
        let mut is_first = firsts(items.len(), &|a, b| items[a].cmp(&items[b])).into_iter();
        items.retain(|_| is_first.next() == Some(true));
    }
}

/// For each position in a list, whether no earlier one holds the same.
fn firsts(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<bool> {
    let mut sorted: Vec<_> = (0..count).collect();
    sorted.order_by(|&a, &b| compare(a, b));
    let mut is_first = vec![false; count];
    sorted.chunk_by(|&a, &b| compare(a, b).is_eq()).for_each(|same| is_first[same[0]] = true);
    is_first
}
