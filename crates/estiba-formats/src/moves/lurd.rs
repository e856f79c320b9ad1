//! LURD notation: text to steps and back, without a board.

use estiba_rules::boxes::{Step, StepKind};
use estiba_rules::{Direction, limits, msg};

use crate::MovesError;
use crate::run_length::{self, Counts, RunLengthText};

/// How to write moves: plain, or with counts before or after their letters.
pub type Spelling = Option<Counts>;

/// How many brackets and stars may stand beside the longest solution allowed.
const MARK_ALLOWANCE: usize = 1_000;

/// Moves as their text gives them. In forward play only a replay can tell which steps push.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveSequence {
    pub steps: Vec<Step>,
    /// How many steps stand before the `*` of a saved game. The others are its redo history.
    pub star: Option<usize>,
    pub reverse: bool,
}

pub(crate) fn is_letter(character: char) -> bool {
    matches!(character, 'l' | 'u' | 'r' | 'd' | 'L' | 'U' | 'R' | 'D')
}

/// Anything that may stand in a line of moves.
pub(crate) fn is_notation(character: char) -> bool {
    is_letter(character)
        || character.is_ascii_digit()
        || is_separator(character)
        || "()[]{}*".contains(character)
}

pub(crate) fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == ','
}

pub(crate) fn is_reverse(text: &str) -> bool {
    text.trim_start_matches(|c: char| c == '*' || c.is_whitespace()).starts_with('[')
}

pub(crate) fn without_spaces(moves: &str) -> String {
    moves.split_whitespace().collect()
}

fn run_length_text(text: &str, counts: Counts) -> RunLengthText<'_> {
    RunLengthText { text, counts, ignores: is_separator }
}

/// How much `text` expands to, or 0 if it does not parse. Where its counts can stand on either side
/// of their letters, both give the same.
pub(crate) fn expanded_length(text: &str) -> usize {
    let measure = |counts| run_length_text(text, counts).measure();
    measure(Counts::Before).or_else(|_| measure(Counts::After)).unwrap_or(0)
}

/// As [`expanded_length`], but 0 if the text would be refused before it is expanded.
pub(crate) fn allowed_length(text: &str) -> usize {
    Some(expanded_length(text))
        .filter(|&it| it <= limits::SOLUTION_STEPS + MARK_ALLOWANCE)
        .unwrap_or(0)
}

/// The byte of `text` that gives a step, counted from 1. The text must have parsed.
pub(crate) fn offset_of_step(text: &str, counts: Counts, step: usize) -> usize {
    let offsets = run_length_text(text, counts)
        .expand(|c, at| if is_letter(c) { at as u32 } else { u32::MAX });
    let offset = offsets.into_iter().filter(|&at| at != u32::MAX).nth(step - 1);
    offset.unwrap_or(0) as usize
}

impl MoveSequence {
    pub fn forward(steps: &[Step]) -> Self {
        Self { steps: steps.to_vec(), ..Self::default() }
    }

    pub fn parse(text: &str, counts: Counts) -> Result<Self, MovesError> {
        let reverse = is_reverse(text);
        check_marks(text, reverse)?;
        if run_length_text(text, counts).measure()? > limits::SOLUTION_STEPS + MARK_ALLOWANCE {
            return Err(MovesError::too_long());
        }
        let (mut moves, mut jumping) = (Self { reverse, ..Self::default() }, false);
        for symbol in run_length_text(text, counts).expand(|symbol, _| symbol as u8) {
            let kind = match symbol {
                _ if jumping => StepKind::Jump,
                b'a'..=b'z' => StepKind::Walk,
                _ if reverse => StepKind::Pull,
                _ => StepKind::Push,
            };
            match Direction::from_letter(symbol.into()) {
                Some(direction) => moves.steps.push(Step::new(direction, kind)),
                None if symbol == b'*' => moves.star = Some(moves.steps.len()),
                None => jumping = symbol == b'[',
            }
        }
        if moves.steps.len() > limits::SOLUTION_STEPS {
            return Err(MovesError::too_long());
        }
        Ok(moves)
    }

    /// The steps up to the current position.
    pub fn played(&self) -> &[Step] {
        &self.steps[..self.star.unwrap_or(self.steps.len())]
    }

    pub fn spell(&self, spelling: Spelling) -> String {
        let is_jump = |step: Option<&Step>| step.is_some_and(|step| step.kind == StepKind::Jump);
        let mut text = String::new();
        if self.reverse && !is_jump(self.steps.first()) {
            text.push_str("[]");
        }
        for (index, step) in self.steps.iter().enumerate() {
            if is_jump(Some(step)) && !is_jump(self.steps[..index].last()) {
                text.push('[');
            }
            if self.star == Some(index) {
                text.push('*');
            }
            text.push(step.letter());
            if is_jump(Some(step)) && !is_jump(self.steps.get(index + 1)) {
                text.push(']');
            }
        }
        match spelling {
            Some(counts) => run_length::encode(&text, counts),
            None => text,
        }
    }
}

fn check_marks(text: &str, reverse: bool) -> Result<(), MovesError> {
    let (mut jump, mut starred) = (None, false);
    for (offset, character) in text.char_indices() {
        let message = match character {
            '{' | '}' => msg!("unreadable-moves.players"),
            '[' if !reverse => msg!("unreadable-moves.jump"),
            '[' if jump.replace(offset).is_some() => msg!("unreadable-moves.bracket"),
            ']' if jump.take().is_none() => msg!("unreadable-moves.bracket"),
            '*' if std::mem::replace(&mut starred, true) => msg!("unreadable-moves.star"),
            _ if is_notation(character) => continue,
            _ => msg!("unreadable-moves.character", character = character),
        };
        return Err(MovesError { message, offset });
    }
    jump.map_or(Ok(()), |offset| Err(MovesError::unbalanced(offset)))
}
