//! Bytes to clean text: compression, encodings, line ends and control characters.

mod clean;
#[cfg(feature = "all-formats")]
pub(crate) mod encoding;
#[cfg(feature = "all-formats")]
pub(crate) mod gzip;

use estiba_rules::{limits, msg};

use crate::Problem;
pub(crate) use clean::{NUL, clean, is_dropped, without_padding};

/// Decodes a file. `encoding` is a label such as `gbk`, and overrides the guess.
///
/// The text has `\n` for every line end. Other control characters, except tabs, become U+FFFD, so
/// that nothing read from a file can steer a terminal.
pub fn decode(bytes: &[u8], encoding: Option<&str>) -> Result<String, Problem> {
    let text = raw_text(within_limit(bytes)?, encoding)?;
    let text = without_padding(&text);
    // Some files separate their levels with zeros, but only binary ones have other control bytes too.
    let count = |bytes: std::ops::RangeInclusive<u8>| {
        text.bytes().take(4096).filter(|it| bytes.contains(it)).count()
    };
    if count(0..=0) > 2 && count(1..=8) + count(14..=25) > 0 {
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

#[cfg(feature = "all-formats")]
fn raw_text(bytes: &[u8], label: Option<&str>) -> Result<String, Problem> {
    Ok(encoding::decode(within_limit(&gzip::decompress(bytes)?)?, label)?.0)
}

/// This build reads only UTF-8.
#[cfg(not(feature = "all-formats"))]
fn raw_text(bytes: &[u8], label: Option<&str>) -> Result<String, Problem> {
    if let Some(label) = label.filter(|label| !label.eq_ignore_ascii_case("utf-8")) {
        return Err(Problem::error(msg!("unreadable.encoding-name", encoding = label)));
    }
    str::from_utf8(bytes).map(str::to_owned).map_err(|_| {
        let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let place = crate::Place::START.after(&clean(valid));
        Problem::error(msg!("unreadable.encoding", encoding = "UTF-8")).at(place)
    })
}
