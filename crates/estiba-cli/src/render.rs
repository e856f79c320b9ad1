//! `estiba render`

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use estiba_formats::{Entry, Problem, Reading, RunReading};
use estiba_game::boxes::{BoxGame, Records, SavedGame};
use estiba_game::picture::Subject;
use estiba_game::worlds::WorldGame;
use estiba_publish::MadeFile;
use estiba_publish::pictures::{Animation, BUILT_IN_SKINS, Picture, Skin};
use estiba_rules::boxes::{Metric, Verdict};
use estiba_rules::worlds::Run;
use estiba_rules::{Message, limits, msg};
use serde_json::json;

use super::args::{Common, Levels, Output};
use super::console::{Console, Exit};
use super::input::Input;
use super::overwrite::Product;

const USUAL_SIZE: u32 = 48;

/// Pixels along the longer side, beyond which squares get smaller unless a size is asked for.
const USUAL_SIDE: u32 = 2400;

#[derive(clap::Args)]
pub struct Render {
    /// A level file
    file: PathBuf,
    #[command(flatten)]
    levels: Levels,
    /// A picture shows the position after these moves, and a GIF plays them [default for a GIF: a
    /// stored solution]
    #[arg(long, value_name = "TEXT")]
    moves: Option<String>,
    /// harbour, garden, neon, paper, contrast, or an image in the Common Sokoban Skin Format
    #[arg(long, value_name = "NAME|FILE")]
    skin: Option<PathBuf>,
    /// The width of a square [default: 48, or an image's own; less on large boards]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(2..=512))]
    size: Option<u32>,
    /// Steps a second in a GIF
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..=50))]
    speed: u32,
    /// The picture to write: OUT.png, OUT.svg or OUT.gif
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Replace an existing file even if something in it would be lost
    #[arg(long)]
    force: bool,
}

/// A game that stands at its start, with the steps to show ahead of it.
enum Film {
    Boxes(Box<BoxGame>),
    World(Box<WorldGame>),
}

pub fn run(console: &mut Console, common: &Common, args: &Render) -> Option<()> {
    let ending = args.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let kinds = [("png", MadeFile::Png), ("svg", MadeFile::Svg), ("gif", MadeFile::Gif)];
    let Some((_, kind)) = kinds.into_iter().find(|kind| kind.0 == ending) else {
        console.fail(msg!("render.ending", path = args.output.display()));
        return None;
    };
    let mut claim = Output::to(&args.output, args.force).claim(console, Product::Made(kind))?;
    let skin = skin(args).map_err(|message| console.fail(message)).ok()?;
    let input = Input::read(console, common, &args.file, &args.levels, None)?;
    let [entry] = &input.collection.entries[..] else {
        console.fail(msg!("render.which-level", count = input.collection.entries.len()));
        return None;
    };
    if entry.has_errors() {
        input.report_errors(console, entry);
        console.conclude(Exit::No);
        return None;
    }
    let film = Film::new(entry, common, args.moves.as_deref(), ending == "gif");
    let film = film.map_err(|(exit, message)| {
        input.report(console, entry, &Problem::error(message));
        console.conclude(exit);
    });
    let title = entry.name().or(input.collection.title.as_deref()).unwrap_or_default();
    let drawn = film.ok()?.draw(&skin, args, &ending, title);
    let (bytes, [width, height]) = drawn.map_err(|message| console.fail(message)).ok()?;
    claim.write(console, bytes).then_some(())?;
    console.print_record(&json!({
        "file": input.source.name,
        "level": entry.number,
        "output": args.output.to_string_lossy(),
        "width": width,
        "height": height,
    }));
    Some(())
}

fn skin(args: &Render) -> Result<Skin, Message> {
    let Some(path) = &args.skin else { return Ok(Skin::default()) };
    if let Some(skin) = path.to_str().and_then(Skin::built_in) {
        return Ok(skin);
    }
    let is_small = |file: fs::Metadata| file.is_file() && file.len() <= limits::FILE_BYTES as u64;
    let bytes = fs::metadata(path).is_ok_and(is_small).then(|| fs::read(path).ok()).flatten();
    let names = BUILT_IN_SKINS.map(|(name, _)| name).join(", ");
    Skin::of_image(
        &bytes.ok_or_else(|| msg!("skin.unknown", name = path.display(), names = names))?,
    )
}

impl Film {
    fn new(
        entry: &Entry,
        common: &Common,
        moves: Option<&str>,
        needs_moves: bool,
    ) -> Result<Self, (Exit, Message)> {
        let checked = entry.check(common.read_counts);
        let missing = || (Exit::Failed, msg!("render.no-moves"));
        let unreadable = |error: estiba_formats::MovesError| (Exit::Failed, error.message);
        if let Some(level) = &checked.level {
            let stored = checked.best(Metric::Moves).filter(|_| needs_moves).map(|it| it.lurd());
            let moves = moves.or(stored.as_deref()).or((!needs_moves).then_some(""));
            let reading = Reading::new(level, moves.ok_or_else(missing)?, common.read_counts)
                .map_err(unreadable)?;
            if let Verdict::Illegal { step } = reading.replay.verdict() {
                return Err((Exit::No, msg!("detail.step", step = step)));
            }
            let mut game = BoxGame::new(level.clone(), Records::default());
            game.warn_of_deadlocks(false);
            let mut saved = SavedGame::of_reading(reading);
            saved.steps.truncate(saved.taken);
            game.watch(&saved);
            return Ok(Self::Boxes(game.into()));
        }
        let mut game = WorldGame::new(vec![checked.world], 0, common.seed()).ok_or_else(missing)?;
        let run: Run = match moves {
            Some(moves) => {
                let reading = RunReading::new(game.world(), moves, common.seed, common.read_counts);
                reading.map_err(unreadable)?.replay.run().clone()
            }
            None if needs_moves => checked.runs.first().ok_or_else(missing)?.run().clone(),
            None => game.record(),
        };
        game.watch(&run);
        Ok(Self::World(game.into()))
    }

    fn subject(&self) -> &dyn Subject {
        match self {
            Self::Boxes(game) => &**game,
            Self::World(game) => &**game,
        }
    }

    /// Returns how many steps there are.
    fn seek(&mut self, step: usize) -> usize {
        match self {
            Self::Boxes(game) => {
                game.control(|attempt| (attempt.seek(step), attempt.steps().len()).1)
            }
            Self::World(game) => {
                game.control(|attempt| (attempt.seek(step), attempt.steps().len()).1)
            }
        }
    }

    fn draw(
        mut self,
        skin: &Skin,
        args: &Render,
        ending: &str,
        title: &str,
    ) -> Result<(Vec<u8>, [u32; 2]), Message> {
        let grid = self.subject().grid();
        let fitting = (USUAL_SIDE / grid.width().max(grid.height()) as u32).max(2) & !1;
        let size = args.size.unwrap_or(skin.own_size().unwrap_or(USUAL_SIZE).min(fitting));
        let mut picture = Picture::new(self.subject(), skin, size)?;
        let pixels = picture.size();
        let steps = self.seek(if ending == "gif" { 0 } else { usize::MAX });
        let bytes = match ending {
            "png" => picture.png(self.subject()),
            "svg" => picture.svg(self.subject(), title).into_bytes(),
            _ => {
                let mut animation = Animation::new(picture, self.subject(), steps)?;
                for step in 1..=steps {
                    self.seek(step);
                    animation.add(self.subject());
                }
                animation.gif(Duration::from_secs(1) / args.speed)
            }
        };
        Ok((bytes, pixels))
    }
}
