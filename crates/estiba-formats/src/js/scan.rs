//! Splits JavaScript into the few tokens that a level set is made of.

use crate::Place;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Token<'a> {
    /// A name, a keyword or a number.
    Word(&'a str),
    /// A string's characters, escapes resolved, each with its place.
    Quoted(Vec<(char, Place)>),
    UnclosedQuote,
    Comment(&'a str),
    Punctuation(char),
}

pub(crate) struct Scanner<'a> {
    rest: &'a str,
    place: Place,
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { rest: source, place: Place::START }
    }

    /// Where the last token ends.
    pub fn place(&self) -> Place {
        self.place
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        (self.rest, self.place) = (rest, self.place.after(taken));
        taken
    }

    fn advance_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        self.advance(self.rest.find(|c| !test(c)).unwrap_or(self.rest.len()))
    }

    fn character(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.advance(character.len_utf8());
        Some(character)
    }

    fn text(&mut self, opening: char) -> Token<'a> {
        // Word processors curl the quotes.
        let closing = match opening {
            '“' => '”',
            '‘' => '’',
            straight => straight,
        };
        let mut text = Vec::new();
        loop {
            let place = self.place;
            match self.character() {
                Some(character) if character == closing => return Token::Quoted(text),
                Some('\n') if opening != '`' => return Token::UnclosedQuote,
                Some('\\') => text.extend(self.escape().map(|character| (character, place))),
                Some(character) => text.push((character, place)),
                None => return Token::UnclosedQuote,
            }
        }
    }

    fn escape(&mut self) -> Option<char> {
        let code = match self.character()? {
            '\n' => return None,
            'n' | 'r' => return Some('\n'),
            't' => return Some('\t'),
            'x' => self.hexadecimal(2),
            'u' if self.rest.starts_with('{') => {
                self.advance(1);
                let code = u32::from_str_radix(self.advance_while(|c| c.is_ascii_hexdigit()), 16);
                self.advance(usize::from(self.rest.starts_with('}')));
                code.ok()
            }
            'u' => self.hexadecimal(4).and_then(|unit| self.with_low_surrogate(unit)),
            other => return Some(other),
        };
        Some(code.and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    fn hexadecimal(&mut self, digits: usize) -> Option<u32> {
        let code = u32::from_str_radix(self.rest.get(..digits)?, 16).ok()?;
        self.advance(digits);
        Some(code)
    }

    fn with_low_surrogate(&mut self, unit: u32) -> Option<u32> {
        if !(0xd800..0xdc00).contains(&unit) || !self.rest.starts_with("\\u") {
            return Some(unit);
        }
        self.advance(2);
        let pair = [unit as u16, self.hexadecimal(4)? as u16];
        char::decode_utf16(pair).next()?.ok().map(u32::from)
    }
}

impl<'a> Iterator for Scanner<'a> {
    type Item = (Token<'a>, Place);

    fn next(&mut self) -> Option<Self::Item> {
        self.advance_while(|c| c.is_whitespace() || c == '\u{feff}');
        let place = self.place;
        let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
        let token = if self.rest.starts_with("//") {
            Token::Comment(&self.advance_while(|c| c != '\n')[2..])
        } else if let Some(inside) = self.rest.strip_prefix("/*") {
            let (comment, rest) = inside.split_once("*/").unwrap_or((inside, ""));
            self.advance(self.rest.len() - rest.len());
            Token::Comment(comment)
        } else if self.rest.starts_with(is_word) {
            Token::Word(self.advance_while(is_word))
        } else {
            match self.character()? {
                quote @ ('"' | '\'' | '`' | '“' | '‘') => self.text(quote),
                mark => Token::Punctuation(mark),
            }
        };
        Some((token, place))
    }
}
