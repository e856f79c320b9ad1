//! Making the public copy of a submitted set: as `publish` makes it, and within the site's limits.

use estiba_formats::public::{MASK, PublicCopy, PublicOptions};
use estiba_formats::{Collection, Entry, Problem};
use estiba_rules::msg;

use crate::error::{HttpResult, InputProblem};
use crate::limits;

/// Returns the copy as its text reads back, so that the two cannot differ, and what was masked.
pub fn make(
    set: &Collection,
    shows_email: bool,
) -> HttpResult<(Collection, String, Vec<InputProblem>)> {
    let mut public = PublicCopy::of(set, PublicOptions { solutions: false, email: shows_email });
    // The manual promises authors that the site does not publish comments.
    public.drop_comments();
    let PublicCopy { set: mut copy, masked } = public;
    copy.url.take_if(|url| !is_web_address(url));
    [&mut copy.title, &mut copy.author].into_iter().for_each(shorten);
    for (entry, number) in copy.entries.iter_mut().zip(1..) {
        entry.number = number;
        [&mut entry.title, &mut entry.author].into_iter().for_each(shorten);
    }
    let masked =
        masked.into_iter().map(|(level, warning)| InputProblem::of_file(level, warning)).collect();

    let text = estiba_formats::write(&copy, copy.native_format(), None).text;
    if text.len() > 2 * limits::BODY_BYTES {
        return Err(Problem::error(msg!("limit.file", limit = limits::BODY_BYTES >> 20)).into());
    }
    let read_back = estiba_formats::parse(&text)?;
    let is_intact = |(entry, public): (&Entry, &Entry)| {
        entry.id() == public.id() && !public.has_errors() && public.snapshots.is_empty()
    };
    let intact = set.entries.iter().zip(&read_back.entries).filter(|&pair| is_intact(pair)).count();
    match set.entries.len().max(read_back.entries.len()) - intact {
        0 => Ok((read_back, text, masked)),
        count => Err(Problem::error(msg!("not-copied", count = count)).into()),
    }
}

fn is_web_address(url: &str) -> bool {
    ["http://", "https://", "www."].iter().any(|start| url.starts_with(start))
        && url.len() <= limits::LINE_CHARS
        && !url.contains(char::is_whitespace)
}

fn shorten(line: &mut Option<String>) {
    if let Some(text) = line.as_mut().filter(|text| text.chars().count() > limits::LINE_CHARS) {
        *text = text.chars().take(limits::LINE_CHARS - 1).chain(MASK.chars()).collect();
    }
}
