//! Reads the declarations of a set. Anything that would need running is reported instead.

use std::iter::Peekable;
use std::mem;

use estiba_rules::msg;
use html_escape::decode_html_entities;

use super::scan::{Scanner, Token};
use crate::board::BoardBuilder;
use crate::budget::Budget;
use crate::metadata::{self, Field};
use crate::{Collection, Entry, Place, Problem, decode};

pub(crate) const KEYWORDS: &[&str] = &["var", "let", "const", "export", "window"];

/// Goes before a note of a level that would otherwise be read as its title or its author.
pub(crate) const NOTE: &str = "Note: ";

/// The limit of warnings about other declarations, since a whole program may stand beside a set.
const MAX_WARNINGS: usize = 100;

/// The file begins with an assignment and declares a level. After other text, whose notes may quote
/// a declaration, it must declare at least as many levels as that text has `plain_boards`.
pub(crate) fn is_js_set(source: &str, plain_boards: impl FnOnce() -> usize) -> bool {
    let code = Scanner::new(source).filter(|(token, _)| !matches!(token, Token::Comment(_)));
    if code.take(3).any(|(token, _)| token == Token::Punctuation('='))
        && declares_level(source, false)
    {
        return true;
    }
    let boards = plain_boards();
    declares_level(source, boards == 0)
        && read(source).ok().is_none_or(|set| set.entries.len() >= boards.max(1))
}

/// With `anywhere`, the declaration need not begin its line.
fn declares_level(source: &str, anywhere: bool) -> bool {
    source.match_indices('_').any(|(underscore, _)| {
        let parts = underscore.checked_sub(5).and_then(|at| source.split_at_checked(at));
        let Some((before, name)) = parts else { return false };
        let after = name[6..].trim_start_matches(|c: char| c.is_ascii_digit());
        let begins_line = || {
            let lead = before.trim_end_matches([' ', '\t']).trim_end_matches(char::is_alphabetic);
            lead.trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|last| last == '\n')
        };
        level_number(&name[..name.len() - after.len()]).is_some()
            && after.trim_start().starts_with('=')
            && (anywhere || begins_line())
    })
}

pub(crate) fn level_number(name: &str) -> Option<usize> {
    let (prefix, digits) = name.split_once('_')?;
    digits.parse().ok().filter(|_| prefix.eq_ignore_ascii_case("nivel"))
}

/// The right side of an assignment: strings joined by `+`, or a number.
#[derive(Default)]
struct Value {
    strings: Vec<Vec<(char, Place)>>,
    fault: Option<Problem>,
    /// The comments among the strings, and at the end of their last line.
    comments: Vec<String>,
    last_line: u32,
}

impl Value {
    /// Semicolons are optional, so the next declaration also ends a value. A value with an error
    /// runs to the end of its statement, or the rest of it would be reported again.
    fn ends_at(&self, token: &Token, awaits_operand: bool) -> bool {
        let is_complete = !awaits_operand && self.fault.is_none();
        match token {
            Token::Word(word) => {
                is_complete || metadata::is_one_of(word, KEYWORDS) || level_number(word).is_some()
            }
            Token::Punctuation(mark) => *mark == ';' || is_complete && !"+().[?*/-".contains(*mark),
            _ => false,
        }
    }

    fn text(&self) -> String {
        let characters = self.strings.iter().flatten().map(|&(character, _)| character);
        decode_entities(&String::from_iter(characters))
    }
}

/// The game puts these strings into a page, so they hold HTML entities.
pub(crate) fn decode_entities(html: &str) -> String {
    decode::clean(&decode_html_entities(html))
}

struct Parser<'a> {
    tokens: Peekable<Scanner<'a>>,
    collection: Collection,
    budget: Budget,
    /// Comments that wait for the declaration they stand above.
    comments: Vec<String>,
    stated_count: Option<(String, Place)>,
    /// The level declared last, which `+=` may still add to.
    level: Option<(usize, Value, Place)>,
}

pub(crate) fn read(source: &str) -> Result<Collection, Problem> {
    let mut parser = Parser {
        tokens: Scanner::new(source).peekable(),
        collection: Collection::default(),
        budget: Budget::new(),
        comments: Vec::new(),
        stated_count: None,
        level: None,
    };
    let mut first_code = None;
    while let Some((token, place)) = parser.tokens.next() {
        match token {
            Token::Comment(text) => match &mut parser.level {
                Some((_, value, _)) if value.last_line == place.line => {
                    value.comments.extend(comment_lines(text))
                }
                _ => parser.comments.extend(comment_lines(text)),
            },
            Token::Word(name) if parser.accept(Token::Punctuation('=')) => {
                parser.declare(name, place)?
            }
            Token::Word(name)
                if level_number(name).is_some()
                    && parser.accept(Token::Punctuation('+'))
                    && parser.accept(Token::Punctuation('=')) =>
            {
                parser.append(name, place)?
            }
            Token::Word(word) if metadata::is_one_of(word, KEYWORDS) => {}
            Token::Punctuation(';' | ',' | '.') => {}
            _ => first_code = first_code.or(Some(place)),
        }
    }
    let skipped = first_code.map(|place| Problem::warning(msg!("script.skipped")).at(place));
    parser.collection.problems.extend(skipped);
    parser.close_level()?;
    Ok(parser.finish())
}

impl<'a> Parser<'a> {
    fn accept(&mut self, wanted: Token<'a>) -> bool {
        self.tokens.next_if(|(token, _)| *token == wanted).is_some()
    }

    fn append(&mut self, name: &str, place: Place) -> Result<(), Problem> {
        let Some((number, mut value, start)) =
            self.level.take_if(|level| Some(level.0) == level_number(name))
        else {
            return self.declare(name, place);
        };
        let more = self.value(place);
        value.strings.extend(more.strings);
        value.comments.extend(more.comments);
        (value.fault, value.last_line) = (value.fault.or(more.fault), more.last_line);
        self.level = Some((number, value, start));
        Ok(())
    }

    fn close_level(&mut self) -> Result<(), Problem> {
        let Some((number, mut value, place)) = self.level.take() else { return Ok(()) };
        let comments = mem::take(&mut value.comments);
        let mut entry = Entry { number, ..board(value, place).finish(&mut self.budget)? };
        comments.iter().for_each(|line| store_level_comment(&mut entry, line));
        entry.notes.truncate(entry.notes.trim_end().len());
        self.collection.entries.push(entry);
        Ok(())
    }

    fn declare(&mut self, name: &str, place: Place) -> Result<(), Problem> {
        self.close_level()?;
        let mut comments = mem::take(&mut self.comments);
        let mut value = self.value(place);
        comments.append(&mut value.comments);
        if let Some(number) = level_number(name) {
            self.level = Some((number, Value { comments, ..value }, place));
            return Ok(());
        }
        comments.iter().for_each(|line| metadata::add_note(&mut self.collection.notes, line));
        let text = metadata::one_line(&value.text());
        if let Some(fault) = value.fault {
            if self.collection.problems.len() < MAX_WARNINGS {
                self.collection.problems.push(Problem::warning(fault.message).at(fault.place));
            }
            return Ok(());
        }
        match (name.to_ascii_lowercase().as_str(), text) {
            ("numniveles", text) => self.stated_count = text.map(|count| (count, place)),
            ("nombredenivel", text) => self.collection.title = text,
            ("autordenivel", text) => self.collection.author = text,
            ("urldenivel", text) => self.collection.url = text,
            ("maildenivel", text) => self.collection.email = text,
            (_, Some(text)) => {
                metadata::add_note(&mut self.collection.notes, &format!("{name}: {text}"))
            }
            (_, None) => {}
        }
        Ok(())
    }

    fn value(&mut self, start: Place) -> Value {
        let (mut value, mut awaits_operand) = (Value::default(), true);
        while let Some((token, place)) =
            self.tokens.next_if(|(token, _)| !value.ends_at(token, awaits_operand))
        {
            let fault = match token {
                Token::Comment(text) => {
                    let is_own = awaits_operand || place.line == value.last_line;
                    if is_own { &mut value.comments } else { &mut self.comments }
                        .extend(comment_lines(text));
                    continue;
                }
                Token::Punctuation('+' | '(' | ')') => {
                    awaits_operand = token != Token::Punctuation(')');
                    continue;
                }
                Token::Quoted(text) => {
                    value.strings.push(text);
                    None
                }
                Token::Word(digits) if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                    value.strings.push(digits.chars().map(|digit| (digit, place)).collect());
                    None
                }
                Token::UnclosedQuote => Some(msg!("script.unclosed")),
                _ => Some(msg!("script.not-text")),
            };
            value.fault = value.fault.or(fault.map(|message| Problem::error(message).at(place)));
            (awaits_operand, value.last_line) = (false, place.line);
        }
        if awaits_operand {
            let next = self.tokens.peek().map(|(token, _)| token);
            let is_level = matches!(next, Some(Token::Word(word)) if level_number(word).is_some());
            if value.strings.is_empty() || is_level {
                value.fault.get_or_insert(Problem::error(msg!("script.not-text")).at(start));
            }
        }
        value
    }

    fn finish(self) -> Collection {
        let Self { mut collection, comments, stated_count, .. } = self;
        comments.iter().for_each(|line| metadata::add_note(&mut collection.notes, line));
        collection.notes.truncate(collection.notes.trim_end().len());
        collection.entries.sort_by_key(|entry| entry.number);
        let mut previous = 0;
        for entry in &mut collection.entries {
            if entry.number != previous + 1 {
                let message = msg!("numbering", number = entry.number, expected = previous + 1);
                entry.problems.push(Problem::warning(message).at(entry.place));
            }
            previous = entry.number.min(usize::MAX - 1);
        }
        let found = collection.entries.len();
        if let Some((stated, place)) =
            stated_count.filter(|(stated, _)| stated.parse() != Ok(found))
        {
            let message = msg!("count-mismatch", stated = stated, found = found);
            collection.problems.push(Problem::warning(message).at(place));
        }
        collection
    }
}

fn comment_lines(text: &str) -> Vec<String> {
    let trimmed = |line: &str| line.strip_prefix(' ').unwrap_or(line).trim_end().to_owned();
    decode_entities(text).split('\n').map(trimmed).collect()
}

pub(crate) fn passes_for_credit(line: &str) -> bool {
    let field = metadata::field(line.trim_start_matches(NOTE));
    matches!(field, Some((Field::Title | Field::Author, _)))
}

fn store_level_comment(entry: &mut Entry, line: &str) {
    if !metadata::field(line).is_some_and(|(field, value)| entry.fill(field, value)) {
        let note = line.strip_prefix(NOTE).filter(|note| passes_for_credit(note));
        metadata::add_note(&mut entry.notes, note.unwrap_or(line));
    }
}

fn board(value: Value, place: Place) -> BoardBuilder {
    let mut board = BoardBuilder::new(place);
    if let Some(fault) = value.fault {
        board.report(fault);
    }
    let is_break = |item: Option<&(char, Place)>| item.is_some_and(|&(c, _)| c == '|' || c == '\n');
    for pair in value.strings.windows(2) {
        if let (Some(end), Some(next)) = (pair[0].last(), pair[1].first())
            && next.1.line > end.1.line
            && !is_break(Some(end))
            && !is_break(Some(next))
        {
            board.report(Problem::warning(msg!("script.missing-bar")).at(end.1));
        }
    }
    let mut previous = '|';
    for &(symbol, place) in value.strings.iter().flatten() {
        match symbol {
            '\n' if previous == '|' => {}
            '|' | '\n' => board.end_row(),
            _ => board.put(symbol, place),
        }
        previous = symbol;
    }
    board
}
