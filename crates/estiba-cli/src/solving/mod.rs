//! What `solve`, `optimize` and `check` share: searching many levels, and the file of results.

pub mod batch;
pub mod notes;
pub mod previous_results;
pub mod results_file;
pub mod results_set;
