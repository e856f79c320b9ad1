//! Bytes to clean text: compression, encodings, line ends and control characters.

#[cfg(feature = "heavy-readers")]
pub(crate) mod gzip;
#[cfg(feature = "heavy-readers")]
mod legacy;
#[cfg(feature = "heavy-readers")]
mod unicode;

use estiba_rules::{limits, msg};

use crate::{Place, Problem};
#[cfg(feature = "heavy-readers")]
pub(crate) use legacy::{declared, declared_label};

/// How the characters of a file are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Charset {
    Utf8,
    #[cfg(feature = "heavy-readers")]
    Utf16 {
        is_big_endian: bool,
    },
    #[cfg(feature = "heavy-readers")]
    Utf32 {
        is_big_endian: bool,
    },
    #[cfg(feature = "heavy-readers")]
    Legacy(&'static encoding_rs::Encoding),
}

/// What a zero byte becomes.
pub(crate) const NUL: char = '␀';

/// Decodes a file. `encoding` is a label such as `gbk`, and overrides detection.
///
/// The text has `\n` for every line end. Other control characters, except tabs, become U+FFFD, so
/// that nothing read from a file can steer a terminal.
pub fn decode(bytes: &[u8], encoding: Option<&str>) -> Result<String, Problem> {
    #[cfg(feature = "heavy-readers")]
    let bytes = &*gzip::unpacked(within_limit(bytes)?)?;
    let (text, _) = raw(within_limit(bytes)?, encoding)?;
    let text = body(&text);
    // Some files part their levels with zeros, but only binary ones have other control bytes too.
    let count = |bytes: std::ops::RangeInclusive<u8>| {
        text.bytes().take(4096).filter(|it| bytes.contains(it)).count()
    };
    if count(0..=0) > 2 && count(1..=8) + count(14..=25) > 0 {
        return Err(Problem::error(msg!("unreadable.binary")));
    }
    Ok(clean(text))
}

/// The text with its own line ends and control characters.
pub(crate) fn raw(bytes: &[u8], encoding: Option<&str>) -> Result<(String, Charset), Problem> {
    match encoding {
        Some(label) => decode_as(bytes, label),
        None => guess(bytes),
    }
}

/// DOS closes a text file with Ctrl-Z, and block devices pad it with zeros.
pub(crate) fn body(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\x1a'])
}

fn within_limit(bytes: &[u8]) -> Result<&[u8], Problem> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(Problem::error(msg!("limit.file", limit = limits::FILE_BYTES >> 20)));
    }
    Ok(bytes)
}

#[cfg(feature = "heavy-readers")]
fn guess(bytes: &[u8]) -> Result<(String, Charset), Problem> {
    Ok(unicode::detect(bytes).unwrap_or_else(|| legacy::guess(bytes)))
}

#[cfg(feature = "heavy-readers")]
fn decode_as(bytes: &[u8], label: &str) -> Result<(String, Charset), Problem> {
    let unknown = || Problem::error(msg!("unreadable.encoding-name", encoding = label));
    legacy::decode_as(bytes, label).ok_or_else(unknown)?.map_err(|good| not_in(label, &good))
}

#[cfg(not(feature = "heavy-readers"))]
fn guess(bytes: &[u8]) -> Result<(String, Charset), Problem> {
    decode_as(bytes, "utf-8")
}

#[cfg(not(feature = "heavy-readers"))]
fn decode_as(bytes: &[u8], label: &str) -> Result<(String, Charset), Problem> {
    if !label.eq_ignore_ascii_case("utf-8") {
        return Err(Problem::error(msg!("unreadable.encoding-name", encoding = label)));
    }
    let good = || bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    str::from_utf8(bytes)
        .map(|text| (text.to_owned(), Charset::Utf8))
        .map_err(|_| not_in(label, good()))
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
            _ if is_dropped(special, rest) => {}
            '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => cleaned.push('\n'),
            '\0' => cleaned.push(NUL),
            _ => cleaned.push(char::REPLACEMENT_CHARACTER),
        }
    }
    cleaned + rest
}

/// Whether [`clean`] leaves out a character that `rest` follows.
pub(crate) fn is_dropped(character: char, rest: &str) -> bool {
    // Converting a file to CRLF twice leaves CR CR LF.
    character == '\x0c' || character == '\r' && (rest.starts_with('\n') || rest.starts_with("\r\n"))
}
