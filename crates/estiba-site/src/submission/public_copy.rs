//! The copy that everyone sees. It is built up from the fields named here, and never by taking
//! something out of the author's file, so whatever a reader learns to keep later stays private.

use std::slice;
use std::sync::Arc;

use estiba_formats::{Collection, Entry, Format, Playable, Problem};
use estiba_rules::msg;
use estiba_rules::worlds::Map;

use super::Submission;
use super::redact::{self, Redactor};
use crate::limits;
use crate::refusal::Answer;

/// Returns the copy as its text reads back, so that the two cannot differ.
pub fn make(set: &Collection, form: &Submission) -> Answer<(Collection, String)> {
    let levels: Vec<Playable> = set.entries.iter().filter_map(Playable::of).collect();
    let mut redactor = Redactor::default();
    let typed = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
    let title = typed(&form.title).or(set.title.clone());
    let title = redactor.line(title.as_deref(), &[]);

    let mut copy = Collection::default();
    copy.title = title.or_else(|| redactor.line(Some(&title_of_file(&form.file_name)), &[]));
    copy.author = typed(&form.author).or_else(|| set.author.clone()).or_else(|| sole_author(set));
    copy.author = redactor.line(copy.author.as_deref(), &[]);
    copy.url = set.url.clone().filter(|url| is_web_address(url) && redactor.text(url, &[]) == *url);
    copy.email = contact_in(set).filter(|_| form.shows_email);
    copy.notes = redactor.notes(&set.notes, &levels);
    for ((entry, level), number) in set.entries.iter().zip(&levels).zip(1..) {
        let level = slice::from_ref(level);
        let mut public = Entry::new(number, entry.draft.clone());
        public.map = entry.map.clone().map(|map| with_redacted_signs(*map, &mut redactor).into());
        public.title = redactor.line(entry.title.as_deref(), level);
        public.author = redactor.line(entry.author.as_deref(), &[]);
        public.notes = redactor.notes(&entry.notes, level);
        copy.entries.push(public);
    }

    let text = estiba_formats::write(&copy, copy.own_format(), None).text;
    if text.len() > 2 * limits::BODY_BYTES {
        return Err(Problem::error(msg!("limit.file", limit = limits::BODY_BYTES >> 20)).into());
    }
    let read_back = estiba_formats::parse(&text)?;
    let is_intact = |(entry, public): (&Entry, &Entry)| {
        entry.id() == public.id() && !public.has_errors() && public.snapshots.is_empty()
    };
    let intact = set.entries.iter().zip(&read_back.entries).filter(|&pair| is_intact(pair)).count();
    match set.entries.len().max(read_back.entries.len()) - intact {
        0 => Ok((read_back, text)),
        count => Err(Problem::error(msg!("not-copied", count = count)).into()),
    }
}

/// `niveles_my_set.js` is "my set".
fn title_of_file(name: &str) -> String {
    Format::stem_of(name.rsplit(['/', '\\']).next().unwrap_or_default()).replace('_', " ")
}

/// Many files name the author under each level, and not for the set.
fn sole_author(set: &Collection) -> Option<String> {
    let first = set.entries.first()?.author.clone();
    first.clone().filter(|_| set.entries.iter().all(|entry| entry.author == first))
}

fn is_web_address(url: &str) -> bool {
    ["http://", "https://", "www."].iter().any(|start| url.starts_with(start))
        && url.len() <= limits::LINE
        && !url.contains(char::is_whitespace)
}

fn contact_in(set: &Collection) -> Option<String> {
    let of_levels = set.entries.iter().filter_map(|entry| entry.author.as_ref());
    let mut texts = set.email.iter().chain(&set.author).chain([&set.notes]).chain(of_levels);
    texts.find_map(|text| redact::first_address(text)).map(str::to_owned)
}

fn with_redacted_signs(mut map: Map, redactor: &mut Redactor) -> Map {
    if map.legend.values().any(|kind| kind.terrain.sign.is_some()) {
        let kinds = Arc::make_mut(&mut map.legend).values_mut();
        for sign in kinds.filter_map(|kind| kind.terrain.sign.as_mut()) {
            *sign = redactor.text(sign, &[]);
        }
    }
    map
}
