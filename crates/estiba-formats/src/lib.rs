//! Level files: bytes in, a [`Collection`] and its [`Problem`]s out, and back again.
//!
//! Reading is lenient and verdicts are strict. A reader keeps whatever it can, and says where the
//! rest went wrong.

mod board;
mod budget;
mod check;
mod collection;
#[cfg(feature = "heavy-readers")]
mod companion;
mod decode;
mod format;
#[cfg(feature = "heavy-readers")]
mod js;
mod keys;
mod link;
#[cfg(feature = "heavy-readers")]
mod loss;
mod moves;
#[cfg(feature = "heavy-readers")]
mod original;
#[cfg(feature = "heavy-readers")]
pub mod pack;
#[cfg(feature = "heavy-readers")]
mod playable;
mod problem;
pub mod progress;
#[cfg(feature = "heavy-readers")]
pub mod public;
mod read;
mod reading;
mod run_length;
mod signatures;
#[cfg(feature = "heavy-readers")]
mod slc;
mod solution_list;
#[cfg(feature = "heavy-readers")]
mod symbols;
mod text;
#[cfg(feature = "heavy-readers")]
mod world;
mod world_runs;
mod write;

pub use board::tile as tile_of_symbol;
pub use budget::limit_lines;
pub use check::{Checked, StoredSolution};
pub use collection::{Collection, Entry, Snapshot};
pub use decode::decode;
pub use format::Format;
pub use link::{VERSION as LINK_VERSION, link_fragment};
#[cfg(feature = "heavy-readers")]
pub use loss::Loss;
pub use moves::{MovesError, Script, Spelling};
#[cfg(feature = "heavy-readers")]
pub use original::{Original, ReadOptions};
#[cfg(feature = "heavy-readers")]
pub use playable::Playable;
pub use problem::{Place, Problem};
pub use read::{parse, read};
pub use reading::Reading;
pub use run_length::Counts;
pub use signatures::is_pack_or_world;
pub use solution_list::attach_solutions;
#[cfg(feature = "heavy-readers")]
pub use symbols::Symbols;
pub use text::can_hold as text_can_hold;
#[cfg(feature = "heavy-readers")]
pub use world::text as world_text;
pub use world_runs::{RunReading, inputs_in, seed_in, spell_inputs, spell_run, without_carried};
pub use write::{Written, write};
