//! The stated limits of the site. Each is refused with a message that names it.

/// Bytes in a request, and in a compressed file once it is unpacked.
pub const BODY_BYTES: usize = 4 << 20;
/// Bytes of all the requests that are being received or answered.
pub const BODY_BYTES_IN_ALL: usize = 64 << 20;
/// Lines in a file. Readers take memory for each, however short it is.
pub const LINES: usize = 200_000;
pub const LEVELS: usize = 2_000;
/// Squares of all the boards of a set.
pub const SQUARES: usize = 2_000_000;
/// Steps and enemy moves in replaying the solutions of a set.
pub const SET_REPLAY: usize = 30_000_000;
/// The same for one score.
pub const SCORE_REPLAY: usize = 5_000_000;
/// Stays below the usual allowance of 1,024 open files.
pub const CONNECTIONS: usize = 900;

/// Characters in a title, an author's name, an address or a search.
pub const LINE: usize = 200;
pub const NICKNAME: usize = 24;
/// Characters in the owner's reason for a refusal.
pub const REASON: usize = 2_000;
/// Items on a page of any list.
pub const PAGE: usize = 24;
