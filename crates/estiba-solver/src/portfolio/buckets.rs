//! A queue of items by a small number. The lowest goes first, and among equals the newest.

/// Greater values share the last bucket.
const BUCKETS: usize = 16384;

pub(super) struct Buckets<T> {
    buckets: Vec<Vec<T>>,
    lowest: usize,
    capacity: usize,
}

impl<T> Buckets<T> {
    pub fn new() -> Self {
        Self { buckets: Vec::new(), lowest: BUCKETS, capacity: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.capacity * size_of::<T>() + size_of_val(&self.buckets[..])
    }

    #[inline(always)]
    pub fn push(&mut self, value: i32, item: T) {
        let index = (value.max(0) as usize).min(BUCKETS - 1);
        if index >= self.buckets.len() {
            self.buckets.resize_with(index + 1, Vec::new);
        }
        let bucket = &mut self.buckets[index];
        if bucket.len() == bucket.capacity() {
            // By a quarter, so that memory never doubles at once.
            bucket.reserve_exact(16 + bucket.len() / 4);
            self.capacity += bucket.capacity() - bucket.len();
        }
        bucket.push(item);
        self.lowest = self.lowest.min(index);
    }

    /// Takes from the bucket that is so many `above` the lowest, going round, or if that is empty from the
    /// lowest. Returns the item's value too.
    #[inline(always)]
    pub fn pop(&mut self, above: usize) -> Option<(i32, T)> {
        while self.buckets.get(self.lowest)?.is_empty() {
            self.lowest += 1;
        }
        let index = self.lowest + above % (self.buckets.len() - self.lowest);
        let index = if self.buckets[index].is_empty() { self.lowest } else { index };
        Some((index as i32, self.buckets[index].pop()?))
    }
}
