//! What each screen remembers. `controls` changes it, and `draw` shows it.

mod browser;
mod dialog;
mod playing;
mod roaming;
mod viewport;

pub use browser::{Browser, Pane};
pub use dialog::Dialog;
pub use playing::Playing;
pub use roaming::Roaming;
pub use viewport::{LARGEST_ZOOM, Viewport};
