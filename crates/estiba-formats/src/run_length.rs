//! Run-length text, as boards and moves both use it: `3#`, `2(#-)` and, for moves, `r3`.

use std::fmt::Write;
use std::{iter, mem};

use estiba_rules::{limits, msg};

use crate::MovesError;

/// Where a repeat count stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Counts {
    /// `3r`
    Before,
    /// `r3`
    After,
}

impl Counts {
    /// `before` or `after`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Before => "before",
            Self::After => "after",
        }
    }
}

/// Text with the rules for reading its counts.
#[derive(Clone, Copy)]
pub(crate) struct RunLengthText<'a> {
    pub text: &'a str,
    pub counts: Counts,
    /// Characters to skip, even in the middle of a number.
    pub ignores: fn(char) -> bool,
}

struct Repeat {
    symbol: char,
    offset: usize,
    count: usize,
}

/// The lengths of the rows in a stretch of a board.
#[derive(Default)]
struct RowLengths {
    bars: usize,
    /// Before the first bar.
    first: usize,
    /// The greatest width among the rows that a bar has ended.
    widest: usize,
    /// After the last bar.
    last: usize,
}

impl RowLengths {
    fn append(&mut self, next: &Self, count: usize) {
        if next.bars == 0 {
            self.last = self.last.saturating_add(next.last.saturating_mul(count));
            return;
        }
        let joined = self.last.saturating_add(next.first);
        let between_copies = if count > 1 { next.last.saturating_add(next.first) } else { 0 };
        *self = Self {
            bars: self.bars.saturating_add(next.bars.saturating_mul(count)),
            first: if self.bars == 0 { joined } else { self.first },
            widest: self.widest.max(next.widest).max(joined).max(between_copies),
            last: next.last,
        };
    }
}

impl RunLengthText<'_> {
    /// The expanded length, without expanding. It saturates instead of overflowing.
    pub fn measure(self) -> Result<usize, MovesError> {
        let (mut length, mut open) = (0_usize, Vec::new());
        for run in self.repeats() {
            let stray = |offset| MovesError { message: msg!("unreadable-moves.count"), offset };
            let Repeat { symbol, offset, count } = run.map_err(stray)?;
            length = match symbol {
                '(' | ')' if self.counts == Counts::After => {
                    return Err(MovesError::unbalanced(offset));
                }
                '(' if open.len() == limits::GROUP_DEPTH => {
                    let message = msg!("limit.depth", limit = limits::GROUP_DEPTH);
                    return Err(MovesError { message, offset });
                }
                '(' => {
                    open.push((length, count, offset));
                    0
                }
                ')' => {
                    let (before, count, _) =
                        open.pop().ok_or_else(|| MovesError::unbalanced(offset))?;
                    length.saturating_mul(count).saturating_add(before)
                }
                _ => length.saturating_add(count),
            };
        }
        open.pop().map_or(Ok(length), |(_, _, offset)| Err(MovesError::unbalanced(offset)))
    }

    /// The width and height of the rows between the `|`s, without expanding them. Floor counts too.
    pub fn size(self) -> (usize, usize) {
        let (mut rows, mut open) = (RowLengths::default(), Vec::new());
        for Repeat { symbol, count, .. } in self.repeats().map_while(Result::ok) {
            let (next, count) = match symbol {
                '(' => {
                    open.push((mem::take(&mut rows), count));
                    continue;
                }
                ')' => {
                    let Some((before, count)) = open.pop() else { break };
                    (mem::replace(&mut rows, before), count)
                }
                '|' => (RowLengths { bars: 1, ..RowLengths::default() }, count),
                _ => (RowLengths { last: 1, ..RowLengths::default() }, count),
            };
            rows.append(&next, count);
        }
        (rows.widest.max(rows.last), rows.bars.saturating_add(usize::from(rows.last > 0)))
    }

    /// Expands text that [`measure`](Self::measure) has found well-formed and small enough.
    /// `item` is given each symbol with its byte offset, in order.
    pub fn expand<T: Copy>(self, mut item: impl FnMut(char, usize) -> T) -> Vec<T> {
        let (mut items, mut open) = (Vec::new(), Vec::new());
        for Repeat { symbol, offset, count } in self.repeats().map_while(Result::ok) {
            match symbol {
                '(' => open.push((items.len(), count)),
                ')' => {
                    let end = items.len();
                    if let Some((start, count)) = open.pop().filter(|&(start, _)| start < end) {
                        (1..count).for_each(|_| items.extend_from_within(start..end));
                    }
                }
                _ => items.extend(iter::repeat_n(item(symbol, offset), count)),
            }
        }
        items
    }

    /// An error is the byte of a count of zero, or of one with nothing to repeat.
    fn repeats(self) -> impl Iterator<Item = Result<Repeat, usize>> {
        let mut chars = self.text.char_indices().filter(move |c| !(self.ignores)(c.1)).peekable();
        iter::from_fn(move || {
            let start = chars.peek()?.0;
            let leading = chars.next_if(|c| self.counts == Counts::After && !c.1.is_ascii_digit());
            let mut count = None;
            while let Some((_, digit)) = chars.next_if(|c| c.1.is_ascii_digit()) {
                let tens = count.unwrap_or(0_usize).saturating_mul(10);
                count = Some(tens.saturating_add(digit as usize - '0' as usize));
            }
            let symbol = if self.counts == Counts::Before { chars.next() } else { leading };
            Some(match (symbol, count) {
                (None, _) | (_, Some(0)) | (Some((_, ')')), Some(_)) => Err(start),
                (Some((offset, symbol)), count) => {
                    Ok(Repeat { symbol, offset, count: count.unwrap_or(1) })
                }
            })
        })
    }
}

/// Writes each run of two or more equal symbols with a count.
pub(crate) fn encode(text: &str, counts: Counts) -> String {
    let (mut encoded, mut symbols) = (String::new(), text.chars().peekable());
    while let Some(symbol) = symbols.next() {
        let count = 1 + iter::from_fn(|| symbols.next_if_eq(&symbol)).count();
        let _ = match (count, counts) {
            (1, _) => encoded.write_char(symbol),
            (_, Counts::Before) => write!(encoded, "{count}{symbol}"),
            (_, Counts::After) => write!(encoded, "{symbol}{count}"),
        };
    }
    encoded
}
