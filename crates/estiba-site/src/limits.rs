//! The limits on sizes and counts that the manual states. Those on how often a client may ask are
//! in `rate_limits`.

/// Bytes in a request, and in a compressed file once it is unpacked.
pub const BODY_BYTES: usize = 4 << 20;
/// Bytes of all the requests that are being received or answered.
pub const TOTAL_BODY_BYTES: usize = 64 << 20;
/// Lines in a file. Readers take memory for each, however short it is.
pub const FILE_LINES: usize = 200_000;
pub const LEVELS: usize = 2_000;
/// Squares of all the boards of a set.
pub const SQUARES: usize = 2_000_000;
/// Steps and enemy moves in replaying the solutions of a set.
pub const SET_REPLAY: usize = 30_000_000;
/// Steps and enemy moves in replaying one score.
pub const SCORE_REPLAY: usize = 5_000_000;
/// Stays below the usual allowance of 1,024 open files.
pub const CONNECTIONS: usize = 900;

/// Characters in a title, an author's name, an e-mail address or a search.
pub const LINE_CHARS: usize = 200;
pub const NICKNAME_CHARS: usize = 24;
/// Characters in the owner's reason for a decision.
pub const REASON_CHARS: usize = 2_000;
/// Items on a page of any list.
pub const PAGE_ITEMS: usize = 24;
