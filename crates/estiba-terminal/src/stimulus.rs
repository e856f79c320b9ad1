//! What wakes the player up. Everything slow happens on other threads and arrives here.

use estiba_formats::Problem;
use estiba_game::boxes::Answer;
use estiba_rules::boxes::Solution;
use estiba_system::level_file::LevelFile;

use super::library::LevelSet;

pub enum Stimulus {
    Terminal(crossterm::event::Event),
    TerminalLost,
    Answer { search: u64, answer: Answer },
    Shortened { search: u64, solutions: Box<[Solution; 2]> },
    Set(Box<LevelSet>),
    Saved { file: String, version: Result<Box<LevelFile>, Problem> },
}
