//! What the page of `check --report` shows of one level.

use estiba_formats::{Entry, Problem};
use estiba_game::picture::DraftPicture;
use estiba_publish::report::Card;
use estiba_rules::msg;
use estiba_solver::analysis::Difficulty;

use super::findings::Findings;
use crate::printing::console::Console;

pub fn card<'a>(
    console: &Console,
    entry: &Entry,
    found: &Findings,
    problems: impl Iterator<Item = &'a Problem>,
) -> Card {
    let mut picture = DraftPicture::new(entry);
    for &(square, remark) in found.analysis.advice.iter().flat_map(|advice| &advice.remarks) {
        picture.highlight(square, remark);
    }
    let mut facts = vec![(msg!("heading.proof"), console.say(&found.proof.names().1))];
    if let Some((scores, difficulty)) = found.analysis.best_solution {
        let rating = format!("{}/{}", difficulty.rating(), Difficulty::HIGHEST);
        facts.extend([
            (msg!("heading.difficulty"), rating),
            (msg!("heading.moves"), scores.moves.to_string()),
            (msg!("heading.pushes"), scores.pushes.to_string()),
            (msg!("heading.box-lines"), scores.box_lines.to_string()),
            (msg!("heading.box-changes"), scores.box_changes.to_string()),
        ]);
    }
    let describe = |it: &Problem| {
        (it.severity.name(), console.say(&it.severity.word()), console.say(&it.message))
    };
    let unnamed = || console.say(&msg!("web.level", number = entry.number));
    Card {
        heading: entry.name().map_or_else(unnamed, |name| format!("{}. {name}", entry.number)),
        board: picture,
        facts: facts.into_iter().map(|(name, value)| (console.say(&name), value)).collect(),
        problems: problems.map(describe).collect(),
    }
}
