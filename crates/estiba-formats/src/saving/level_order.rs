//! Putting the levels of a file into their new order.

use super::edits::{Document, Edits, Piece, Span, changes};
use super::outline::Outline;
use crate::Collection;

/// Edits the levels that stay where they are, and moves, adds and deletes the others. Whatever else
/// stands between levels stays. The error is the position of a level that cannot be placed.
pub(super) fn edit(
    outline: &dyn Outline,
    document: &Document,
    old: &Collection,
    new: &Collection,
    attempts: &[usize],
    edits: &mut Edits,
) -> Result<(), usize> {
    let spans = outline.levels();
    let file_index =
        |position: usize| new.entries[position].file_index.filter(|&it| it < spans.len());
    let body = |position: usize| {
        let entry = &new.entries[position];
        let Some(index) = file_index(position).filter(|_| attempts[position] == 0) else {
            let text = outline.new_level(entry, position, attempts[position]).ok_or(position)?;
            return Ok(vec![Piece::New(text)]);
        };
        let mut edits = Edits::default();
        outline.edit_level(&old.entries[index], entry, position, &mut edits);
        Ok::<_, usize>(edits.pieces(spans[index].clone()))
    };
    let before: Vec<Option<usize>> = (0..spans.len()).map(Some).collect();
    let after: Vec<Option<usize>> = (0..new.entries.len()).map(file_index).collect();
    let changes = changes(&before, &after);
    if !changes.is_empty() && old.holds_only_rows {
        return Err(changes[0].1.start);
    }
    let mut in_file = spans.clone();
    in_file.sort_by_key(|span| span.start);
    let separator = usual_separator(document, &in_file).unwrap_or_else(|| outline.separator());
    let (mut from, mut to) = (0, 0);
    let end = (spans.len()..spans.len(), after.len()..after.len());
    for (gone, added) in changes.into_iter().chain([end]) {
        // New levels take the places of those that go, as far as there are any.
        let shared = gone.len().min(added.len());
        for (index, position) in (from..gone.start + shared).zip(to..) {
            let pieces = body(position)?;
            let is_same = matches!(&pieces[..], [Piece::Copied(span)] if *span == spans[index]);
            if !is_same {
                edits.put(spans[index].clone(), pieces);
            }
        }
        for span in &spans[gone.start + shared..gone.end] {
            edits.remove(with_margin(document, &in_file, span, gone.start + shared > 0));
        }
        for position in added.start + shared..added.end {
            let (mut pieces, gap) = (body(position)?, Piece::New(separator.clone()));
            let offset = match ((gone.start + shared).checked_sub(1), spans.first()) {
                (None, Some(first)) => {
                    pieces.push(gap);
                    first.start
                }
                (previous, _) => {
                    pieces.insert(0, gap);
                    previous.map_or(document.trimmed(document.whole()).end, |it| spans[it].end)
                }
            };
            edits.put(offset..offset, pieces);
        }
        (from, to) = (gone.end, added.end);
    }
    Ok(())
}

fn usual_separator(document: &Document, spans: &[Span]) -> Option<String> {
    let gaps = spans.windows(2).map(|pair| pair[0].end..pair[1].start.max(pair[0].end));
    let blank = gaps.filter(|gap| document.trimmed(gap.clone()).is_empty());
    let mut blank: Vec<String> = blank.map(|gap| document.text(gap)).collect();
    blank.sort();
    blank.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map(|same| same[0].clone())
}

/// A level's span with the white space before it or, where no level stays before it, after it.
fn with_margin(document: &Document, spans: &[Span], span: &Span, is_backward: bool) -> Span {
    let index = spans.partition_point(|other| other.start < span.start);
    if is_backward {
        let start = index.checked_sub(1).map_or(0, |it| spans[it].end).min(span.start);
        document.trailing_space(start..span.start).start..span.end
    } else {
        let end = spans.get(index + 1).map_or(span.end, |next| next.start).max(span.end);
        span.start..document.leading_space(span.end..end).end
    }
}
