//! The bytes behind each character of a file, so that what is copied is never encoded anew.

use std::borrow::Cow;

use encoding_rs::Encoding;

use super::edits::Piece;
use crate::Problem;
use crate::decode::{self, Charset, gzip};

pub(super) struct Bytes<'a> {
    /// Unpacked.
    bytes: Cow<'a, [u8]>,
    was_packed: bool,
    label: Option<&'a str>,
    charset: Charset,
    /// With its own line ends and control characters.
    raw: String,
    text: String,
    /// For each character of `text`, and for its end: where it begins in `raw` and in `bytes`.
    starts: Vec<[u32; 2]>,
}

impl<'a> Bytes<'a> {
    pub fn new(file: &'a [u8], label: Option<&'a str>) -> Result<Self, Problem> {
        let bytes = gzip::unpacked(file)?;
        let (raw, mut charset) = decode::raw(&bytes, label)?;
        if bytes.is_ascii() && label.is_none() && charset == Charset::Utf8 {
            charset = decode::declared(&bytes).map_or(charset, Charset::Legacy);
        }
        let body = decode::body(&raw);
        let skipped = body.as_ptr() as usize - raw.as_ptr() as usize;
        let (mut starts, mut dropped) = (Vec::new(), None);
        let offsets =
            raw.char_indices().chain([(raw.len(), '\0')]).zip(offsets(&bytes, &raw, charset));
        for ((at, character), byte) in
            offsets.filter(|((at, _), _)| (skipped..=skipped + body.len()).contains(at))
        {
            let start = dropped.take().unwrap_or([at as u32, byte as u32]);
            match body.get(at - skipped + character.len_utf8()..) {
                Some(rest) if decode::is_dropped(character, rest) => dropped = Some(start),
                _ => starts.push(start),
            }
        }
        let (text, was_packed) = (decode::clean(body), matches!(bytes, Cow::Owned(_)));
        Ok(Self { bytes, was_packed, label, charset, raw, text, starts })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The file made of these pieces, and its text. It moves to UTF-8 only if its own encoding cannot
    /// hold the new text, or would be guessed wrongly with it.
    pub fn with(&self, pieces: &[Piece]) -> (Vec<u8>, String) {
        let unicode = self.join(pieces, 0, self.raw.as_bytes(), Charset::Utf8);
        let unicode = String::from_utf8_lossy(&unicode);
        let (mut bytes, mut text) = (
            self.join(pieces, 1, &self.bytes, self.charset),
            decode::clean(decode::body(&unicode)),
        );
        if matches!(self.charset, Charset::Legacy(_))
            && !decode::decode(&bytes, self.label).is_ok_and(|it| it == text)
        {
            bytes = declaring_utf8(&unicode).into_bytes();
            text = declaring_utf8(&text);
        }
        (if self.was_packed { gzip::packed(&bytes) } else { bytes }, text)
    }

    /// `side` picks the offsets that count in `source`.
    fn join(&self, pieces: &[Piece], side: usize, source: &[u8], charset: Charset) -> Vec<u8> {
        let (length, offset) =
            (self.starts.len() - 1, |index: usize| self.starts[index][side] as usize);
        let (mut bytes, mut near, mut added_end) = (source[..offset(0)].to_vec(), 0, 0);
        for piece in pieces {
            let text = match piece {
                Piece::Copied(span) if span.is_empty() => continue,
                Piece::Copied(span) => {
                    near = span.end.min(length);
                    bytes.extend(&source[offset(span.start.min(length))..offset(near)]);
                    // The document adds a line end to a last line that has none.
                    if span.end > length { "\n" } else { "" }
                }
                Piece::New(text) => text,
            };
            let line_end = self.line_end_near(near);
            bytes.extend(encode(&text.replace('\n', line_end), charset));
            added_end = if text.ends_with('\n') { encode(line_end, charset).len() } else { 0 };
        }
        if !self.text.ends_with('\n') {
            bytes.truncate(bytes.len() - added_end);
        }
        bytes.extend(&source[offset(length)..]);
        bytes
    }

    /// That of the line with this character, or else of the one before.
    fn line_end_near(&self, index: usize) -> &str {
        let (before, after) = self.raw.split_at(self.starts[index][0] as usize);
        let end = after.find(['\r', '\n']).map(|at| &after[at..]);
        let last = || {
            before
                .rfind(['\r', '\n'])
                .map(|at| &before[at - usize::from(before[..=at].ends_with("\r\n"))..])
        };
        let end = end.or_else(last).unwrap_or("\n");
        ["\r\r\n", "\r\n", "\r"].into_iter().find(|known| end.starts_with(known)).unwrap_or("\n")
    }
}

/// Where each character of `text` begins in `bytes`, and where the last one ends.
fn offsets(bytes: &[u8], text: &str, charset: Charset) -> Vec<usize> {
    let width = |character: char| match charset {
        Charset::Utf16 { .. } => 2 * character.len_utf16(),
        Charset::Utf32 { .. } => 4,
        _ => character.len_utf8(),
    };
    let Charset::Legacy(encoding) = charset else {
        // A decoder may have taken off the byte-order mark.
        let mark =
            Encoding::for_bom(bytes).filter(|_| !text.starts_with('\u{feff}')).map_or(0, |it| it.1);
        let ends = text.chars().scan(mark, |end, character| {
            *end += width(character);
            Some((*end).min(bytes.len()))
        });
        return [mark].into_iter().chain(ends).collect();
    };
    let mut done =
        if bytes.starts_with(b"\xef\xbb\xbf") && !text.starts_with('ï') { 3 } else { 0 };
    let mut offsets = Vec::new();
    let lines = bytes[done..].split_inclusive(|byte| b"\r\n".contains(byte));
    for (line, decoded) in lines.zip(text.split_inclusive(['\r', '\n'])) {
        let count = offsets.len() + decoded.chars().count();
        if line == decoded.as_bytes() {
            offsets.extend(decoded.char_indices().map(|(at, _)| done + at));
        } else {
            let (mut decoder, mut start) = (encoding.new_decoder_without_bom_handling(), done);
            for (byte, at) in line.iter().zip(done..) {
                let mut characters = String::with_capacity(16);
                let _ = decoder.decode_to_string(&[*byte], &mut characters, false);
                for _ in characters.chars() {
                    offsets.push(std::mem::replace(&mut start, at));
                }
                start = if characters.is_empty() { start } else { at + 1 };
            }
            offsets.resize(count, start);
        }
        done += line.len();
    }
    offsets.resize(text.chars().count() + 1, done);
    offsets
}

fn encode(text: &str, charset: Charset) -> Vec<u8> {
    match charset {
        Charset::Utf8 => text.into(),
        Charset::Utf16 { is_big_endian } => {
            let unit = if is_big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
            text.encode_utf16().flat_map(unit).collect()
        }
        Charset::Utf32 { is_big_endian } => {
            let unit = if is_big_endian { u32::to_be_bytes } else { u32::to_le_bytes };
            text.chars().map(u32::from).flat_map(unit).collect()
        }
        Charset::Legacy(encoding) => encoding.encode(text).0.into(),
    }
}

/// An XML file says what it is in.
fn declaring_utf8(text: &str) -> String {
    let label = decode::declared_label(text.as_bytes());
    label.map_or_else(|| text.to_owned(), |label| text.replacen(label, "UTF-8", 1))
}
