//! The encodings that can be recognised for certain.

use super::Charset;

/// Decodes UTF-32 with a byte-order mark, UTF-16 with or without one, and valid UTF-8.
pub(super) fn detect(bytes: &[u8]) -> Option<(String, Charset)> {
    let wide = |unit, is_big_endian| Some((utf16(bytes, unit), Charset::Utf16 { is_big_endian }));
    let widest = |unit, is_big_endian| Some((utf32(bytes, unit), Charset::Utf32 { is_big_endian }));
    match bytes {
        [0xff, 0xfe, 0, 0, ..] => widest(u32::from_le_bytes, false),
        [0, 0, 0xfe, 0xff, ..] => widest(u32::from_be_bytes, true),
        [0xff, 0xfe, ..] => wide(u16::from_le_bytes, false),
        [0xfe, 0xff, ..] => wide(u16::from_be_bytes, true),
        _ if is_wide_ascii(bytes, u16::from_le_bytes) => wide(u16::from_le_bytes, false),
        _ if is_wide_ascii(bytes, u16::from_be_bytes) => wide(u16::from_be_bytes, true),
        _ => str::from_utf8(bytes).ok().map(|text| (text.to_owned(), Charset::Utf8)),
    }
}

/// Boards are ASCII, so much of a level file in UTF-16 is a letter beside a zero byte.
fn is_wide_ascii(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> bool {
    let units = bytes.as_chunks().0.iter().take(8192).map(|&pair| unit(pair));
    units.clone().filter(|unit| (0x20..0x7f).contains(unit)).count() * 3 > units.count()
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    char::decode_utf16(bytes.as_chunks().0.iter().map(|&pair| unit(pair)))
        .map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect()
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    let decode =
        |&quad: &[u8; 4]| char::from_u32(unit(quad)).unwrap_or(char::REPLACEMENT_CHARACTER);
    bytes.as_chunks().0.iter().map(decode).collect()
}
