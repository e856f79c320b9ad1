//! Read Sokoban levels, replay moves on them, and solve them.
//!
//! ```
//! use estiba::{Limits, Metric, Outcome, Reading, Search, Solver, Verdict};
//!
//! let collection = estiba::read(b"First\n\n######\n#@$ .#\n######\n")?;
//! let entry = &collection.entries[0];
//! assert_eq!(entry.title.as_deref(), Some("First"));
//! let level = entry.level().expect("the board is valid");
//!
//! let replay = Reading::new(&level, "2r", None)?.replay;
//! assert_eq!((replay.verdict(), replay.scores().pushes), (Verdict::Solved, 2));
//!
//! let mut solver = Solver::new(&level, Some(Metric::Pushes), Limits::default());
//! let outcome = loop {
//!     match solver.run(100_000) {
//!         Outcome::Paused => continue, // Check a clock or draw a frame here.
//!         outcome => break outcome,
//!     }
//! };
//! assert!(matches!(outcome, Outcome::Solved { solution, .. } if solution.lurd() == "RR"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A level of a tile world is replayed in the same way:
//!
//! ```
//! let collection = estiba::read(b"estiba world 1\n[level]\n@.$X\n")?;
//! let world = collection.entries[0].world().expect("the map is valid");
//! let replay = estiba::RunReading::new(&world, "3r", None, None)?.replay;
//! assert_eq!((replay.ending(), replay.score()), (Some(estiba::Ending::Won), 10));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Problems are codes with arguments, and a [`Language`] puts them into words:
//!
//! ```
//! let collection = estiba::read(b"#####\n# $.#\n#####\n")?;
//! let problem = &collection.entries[0].problems[0];
//! assert_eq!(problem.code(), "no-player");
//! assert!(estiba::Language::Spanish.say(&problem.message).contains("jugador"));
//! # Ok::<(), estiba::Problem>(())
//! ```

pub use estiba_formats::{
    Checked, Collection, Counts, Entry, MovesError, Place, Problem, Reading, RunReading, Snapshot,
    StoredSolution, read,
};
pub use estiba_game::Language;
pub use estiba_rules::boxes::{
    Draft, Level, Metric, Replay, Scores, Solution, Step, StepKind, Tile, Verdict,
};
pub use estiba_rules::worlds::{DEFAULT_SEED, Ending, Run, RunReplay, Terms, WinningRun, World};
pub use estiba_rules::{Direction, LevelId, Message, Severity, Square};
pub use estiba_solver::{Limit, Limits, Outcome, Search, Solver, WorldSolver};
