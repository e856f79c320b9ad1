//! Reading SLC. No DTD is opened and no entity that a file declares is expanded.

use estiba_rules::msg;
use html_escape::decode_html_entities;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::board::BoardBuilder;
use crate::budget::Budget;
use crate::{Collection, Entry, Place, Problem, decode, keys};

const ROOT: &[u8] = b"<SokobanLevels";

fn root_offset(source: &str) -> Option<usize> {
    let mut tags = source.match_indices('<').map(|(at, _)| at);
    tags.find(|&at| {
        source.as_bytes().get(at..at + ROOT.len()).is_some_and(|tag| tag.eq_ignore_ascii_case(ROOT))
    })
}

pub(crate) fn opens(source: &str) -> bool {
    source.trim_start().starts_with('<') && is_quoted_in(source)
}

pub(crate) fn is_quoted_in(source: &str) -> bool {
    root_offset(source).is_some()
}

pub(crate) fn read(source: &str) -> Result<Collection, Problem> {
    let start = root_offset(source).unwrap_or(0);
    let body = &source[start..];
    let mut reader = Reader::from_str(body);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    // Descriptions are often loose HTML. The structure that matters is checked here.
    reader.config_mut().check_end_names = false;
    reader.config_mut().allow_unmatched_ends = true;
    let mut file = File {
        collection: Collection::default(),
        budget: Budget::new(),
        level: None,
        text: String::new(),
        text_place: Place::START,
    };
    let (mut offset, mut place) = (0, Place::START.after(&source[..start]));
    let fault = loop {
        let event = reader.read_event();
        let end = body.floor_char_boundary(reader.buffer_position() as usize).max(offset);
        let raw = &body[offset..end];
        match event {
            Ok(Event::Start(tag)) => file.open(&tag, place, place.after(raw))?,
            Ok(Event::End(tag)) => {
                let name = tag.local_name().as_ref().to_ascii_lowercase();
                if name == "sokobanlevels" {
                    break None;
                }
                file.close(&name)?;
            }
            Ok(Event::Text(_)) => file.text += raw,
            Ok(Event::GeneralRef(_)) => file.text += &decode_html_entities(raw),
            Ok(Event::CData(data)) => file.text += &data.into_inner(),
            Ok(Event::Eof) => break Some(msg!("cut-short.xml")),
            Ok(_) => {}
            Err(error) => break Some(msg!("malformed-xml", cause = error)),
        }
        (offset, place) = (end, place.after(raw));
    };
    file.finish(fault.map(|message| Problem::error(message).at(place)))
}

struct File {
    collection: Collection,
    budget: Budget,
    level: Option<OpenLevel>,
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

impl File {
    fn open(&mut self, tag: &BytesStart, place: Place, inside: Place) -> Result<(), Problem> {
        match tag.local_name().as_ref().to_ascii_lowercase().as_str() {
            "levelcollection" => {
                let author = attribute(tag, "Copyright");
                self.collection.author = self.collection.author.take().or(author);
            }
            "level" => {
                self.close("level")?;
                let (title, author) = (attribute(tag, "Id"), attribute(tag, "Copyright"));
                self.level = Some(OpenLevel {
                    title,
                    author,
                    board: BoardBuilder::new(place),
                    in_row: false,
                });
            }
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
        let line = |text: &str| keys::one_line(&decode::clean(text));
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
            ("title", None) => self.collection.title = line(&self.text),
            ("email", None) => self.collection.email = line(&self.text),
            ("url", None) => self.collection.url = line(&self.text),
            ("description", None) => self.collection.notes = paragraphs(&self.text),
            _ => {}
        }
        Ok(())
    }

    /// A fault inside a level is that level's. The levels before it are whole.
    fn finish(mut self, fault: Option<Problem>) -> Result<Collection, Problem> {
        match (&mut self.level, fault) {
            (Some(level), Some(fault)) => level.board.report(fault),
            (_, fault) => self.collection.problems.extend(fault),
        }
        self.close("level")?;
        Ok(self.collection)
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = tag.html_attributes();
    let mut attributes = attributes.with_checks(false).map_while(Result::ok);
    let found = attributes.find(|attribute| attribute.key.as_ref().eq_ignore_ascii_case(name))?;
    keys::one_line(&decode::clean(&decode_html_entities(&found.value)))
}

fn paragraphs(text: &str) -> String {
    let text = decode::clean(text);
    let lines: Vec<&str> =
        text.lines().map(str::trim_end).skip_while(|line| line.is_empty()).collect();
    lines.join("\n").trim_end().to_owned()
}
