//! The nodes that wait to be expanded.

use std::collections::BTreeMap;

/// The lowest goes first.
pub(crate) type Priority = (u32, u32);

/// A generous size of a map entry with its smallest allocation.
const BUCKET_BYTES: usize = 128;

/// Among equals the newest node goes first, which follows one promising line to its end.
#[derive(Default)]
pub(crate) struct Frontier {
    buckets: BTreeMap<Priority, Vec<u32>>,
    capacity: usize,
}

impl Frontier {
    pub fn push(&mut self, priority: Priority, node: u32) {
        let bucket = self.buckets.entry(priority).or_default();
        self.capacity -= bucket.capacity();
        bucket.push(node);
        self.capacity += bucket.capacity();
    }

    pub fn pop(&mut self) -> Option<u32> {
        let mut first = self.buckets.first_entry()?;
        let node = first.get_mut().pop();
        if first.get().is_empty() {
            self.capacity -= first.remove().capacity();
        }
        node
    }

    pub fn bytes(&self) -> usize {
        self.capacity * size_of::<u32>() + self.buckets.len() * BUCKET_BYTES
    }
}
