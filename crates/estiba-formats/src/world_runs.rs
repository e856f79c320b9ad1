//! Runs of worlds as text: `w1 seed=7 lives=3 score=0 rr.3d`. A dot waits one tick.
//!
//! The words before the inputs are the version of the rules and the terms. Any may be left out.

use estiba_rules::worlds::{DEFAULT_SEED, Ending, RULES_VERSION, Replay, Run, Terms, World};
use estiba_rules::{Direction, limits, msg};

use crate::run_length::{self, Packed};
use crate::{Counts, MovesError, Spelling, moves};

const WAIT: char = '.';

/// One way of reading a run, and what it does in its world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunReading {
    /// Where the counts were taken to stand, if there are any.
    pub counts: Option<Counts>,
    /// The replay, as far as the win or the last life.
    pub replay: Replay,
}

impl RunReading {
    /// `seed` is for a run that names none. Unless `forced` decides, the reading that wins the
    /// level is taken, then the one that does not lose it, then counts before their letters.
    pub fn new(
        world: &World,
        text: &str,
        seed: Option<u64>,
        forced: Option<Counts>,
    ) -> Result<Self, MovesError> {
        let (terms, start) = terms(text, world.terms(seed.unwrap_or(DEFAULT_SEED)))?;
        let has_counts = text[start..].bytes().any(|byte| byte.is_ascii_digit());
        let read = |counts| {
            let inputs = inputs(world, &text[start..], counts)
                .map_err(|error| MovesError { offset: start + error.offset, ..error })?;
            Ok(Self {
                counts: has_counts.then_some(counts),
                replay: world.replay(&Run { terms, inputs }),
            })
        };
        let merit = |reading: &Self| match reading.replay.state.ending() {
            Some(Ending::Won) => 2,
            None => 1,
            Some(Ending::Lost) => 0,
        };
        crate::reading::better_reading(
            forced.or((!has_counts).then_some(Counts::Before)),
            read,
            merit,
        )
    }
}

/// The terms, and the byte at which the inputs begin.
fn terms(text: &str, mut terms: Terms) -> Result<(Terms, usize), MovesError> {
    let mut offset = 0;
    for piece in text.split_inclusive(char::is_whitespace) {
        let fault = |message| MovesError { message, offset };
        let word = piece.trim();
        let number =
            |value: &str| value.parse::<u64>().map_err(|_| fault(msg!("unreadable-moves.terms")));
        match (
            word.split_once('='),
            word.strip_prefix('w').and_then(|version| version.parse::<u32>().ok()),
        ) {
            (Some(("seed", value)), _) => terms.seed = number(value)?,
            (Some(("lives", value)), _) => {
                terms.lives =
                    number(value)?.try_into().map_err(|_| fault(msg!("unreadable-moves.terms")))?
            }
            (Some(("score", value)), _) => terms.score = number(value)?,
            (Some(_), _) => return Err(fault(msg!("unreadable-moves.terms"))),
            (_, Some(RULES_VERSION)) => {}
            (_, Some(version)) => return Err(fault(msg!("newer.run", version = version))),
            _ if word.is_empty() => {}
            _ => break,
        }
        offset += piece.len();
    }
    Ok((terms, offset))
}

fn inputs(world: &World, text: &str, counts: Counts) -> Result<Vec<Option<Direction>>, MovesError> {
    let is_notation = |c: char| c == WAIT || moves::is_notation(c) && !"[]{}*".contains(c);
    if let Some((offset, character)) =
        text.char_indices().find(|&(_, character)| !is_notation(character))
    {
        return Err(MovesError {
            message: msg!("unreadable-moves.world", character = character),
            offset,
        });
    }
    let packed = Packed { text, counts, ignores: char::is_whitespace };
    let ticks = packed.measure()?;
    if ticks > limits::SOLUTION_STEPS {
        return Err(MovesError::too_long());
    }
    if ticks.saturating_mul(world.tick_cost()) > limits::ENEMY_MOVES {
        return Err(MovesError {
            message: msg!("limit.enemy-moves", limit = limits::ENEMY_MOVES),
            offset: 0,
        });
    }
    Ok(packed.expand(|symbol, _| Direction::from_letter(symbol)))
}

/// The ticks of a run, or 0 if it would be refused.
pub(crate) fn ticks_in(text: &str) -> usize {
    let any = Terms { seed: 0, lives: 0, score: 0 };
    terms(text, any).map_or(0, |(_, start)| moves::expanded_length(&text[start..]))
}

/// The inputs alone.
pub fn spell_inputs(run: &Run, spelling: Spelling) -> String {
    let plain: String =
        run.inputs.iter().map(|input| input.map_or(WAIT, Direction::letter)).collect();
    spelling.map(|counts| run_length::pack(&plain, counts)).unwrap_or(plain)
}

/// The whole run, as it is stored.
pub fn spell_run(run: &Run, spelling: Spelling) -> String {
    let Terms { seed, lives, score } = run.terms;
    format!(
        "w{RULES_VERSION} seed={seed} lives={lives} score={score} {}",
        spell_inputs(run, spelling)
    )
}

/// The most steps or ticks that a solution or a run can expand to, wherever its counts stand.
pub fn most_steps_in(text: &str) -> usize {
    let any = Terms { seed: 0, lives: 0, score: 0 };
    let text = &text[terms(text, any).map_or(0, |(_, start)| start)..];
    let measure = |counts| Packed { text, counts, ignores: char::is_whitespace }.measure();
    measure(Counts::Before).unwrap_or(0).max(measure(Counts::After).unwrap_or(0))
}
