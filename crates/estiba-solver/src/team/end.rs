//! How one search ends.

use crate::board::State;

pub enum End<const N: usize> {
    /// The states from the start to the goals.
    Path(Vec<State<N>>),
    Exhausted,
}
