//! Code pages and the East Asian encodings, which have to be named or guessed.

use std::collections::BTreeSet;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Charset;

/// Below this many different accented letters the detector has too little to tell Latin code pages apart.
const FEW_ACCENTS: usize = 16;

/// Decodes bytes that are not valid UTF-8.
pub(super) fn guess(bytes: &[u8]) -> (String, Charset) {
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r');
    let (unicode, other): (Vec<&[u8]>, Vec<&[u8]>) =
        lines().filter(|line| !line.is_ascii()).partition(|line| str::from_utf8(line).is_ok());
    let encoding = declared(bytes).unwrap_or_else(|| detected(&other.concat()));
    let decode = |bytes| encoding.decode_without_bom_handling(bytes).0;
    // Sets are pasted together from several files, and not all of them were UTF-8.
    if encoding == WINDOWS_1252 && !unicode.is_empty() || unicode.len() > other.len() {
        let lines =
            lines().map(|line| str::from_utf8(line).map_or_else(|_| decode(line), Into::into));
        return (lines.collect(), Charset::Legacy(encoding));
    }
    (decode(bytes).into_owned(), Charset::Legacy(encoding))
}

/// `None` for an unknown label. An error holds the text before the first impossible byte.
pub(super) fn decode_as(bytes: &[u8], label: &str) -> Option<Result<(String, Charset), String>> {
    let named = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
    const CODE_PAGES: [(&str, &str); 4] =
        [("cp932", "shift_jis"), ("cp936", "gbk"), ("cp949", "euc-kr"), ("cp950", "big5")];
    let code_page = CODE_PAGES.iter().find(|(number, _)| label.eq_ignore_ascii_case(number));
    let encoding = named(code_page.map_or(label, |(_, name)| name))
        .or_else(|| named(&label.replace(['-', '_'], "")))
        .or_else(|| named(&label.to_ascii_lowercase().replace("utf16", "utf-16")))?;
    // "utf-16" leaves the byte order to the mark.
    let marked = Encoding::for_bom(bytes).map(|(marked, _)| marked);
    let is_wide = |encoding: &'static Encoding| !encoding.is_ascii_compatible();
    let encoding =
        marked.filter(|&marked| is_wide(marked) && is_wide(encoding)).unwrap_or(encoding);
    let mut decoder = encoding.new_decoder_with_bom_removal();
    let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len())?);
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    let charset = match encoding {
        _ if encoding == UTF_8 => Charset::Utf8,
        _ if [UTF_16LE, UTF_16BE].contains(&encoding) => {
            Charset::Utf16 { is_big_endian: encoding == UTF_16BE }
        }
        _ => Charset::Legacy(encoding),
    };
    Some(if result == DecoderResult::InputEmpty { Ok((text, charset)) } else { Err(text) })
}

/// The encoding in an XML declaration, unless the bytes already contradict it.
pub(crate) fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let encoding = Encoding::for_label(declared_label(bytes)?.as_bytes());
    encoding.filter(|&e| e != UTF_8 && e.is_ascii_compatible())
}

pub(crate) fn declared_label(bytes: &[u8]) -> Option<&str> {
    let head = bytes.trim_ascii_start().strip_prefix(b"<?xml")?;
    let declaration = str::from_utf8(head.split(|&byte| byte == b'>').next()?).ok()?;
    declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1).filter(|it| !it.is_empty())
}

fn detected(sample: &[u8]) -> &'static Encoding {
    // Only different bytes count, since a map may repeat one symbol any number of times.
    let variety =
        |bytes: &[u8]| bytes.iter().filter(|byte| !byte.is_ascii()).collect::<BTreeSet<_>>().len();
    let (longest_run, accents) =
        (sample.split(u8::is_ascii).map(variety).max().unwrap_or(0), variety(sample));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample[..sample.len().min(1 << 20)], false);
    let guess = detector.guess(None, Utf8Detection::Deny);
    // A name or two read as well in Korean or Japanese, but most such sets are Chinese.
    let is_hanzi =
        |run: &[u8]| run.chunks(2).all(|pair| matches!(pair, [0xb0..=0xd7, 0xa1..=0xfe]));
    if !guess.is_single_byte()
        && accents < FEW_ACCENTS
        && longest_run > 1
        && sample.split(u8::is_ascii).all(is_hanzi)
    {
        return GBK;
    }
    // Lone high bytes among ASCII letters are accents, and most often Western ones. These few bytes
    // are symbols there and common letters in Central Europe.
    let central = sample.iter().any(|byte| b"\xb3\xb9\xbe\x9a\x9e\x9c\x9f".contains(byte));
    let western =
        if guess.is_single_byte() { longest_run <= 2 && !central } else { longest_run == 1 };
    if western && accents < FEW_ACCENTS { WINDOWS_1252 } else { guess }
}
