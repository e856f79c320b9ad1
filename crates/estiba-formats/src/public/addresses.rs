//! Finding e-mail addresses in free text.

use std::ops::Range;

use super::words::words;

pub(super) fn find(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_part = |character: char| character.is_alphanumeric() || "@._+-%'".contains(character);
    words(text, is_part).filter_map(|word| {
        let address = text[word.clone()].trim_end_matches(|it: char| !it.is_alphanumeric());
        is_address(address).then_some(word.start..word.start + address.len())
    })
}

pub fn is_address(text: &str) -> bool {
    let Some((name, host)) = text.rsplit_once('@') else { return false };
    name.contains(char::is_alphanumeric)
        && host.starts_with(char::is_alphanumeric)
        && host.contains('.')
        && !text.contains(char::is_whitespace)
}
