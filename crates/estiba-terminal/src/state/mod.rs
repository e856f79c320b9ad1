//! What each screen remembers. `controls` changes it, and `draw` shows it.

mod dialog;
mod level_list;
mod viewport;

pub use dialog::Dialog;
pub use level_list::{LevelList, Pane};
pub use viewport::{LARGEST_ZOOM, Viewport};
