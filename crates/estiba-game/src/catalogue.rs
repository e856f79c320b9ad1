//! Turns messages into sentences, from the files in `messages/`.
//!
//! A line there is `key = text`. In the text, `{name}` is an argument, and `{name|one|many}` is the
//! first word if that argument is 1 and the second otherwise.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use estiba_rules::Message;

macro_rules! messages {
    ($code:literal) => {
        messages!($code: "authoring" "commands" "editor" "files" "levels" "packs" "playing" "publishing" "site" "solving" "speech" "web" "worlds")
    };
    ($code:literal: $($topic:literal)*) => {
        concat!($(include_str!(concat!("../messages/", $code, "/", $topic, ".txt"))),*)
    };
}

/// A language that there are messages for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// `en`
    #[default]
    English,
    /// `es`
    Spanish,
}

impl Language {
    /// Every language, the default first.
    #[doc(hidden)]
    pub const ALL: [Self; 2] = [Self::English, Self::Spanish];

    /// The two-letter code.
    pub fn code(self) -> &'static str {
        ["en", "es"][self as usize]
    }

    /// The language of a locale such as `es_MX.UTF-8` or `es-ES`, if there are messages for it.
    pub fn of_locale(locale: &str) -> Option<Self> {
        let code = locale.split(|c: char| !c.is_ascii_alphabetic()).next()?;
        Self::ALL.into_iter().find(|language| code.eq_ignore_ascii_case(language.code()))
    }

    /// The message in this language.
    pub fn say(self, message: &Message) -> String {
        let Some(template) = self.templates().get(message.key) else { return message.to_string() };
        let mut pieces = template.split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for (placeholder, rest) in pieces.filter_map(|piece| piece.split_once('}')) {
            let mut parts = placeholder.split('|');
            let name = parts.next().unwrap_or_default();
            let value =
                message.arguments.iter().find(|(known, _)| *known == name).map_or("", |a| &a.1);
            text += parts.nth(usize::from(value != "1")).unwrap_or(value);
            text += rest;
        }
        text
    }

    fn templates(self) -> &'static BTreeMap<&'static str, &'static str> {
        const FILES: [&str; 2] = [messages!("en"), messages!("es")];
        static PARSED: [OnceLock<BTreeMap<&str, &str>>; 2] = [const { OnceLock::new() }; 2];
        PARSED[self as usize].get_or_init(|| {
            let lines = FILES[self as usize].lines().filter(|line| !line.starts_with('#'));
            lines.filter_map(|line| line.split_once(" = ")).collect()
        })
    }
}
