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
    xml += &format!(
        "  <LevelCollection{} MaxWidth=\"{}\" MaxHeight=\"{}\">\n",
        copyright(&collection.author),
        entries.iter().map(|entry| entry.draft.width()).max().unwrap_or(0),
        entries.iter().map(|entry| entry.draft.height()).max().unwrap_or(0),
    );
    for entry in entries {
        xml += &format!("    {}\n", opening_tag(entry));
        let rows = board::dashed_rows(entry).unwrap_or_else(|| entry.draft.rows());
        xml.extend(rows.iter().map(|row| format!("      <L>{row}</L>\n")));
        xml += "    </Level>\n";
    }
    xml + "  </LevelCollection>\n</SokobanLevels>\n"
}

pub(crate) fn opening_tag(entry: &Entry) -> String {
    format!(
        "<Level Id=\"{}\" Width=\"{}\" Height=\"{}\"{}>",
        entry.title.as_deref().map_or_else(|| entry.number.to_string(), escaped),
        entry.draft.width(),
        entry.draft.height(),
        copyright(&entry.author),
    )
}

fn copyright(author: &Option<String>) -> String {
    author
        .as_deref()
        .map_or_else(String::new, |author| format!(" Copyright=\"{}\"", escaped(author)))
}

/// XML has no way to write most control characters, so those are replaced.
pub(crate) fn escaped(value: &str) -> String {
    escape(decode::clean(value)).into_owned()
}
