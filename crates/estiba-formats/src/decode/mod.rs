//! Bytes to clean text: compression, encodings, line ends and control characters.

#[cfg(feature = "heavy-readers")]
mod gzip;
#[cfg(feature = "heavy-readers")]
mod legacy;
mod unicode;

use estiba_rules::{limits, msg};

use crate::{Place, Problem};

/// Decodes a file. `encoding` is a label such as `gbk`, and overrides detection.
///
/// The text has `\n` for every line end. Other control characters, except tabs, become U+FFFD, so
/// that nothing read from a file can steer a terminal.
pub fn decode(bytes: &[u8], encoding: Option<&str>) -> Result<String, Problem> {
    #[cfg(feature = "heavy-readers")]
    let bytes = &*gzip::unpacked(within_limit(bytes)?)?;
    let bytes = within_limit(bytes)?;
    let text = match encoding {
        Some(label) => decode_as(bytes, label)?,
        None => unicode::detect(bytes).map_or_else(|| guess(bytes), Ok)?,
    };
    // DOS closes a text file with Ctrl-Z, and block devices pad it with zeros.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\x1a']);
    if text.bytes().take(4096).filter(|&byte| byte == 0).count() > 2 {
        return Err(Problem::error(msg!("unreadable.binary")));
    }
    Ok(clean(text))
}

fn within_limit(bytes: &[u8]) -> Result<&[u8], Problem> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(Problem::error(msg!("limit.file", limit = limits::FILE_BYTES >> 20)));
    }
    Ok(bytes)
}

#[cfg(feature = "heavy-readers")]
fn guess(bytes: &[u8]) -> Result<String, Problem> {
    Ok(legacy::guess(bytes))
}

#[cfg(feature = "heavy-readers")]
fn decode_as(bytes: &[u8], label: &str) -> Result<String, Problem> {
    let unknown = || Problem::error(msg!("unreadable.encoding-name", encoding = label));
    legacy::decode_as(bytes, label).ok_or_else(unknown)?.map_err(|good| not_in(label, &good))
}

#[cfg(not(feature = "heavy-readers"))]
fn guess(bytes: &[u8]) -> Result<String, Problem> {
    decode_as(bytes, "utf-8")
}

#[cfg(not(feature = "heavy-readers"))]
fn decode_as(bytes: &[u8], label: &str) -> Result<String, Problem> {
    if !label.eq_ignore_ascii_case("utf-8") {
        return Err(Problem::error(msg!("unreadable.encoding-name", encoding = label)));
    }
    let good = || bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    str::from_utf8(bytes).map(str::to_owned).map_err(|_| not_in(label, good()))
}

/// `good` is the text before the first byte that the encoding cannot have.
fn not_in(encoding: &str, good: &str) -> Problem {
    let place = Place::START.after(&clean(good));
    Problem::error(msg!("unreadable.encoding", encoding = encoding)).at(place)
}

/// Unifies line ends and disarms control characters.
pub(crate) fn clean(text: &str) -> String {
    let mut cleaned = String::with_capacity(text.len());
    let mut rest = text;
    let is_special = |c: char| {
        (c.is_control() && c != '\n' && c != '\t') || "\u{2028}\u{2029}\u{fffe}\u{ffff}".contains(c)
    };
    while let Some((at, special)) = rest.char_indices().find(|&(_, c)| is_special(c)) {
        cleaned.push_str(&rest[..at]);
        rest = &rest[at + special.len_utf8()..];
        match special {
            // Converting a file to CRLF twice leaves CR CR LF.
            '\r' if rest.starts_with('\n') || rest.starts_with("\r\n") => {}
            '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => cleaned.push('\n'),
            '\x0c' => {}
            _ => cleaned.push(char::REPLACEMENT_CHARACTER),
        }
    }
    cleaned + rest
}
