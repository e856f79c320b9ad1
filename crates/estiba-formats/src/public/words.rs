//! Splitting free text into words.

use std::ops::Range;

/// The longest runs of characters that pass a test.
pub(super) fn words(text: &str, is_part: fn(char) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let ranges = text.split_inclusive(move |character| !is_part(character)).map(move |piece| {
        let word = start..start + piece.trim_end_matches(|character| !is_part(character)).len();
        start += piece.len();
        word
    });
    ranges.filter(|word| !word.is_empty())
}
