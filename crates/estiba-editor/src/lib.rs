//! A set of levels being edited: its boards, its texts, its history, and what is known of each level.
//!
//! Squares here are those of a level's canvas, which has a margin to draw on.

mod brush;
mod canvas;
mod draft;
mod editor;
mod file;
mod finding;
mod page;
mod painting;
mod pulling;
mod review;
mod set;
mod shaping;
mod sheet;
mod solutions;
mod state;
mod storing;
mod stroke;
mod typing;

pub use draft::StoredDraft;
pub use editor::Editor;
pub use file::FileContents;
pub use finding::Finding;
pub use review::{Overlays, Review, Standing};
pub use set::Field;
pub use shaping::Reshaping;
pub use storing::Refusal;
pub use stroke::Tool;
