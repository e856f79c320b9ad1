//! Writing SLC.

use quick_xml::escape::escape;

use crate::{Collection, Entry, board, decode};

pub(crate) fn write(collection: &Collection, entries: &[&Entry]) -> String {
    let element = |name: &str, value: &str| format!("  <{name}>{}</{name}>\n", escaped(value));
    let mut xml = "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<SokobanLevels>\n".to_owned();
    xml += &element("Title", collection.title.as_deref().unwrap_or_default());
    xml += &element("Description", &collection.notes);
    xml.extend(collection.email.as_deref().map(|email| element("Email", email)));
    xml.extend(collection.url.as_deref().map(|url| element("Url", url)));
    let author = copyright(&collection.author);
    let [width, height] = largest_size(entries.iter().copied());
    xml += &format!("  <LevelCollection{author} MaxWidth=\"{width}\" MaxHeight=\"{height}\">\n");
    for entry in entries {
        xml += &format!("    {}\n", opening_tag(entry));
        let rows = board::dashed_rows(entry).unwrap_or_else(|| entry.draft.rows());
        xml.extend(rows.iter().map(|row| format!("      <L>{row}</L>\n")));
        xml += "    </Level>\n";
    }
    xml + "  </LevelCollection>\n</SokobanLevels>\n"
}

/// The largest width and the largest height.
pub(crate) fn largest_size<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> [usize; 2] {
    let drafts = entries.into_iter().map(|entry| &entry.draft);
    drafts.fold([0, 0], |[width, height], it| [width.max(it.width()), height.max(it.height())])
}

pub(crate) fn opening_tag(entry: &Entry) -> String {
    let id = entry.title.as_deref().map_or_else(|| entry.number.to_string(), escaped);
    let (width, height) = (entry.draft.width(), entry.draft.height());
    let author = copyright(&entry.author);
    format!("<Level Id=\"{id}\" Width=\"{width}\" Height=\"{height}\"{author}>")
}

fn copyright(author: &Option<String>) -> String {
    author.as_deref().map_or_else(String::new, |name| format!(" Copyright=\"{}\"", escaped(name)))
}

/// XML has no way to write most control characters, so those are replaced.
pub(crate) fn escaped(value: &str) -> String {
    escape(decode::clean(value)).into_owned()
}
