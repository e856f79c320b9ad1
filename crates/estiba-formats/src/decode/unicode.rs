//! The encodings that can be recognised for certain.

/// Decodes UTF-32 with a byte-order mark, UTF-16 with or without one, and valid UTF-8.
pub(super) fn detect(bytes: &[u8]) -> Option<String> {
    match bytes {
        [0xff, 0xfe, 0, 0, ..] => Some(utf32(bytes, u32::from_le_bytes)),
        [0, 0, 0xfe, 0xff, ..] => Some(utf32(bytes, u32::from_be_bytes)),
        [0xff, 0xfe, ..] => Some(utf16(bytes, u16::from_le_bytes)),
        [0xfe, 0xff, ..] => Some(utf16(bytes, u16::from_be_bytes)),
        _ if is_wide_ascii(bytes, u16::from_le_bytes) => Some(utf16(bytes, u16::from_le_bytes)),
        _ if is_wide_ascii(bytes, u16::from_be_bytes) => Some(utf16(bytes, u16::from_be_bytes)),
        _ => str::from_utf8(bytes).ok().map(str::to_owned),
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
