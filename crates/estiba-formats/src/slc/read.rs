//! Reading SLC. No DTD is opened and no entity that a file declares is expanded.

use estiba_rules::msg;
use html_escape::decode_html_entities;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::board::BoardBuilder;
use crate::budget::Budget;
use crate::{Collection, Entry, Place, Problem, decode, metadata};

const LEVEL: &str = "<Level";

fn tag_offset(source: &str, opening: &str) -> Option<usize> {
    source.match_indices('<').map(|(at, _)| at).find(|&at| {
        let found = source[at..].split_at_checked(opening.len());
        found.is_some_and(|(name, rest)| {
            name.eq_ignore_ascii_case(opening) && !rest.starts_with(char::is_alphabetic)
        })
    })
}

pub(crate) fn root_offset(source: &str) -> Option<usize> {
    tag_offset(source, "<SokobanLevels")
}

/// The file begins as SLC does, or has SLC amid other text and no `plain_boards` beside it. A root
/// tag in the middle of a line, with no level after it, is only a mention.
pub(crate) fn is_slc(source: &str, plain_boards: impl FnOnce() -> usize) -> bool {
    let source = source.trim_start();
    root_offset(source).is_some_and(|root| {
        let begins_line = source[..root].trim_end_matches([' ', '\t']).ends_with('\n');
        root == 0
            || source.starts_with("<?")
            || source.starts_with("<!")
            || (begins_line || tag_offset(&source[root..], LEVEL).is_some()) && plain_boards() == 0
    })
}

/// Descriptions are often loose HTML, so the reader checks little of the structure.
pub(crate) fn lenient_reader(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    (config.allow_dangling_amp, config.allow_unmatched_ends, config.check_end_names) =
        (true, true, false);
    reader
}

pub(crate) fn read(source: &str) -> Result<Collection, Problem> {
    let mut parser = Parser {
        collection: Collection::default(),
        budget: Budget::new(),
        level: None,
        author: None,
        text: String::new(),
        text_place: Place::START,
    };
    let (mut rest, mut place) = (source, Place::START);
    // After a fault, reading goes on at the next level. After the root's end it goes on at the next
    // root, since people join files.
    let mut resume = root_offset(source);
    while let Some(skipped) = resume {
        (rest, place) = (&rest[skipped..], place.after(&rest[..skipped]));
        let stop = parser.read_elements(&mut rest, &mut place)?;
        resume = match stop {
            Stop::RootEnd => root_offset(rest),
            Stop::LooseBracket => Some(1),
            Stop::Fault => {
                if tag_offset(rest.get(..LEVEL.len() + 1).unwrap_or(rest), LEVEL) == Some(0) {
                    parser.open_level(None, None, place)?;
                }
                parser.report(Problem::error(msg!("malformed-xml")).at(place))?;
                rest.get(1..).and_then(|after| tag_offset(after, LEVEL)).map(|at| at + 1)
            }
            Stop::FileEnd => {
                parser.report(Problem::error(msg!("cut-short.xml")).at(place))?;
                None
            }
        };
    }
    parser.close("level")?;
    Ok(parser.collection)
}

/// Why a stretch of XML ended.
enum Stop {
    RootEnd,
    /// A `<` in the middle of text.
    LooseBracket,
    Fault,
    FileEnd,
}

struct Parser {
    collection: Collection,
    budget: Budget,
    level: Option<OpenLevel>,
    /// The author of the levels being read, where that is not the first one named.
    author: Option<String>,
    /// The text of the element that was opened last.
    text: String,
    text_place: Place,
}

struct OpenLevel {
    title: Option<String>,
    author: Option<String>,
    board: BoardBuilder,
    in_row: bool,
}

impl Parser {
    /// Reads on from `rest`, and leaves it and `place` at whatever stops the reading.
    fn read_elements(&mut self, rest: &mut &str, place: &mut Place) -> Result<Stop, Problem> {
        let (body, mut offset) = (*rest, 0);
        let mut reader = lenient_reader(body);
        reader.config_mut().expand_empty_elements = true;
        loop {
            let after_bracket =
                rest.strip_prefix('<').filter(|_| offset == reader.buffer_position() as usize);
            if after_bracket.is_some_and(|after| {
                !after.starts_with(|c: char| c.is_alphabetic() || "/!?".contains(c))
            }) {
                self.text.push('<');
                return Ok(Stop::LooseBracket);
            }
            // A quote left open would make the parser run on, through every later level.
            let is_tag = after_bracket.is_some_and(|after| after.starts_with(char::is_alphabetic));
            if is_tag && !is_closed_tag(rest) {
                return Ok(if rest[1..].contains('<') { Stop::Fault } else { Stop::FileEnd });
            }
            let event = reader.read_event();
            let end = body.floor_char_boundary(reader.buffer_position() as usize).max(offset);
            let (raw, mut is_root_end) = (&body[offset..end], false);
            match event {
                Ok(Event::Start(tag)) => self.open(&tag, *place, place.after(raw))?,
                Ok(Event::End(tag)) => {
                    let name = tag.local_name().as_ref().to_ascii_lowercase();
                    is_root_end = name == "sokobanlevels";
                    self.close(&name)?;
                }
                Ok(Event::Text(_)) => self.text += raw,
                Ok(Event::GeneralRef(_)) => self.text += &decode_html_entities(raw),
                Ok(Event::CData(data)) => self.text += &data.into_inner(),
                Ok(Event::Eof) => return Ok(Stop::FileEnd),
                Ok(_) => {}
                // The parser gives up only at the end of the file, so trying again would cost as much.
                Err(_) => return Ok(Stop::FileEnd),
            }
            (offset, *rest, *place) = (end, &body[end..], place.after(raw));
            if is_root_end {
                return Ok(Stop::RootEnd);
            }
        }
    }

    fn open_level(
        &mut self,
        title: Option<String>,
        author: Option<String>,
        place: Place,
    ) -> Result<(), Problem> {
        self.close("level")?;
        let author = author.or_else(|| self.author.clone());
        self.budget.spend(author.as_ref().map_or(0, String::len), place)?;
        self.level =
            Some(OpenLevel { title, author, board: BoardBuilder::new(place), in_row: false });
        Ok(())
    }

    fn open(&mut self, tag: &BytesStart, place: Place, inside: Place) -> Result<(), Problem> {
        match tag.local_name().as_ref().to_ascii_lowercase().as_str() {
            "levelcollection" if self.collection.entries.is_empty() => {
                self.collection.author = attribute(tag, "Copyright")
            }
            "levelcollection" => {
                self.author = attribute(tag, "Copyright")
                    .filter(|author| Some(author) != self.collection.author.as_ref())
            }
            "level" => self.open_level(attribute(tag, "Id"), attribute(tag, "Copyright"), place)?,
            "l" => {
                self.close("l")?;
                if let Some(level) = &mut self.level {
                    level.in_row = true;
                }
            }
            "title" | "description" | "email" | "url" => {}
            _ => return Ok(()),
        }
        self.text.clear();
        self.text_place = inside;
        Ok(())
    }

    fn close(&mut self, name: &str) -> Result<(), Problem> {
        match (name, &mut self.level) {
            ("l", Some(level)) if level.in_row => {
                for (index, symbol) in self.text.trim_end().chars().enumerate() {
                    level.board.put(symbol, self.text_place.shifted(index));
                }
                level.board.end_row();
                level.in_row = false;
            }
            ("level", Some(_)) => {
                self.close("l")?;
                if let Some(OpenLevel { title, author, board, .. }) = self.level.take() {
                    let number = self.collection.entries.len() + 1;
                    let entry = Entry { number, title, author, ..board.finish(&mut self.budget)? };
                    self.collection.entries.push(entry);
                }
            }
            ("title" | "email" | "url" | "description", None) => self.close_credit(name),
            _ => {}
        }
        Ok(())
    }

    /// Takes the text, so that a stray closing tag does not store it again.
    fn close_credit(&mut self, name: &str) {
        let (text, set) = (paragraphs(&std::mem::take(&mut self.text)), &mut self.collection);
        match name {
            _ if text.is_empty() => {}
            _ if !set.entries.is_empty() => metadata::add_note(&mut set.notes, &text),
            "title" => set.title = metadata::one_line(&text),
            "email" => set.email = metadata::one_line(&text),
            "url" => set.url = metadata::one_line(&text),
            _ => set.notes = text,
        }
    }

    /// A fault inside a level is that level's. The levels before it are whole.
    fn report(&mut self, fault: Problem) -> Result<(), Problem> {
        match &mut self.level {
            Some(level) => level.board.report(fault),
            None => self.collection.problems.push(fault),
        }
        self.close("level")
    }
}

/// Whether a tag ends, with its quotes closed, before the next one begins.
fn is_closed_tag(text: &str) -> bool {
    let mut quote = None;
    for (at, character) in text.char_indices().skip(1) {
        match (quote, character) {
            (None, '>') => return true,
            (None, '"' | '\'') => quote = Some(character),
            (Some(opened), _) if opened == character => quote = None,
            // People do write < in a title, but not as the start of a row or a level.
            (_, '<') if quote.is_none() || text[at + 1..].starts_with(['L', 'l', '/']) => {
                return false;
            }
            _ => {}
        }
    }
    false
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = tag.html_attributes();
    let mut attributes = attributes.with_checks(false).map_while(Result::ok);
    let found = attributes.find(|attribute| attribute.key.as_ref().eq_ignore_ascii_case(name))?;
    metadata::clean_line(&decode_html_entities(&found.value))
}

fn paragraphs(text: &str) -> String {
    let text = decode::clean(text);
    let lines: Vec<&str> =
        text.lines().map(str::trim_end).skip_while(|line| line.is_empty()).collect();
    lines.join("\n").trim_end().to_owned()
}
