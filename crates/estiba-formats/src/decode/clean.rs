//! Line ends and control characters.

/// What a zero byte becomes.
pub(crate) const NUL: char = '␀';

/// DOS ends a text file with Ctrl-Z, and block devices pad it with zeros.
pub(crate) fn without_padding(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\x1a'])
}

/// Makes every line end a `\n`, and replaces other control characters except tabs.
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
