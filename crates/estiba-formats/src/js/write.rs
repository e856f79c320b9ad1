//! Writing a set so that no text in it can become code or markup.

use crate::{Collection, Entry, board, decode};

pub(crate) fn write(collection: &Collection, entries: &[&Entry]) -> String {
    let mut script = comment(&collection.notes) + &format!("var numNiveles = {};\n", entries.len());
    let fields = [
        ("nombreDeNivel", &collection.title),
        ("autorDeNivel", &collection.author),
        ("urlDeNivel", &collection.url),
        ("mailDeNivel", &collection.email),
    ];
    for (name, value) in fields {
        script += &format!("var {name} = \"{}\";\n", string(value.as_deref().unwrap_or_default()));
    }
    for (entry, number) in entries.iter().zip(1..) {
        script.push('\n');
        script.extend(entry.title.as_ref().map(|title| comment(&format!("Title: {title}"))));
        script.extend(entry.author.as_ref().map(|author| comment(&format!("Author: {author}"))));
        for line in entry.notes.lines() {
            let mark = if super::passes_for_credit(line) { super::NOTE } else { "" };
            script += &comment(&format!("{mark}{line}\n"));
        }
        let rows: Vec<String> = board::padded_rows(&entry.draft).collect();
        script += &format!("var nivel_{number} =\n\"{}\";\n", rows.join("|\" +\n\""));
    }
    script
}

/// The game puts these values into its page as HTML, and the file may be pasted into a `<script>`.
fn html(text: &str) -> String {
    html_escape::encode_text(&decode::clean(text)).into_owned()
}

fn comment(text: &str) -> String {
    html(text).lines().map(|line| format!("// {line}").trim_end().to_owned() + "\n").collect()
}

/// Only ASCII is written, since the page that loads the file decides its encoding.
fn string(text: &str) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(b'"') => "&quot;".to_owned(),
        Ok(b'\\') => "\\\\".to_owned(),
        Ok(plain @ b' '..=b'~') => char::from(plain).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    html(text).encode_utf16().map(escape).collect()
}
