//! The bytes behind each character of a file, so that what is copied is never encoded anew.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::edits::Piece;
use crate::Problem;
use crate::decode::{self, encoding, gzip};

pub(super) struct EncodedFile<'a> {
    /// The file after decompression.
    bytes: Cow<'a, [u8]>,
    label: Option<&'a str>,
    encoding: &'static Encoding,
    /// The decoded text with its own line ends and control characters.
    raw: String,
    text: String,
    /// For each character of `text`, and for its end: where it begins in `raw` and in `bytes`.
    starts: Vec<[u32; 2]>,
}

impl<'a> EncodedFile<'a> {
    pub fn new(file: &'a [u8], label: Option<&'a str>) -> Result<Self, Problem> {
        let bytes = gzip::decompress(file)?;
        let (raw, mut encoding) = encoding::decode(&bytes, label)?;
        let body = decode::without_padding(&raw);
        let skipped = body.as_ptr() as usize - raw.as_ptr() as usize;
        let (mut starts, mut dropped) = (Vec::new(), None);
        let offsets = raw.char_indices().chain([(raw.len(), '\0')]).zip(offsets(&bytes, encoding));
        let in_body = skipped..=skipped + body.len();
        for ((at, character), byte) in offsets.filter(|((at, _), _)| in_body.contains(at)) {
            let start = dropped.take().unwrap_or([at as u32, byte as u32]);
            match body.get(at - skipped + character.len_utf8()..) {
                Some(rest) if decode::is_dropped(character, rest) => dropped = Some(start),
                _ => starts.push(start),
            }
        }
        // Other programs will read new text in the encoding that an XML file declares.
        if bytes.is_ascii() && label.is_none() {
            let declared = declared_label(&raw).and_then(|it| Encoding::for_label(it.as_bytes()));
            encoding = declared.map_or(encoding, Encoding::output_encoding);
        }
        Ok(Self { text: decode::clean(body), bytes, label, encoding, raw, starts })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The file made of these pieces, and its text. It moves to UTF-8 only if its own encoding cannot
    /// hold the new text, or would be guessed wrongly with it.
    pub fn assemble(&self, pieces: &[Piece]) -> (Vec<u8>, String) {
        let raw = self.join(pieces, 0, self.raw.as_bytes(), UTF_8);
        let raw = String::from_utf8_lossy(&raw);
        let mut bytes = self.join(pieces, 1, &self.bytes, self.encoding);
        let mut text = decode::clean(decode::without_padding(&raw));
        let is_unicode = self.encoding.output_encoding() == UTF_8;
        if !is_unicode && !decode::decode(&bytes, self.label).is_ok_and(|it| it == text) {
            (bytes, text) = (declaring_utf8(&raw).into_bytes(), declaring_utf8(&text));
        }
        let was_compressed = matches!(self.bytes, Cow::Owned(_));
        (if was_compressed { gzip::compress(&bytes) } else { bytes }, text)
    }

    /// `side` is 0 if `source` is the raw text, and 1 if it is the file's bytes.
    fn join(
        &self,
        pieces: &[Piece],
        side: usize,
        source: &[u8],
        encoding: &'static Encoding,
    ) -> Vec<u8> {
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
            bytes.extend(encode(&text.replace('\n', line_end), encoding));
            added_end = if text.ends_with('\n') { encode(line_end, encoding).len() } else { 0 };
        }
        if !self.text.ends_with('\n') {
            bytes.truncate(bytes.len() - added_end);
        }
        bytes.extend(&source[offset(length)..]);
        bytes
    }

    /// The line end of the line with this character, or else of the line before.
    fn line_end_near(&self, index: usize) -> &str {
        let (before, after) = self.raw.split_at(self.starts[index][0] as usize);
        let end = after.find(['\r', '\n']).map(|at| &after[at..]);
        let from = |at: usize| &before[at - usize::from(before[..=at].ends_with("\r\n"))..];
        let end = end.or_else(|| before.rfind(['\r', '\n']).map(from)).unwrap_or("\n");
        ["\r\r\n", "\r\n", "\r"].into_iter().find(|known| end.starts_with(known)).unwrap_or("\n")
    }
}

/// Where each character begins in `bytes`, and where the last one ends.
fn offsets(bytes: &[u8], encoding: &'static Encoding) -> Vec<usize> {
    let start = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (mut offsets, mut decoded) = (vec![start], String::with_capacity(32));
    for (byte, end) in bytes[start..].chunks(1).zip(start + 1..) {
        decoded.clear();
        let _ = decoder.decode_to_string(byte, &mut decoded, false);
        offsets.extend(decoded.chars().map(|_| end));
    }
    offsets
}

/// `encoding_rs` reads UTF-16, but does not write it.
fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(text).0.into(),
    }
}

/// The encoding that an XML declaration names.
fn declared_label(text: &str) -> Option<&str> {
    let declaration = text.trim_start().strip_prefix("<?xml")?.split('>').next()?;
    declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1).filter(|it| !it.is_empty())
}

fn declaring_utf8(text: &str) -> String {
    declared_label(text).map_or_else(|| text.to_owned(), |label| text.replacen(label, "UTF-8", 1))
}
