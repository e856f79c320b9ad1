//! Whatever is written reads back the same, even when the text is chosen to mislead.

use estiba_formats::{
    Collection, Counts, Entry, Format, MoveSequence, Reading, Snapshot, read, write,
};
use estiba_rules::Direction;
use estiba_rules::boxes::{Draft, Level, Tile};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const MISLEADING: &[&str] = &[
    "#####",
    "#@$.#",
    "5#|#@$.#|5#",
    "> #####",
    "ABC> #####",
    "##### ; x",
    "#####=20",
    "# words #",
    "\"###\"",
    "***",
    "12.",
    "B",
    "Dull",
    "rrR",
    "3D",
    "L",
    "[]",
    "Solution",
    "Solution: rR",
    "Saved game",
    "Title: Other",
    "Author: Nobody",
    "Collection: X",
    "Date: 2026",
    "ID: 4",
    "Comment:",
    "Comment: x",
    "Comment-End:",
    "Note: x",
    "Note: #####",
    "; 3",
    ":: x",
    "// x",
    "Level 2",
    "7",
    "7 (no title)",
    "```",
    "var nivel_1 = '#####|#@$.#|#####';",
    "<SokobanLevels>",
    "[code]",
    "Año 小",
    "a & b < c",
    "Part 1: the hold",
    "1984",
    "R2024001",
    "Dull, dull, dull",
    "r, r",
    "4 'Oh!'",
    "'Corner'",
    "## First",
    "Copyright: Ann",
    "x = [\"#####\", \"#@$.#\", \"#####\"]",
    "// #####",
    "#,#,#",
    "---",
    "~~~",
    "Game: Sokoban",
];

fn line() -> impl Strategy<Value = String> {
    prop_oneof![3 => select(MISLEADING).prop_map(String::from), 1 => "[a-z#@$.lurdLURD0-9:;>|(*-]{0,8}[a-zA-Z#]"]
}

fn notes() -> impl Strategy<Value = String> {
    prop::collection::vec((line(), select(&["\n", "\n\n", "\n\n\n"][..])), 0..3).prop_map(|lines| {
        lines.into_iter().map(|(line, end)| line + end).collect::<String>().trim_end().to_owned()
    })
}

/// Open, decorated and wall-less boards among them.
fn levels() -> impl Strategy<Value = Level> {
    let scenery = select(&[Tile::Floor, Tile::Floor, Tile::Wall, Tile::Wall, Tile::BoxOnGoal][..]);
    (3..8usize, prop::collection::vec(scenery, 35), 0..5usize).prop_filter_map(
        "invalid",
        |(width, mut tiles, row)| {
            tiles[row * width..][..3].copy_from_slice(&[Tile::Player, Tile::Box, Tile::Goal]);
            Draft::trimmed(&tiles.chunks(width).collect::<Vec<_>>()).0.level()
        },
    )
}

/// Narrow, ragged and sparse ones, whose spaces could mislead a reader.
fn odd_levels() -> impl Strategy<Value = Level> {
    let rows = prop::collection::vec("#[ #]{0,3}|#[ *]?#?|(# ){0,3}#?| {0,2}#", 0..7);
    let pieces = select(
        &["#@$.#", "#@#|#$#|#.#", "@ $ .", "# @ $ . #", " @$.", "# @$.#", "#@ #|#$#|#|#. #"][..],
    );
    (rows, pieces, any::<prop::sample::Index>()).prop_filter_map(
        "invalid",
        |(mut rows, pieces, at)| {
            rows.insert(at.index(rows.len() + 1), pieces.to_owned());
            Draft::from_symbols(&rows.join("|"))?.level()
        },
    )
}

/// The legal steps among random ones, in plain LURD.
fn game(level: &Level, directions: &[Direction]) -> String {
    let (mut position, mut steps) = (level.start().clone(), Vec::new());
    for &direction in directions {
        if let Some(step) = position.forward_step(level.floor(), direction) {
            position.apply(level.floor(), step);
            steps.push(step);
            if position.is_won_by(step) {
                break;
            }
        }
    }
    MoveSequence::forward(&steps).spell(None)
}

fn directions() -> impl Strategy<Value = Vec<Direction>> {
    prop::collection::vec(select(&Direction::ALL[..]), 1..400)
}

fn entries() -> impl Strategy<Value = Entry> {
    let snapshots = prop::collection::vec((line(), directions(), notes()), 0..3);
    (
        prop_oneof![levels(), odd_levels()],
        prop::option::of(line()),
        prop::option::of(line()),
        notes(),
        snapshots,
    )
        .prop_map(|(level, title, author, notes, snapshots)| {
            let mut entry = Entry::new(1, level.draft().clone());
            (entry.title, entry.author, entry.notes) = (title, author, notes);
            for (title, directions, notes) in snapshots {
                let mut snapshot = Snapshot::new(
                    Some(title),
                    game(&level, &[directions, vec![Direction::Right]].concat()),
                );
                snapshot.notes = notes;
                entry.snapshots.extend((!snapshot.moves.is_empty()).then_some(snapshot));
            }
            entry
        })
}

fn collections() -> impl Strategy<Value = Collection> {
    let credit = || prop::option::of(line());
    (prop::collection::vec(entries(), 1..4), [credit(), credit(), credit(), credit()], notes())
        .prop_map(|(entries, credits, notes)| {
            let mut set = Collection::default();
            [set.title, set.author, set.email, set.url] = credits;
            (set.entries, set.notes) = (entries, notes);
            set
        })
}

fn copy(set: &Collection, format: Format) -> (Collection, String) {
    let text = write(set, format, None).text;
    (read(text.as_bytes()).unwrap_or_else(|problem| panic!("{problem} in\n{text}")), text)
}

fn credits(set: &Collection) -> impl PartialEq + std::fmt::Debug {
    (set.title.clone(), set.author.clone(), set.email.clone(), set.url.clone(), set.notes.clone())
}

fn each<T>(set: &Collection, part: impl Fn(&Entry) -> T) -> Vec<T> {
    set.entries.iter().map(part).collect()
}

/// XSB and SLC label a level that has no title with its number.
fn title_in(format: Format, entry: &Entry) -> Option<String> {
    let label = matches!(format, Format::Xsb | Format::Slc).then(|| entry.number.to_string());
    entry.title.clone().or(label)
}

fn snapshots(entry: &Entry) -> Vec<(Option<String>, String, String)> {
    entry
        .snapshots
        .iter()
        .map(|s| (s.title.clone(), s.moves.replace(['\n', '*'], ""), s.notes.clone()))
        .collect()
}

fn verdict(entry: &Entry) -> (String, bool) {
    (entry.id().to_string(), entry.level().is_some())
}

#[test]
fn an_open_level_does_not_come_back_as_a_collapsed_one() {
    let set = read(b"####|#@-#|#$#-|#---|#.-#|#**#|###-|####").unwrap();
    for format in [Format::Sok, Format::Xsb, Format::Rle, Format::Slc, Format::Js, Format::Link] {
        assert_eq!(each(&copy(&set, format).0, verdict), [(set.entries[0].id().to_string(), true)]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn text_formats_keep_everything(set in collections(), format in select(&[Format::Sok, Format::Xsb, Format::Rle][..])) {
        let (copy, text) = copy(&set, format);
        let level = |entry: &Entry| (entry.draft.rows(), title_in(format, entry), entry.author.clone(), entry.notes.clone());
        prop_assert_eq!(each(&copy, level), each(&set, level), "{}", text);
        prop_assert_eq!(each(&copy, verdict), each(&set, verdict), "{}", text);
        prop_assert_eq!(each(&copy, snapshots), each(&set, snapshots), "{}", text);
        prop_assert_eq!(credits(&copy), credits(&set), "{}", text);
    }

    #[test]
    fn markup_keeps_boards_titles_and_credits(set in collections(), format in select(&[Format::Slc, Format::Js][..])) {
        let (copy, text) = copy(&set, format);
        let notes = |entry: &Entry| entry.notes.chars().filter(|_| format == Format::Js).collect::<String>();
        let level = |entry: &Entry| (entry.draft.rows(), title_in(format, entry), entry.author.clone(), notes(entry), verdict(entry));
        prop_assert_eq!(each(&copy, level), each(&set, level), "{}", text);
        prop_assert_eq!(credits(&copy), credits(&set), "{}", text);
    }

    #[test]
    fn links_keep_boards(set in collections()) {
        let level = |entry: &Entry| (entry.draft.rows(), verdict(entry));
        prop_assert_eq!(each(&copy(&set, Format::Link).0, level), each(&set, level));
    }

    #[test]
    fn every_spelling_reads_back(level in levels(), directions in directions(), after: bool) {
        let (moves, counts) = (game(&level, &directions), if after { Counts::After } else { Counts::Before });
        let spelled = MoveSequence::parse(&moves, counts).unwrap().spell(Some(counts));
        prop_assert_eq!(Reading::new(&level, &spelled.to_lowercase(), Some(counts)).unwrap().moves.spell(None), moves);
    }

    #[test]
    fn what_survives_damage_is_written_again(
        set in collections(),
        format in select(&[Format::Sok, Format::Xsb, Format::Rle, Format::Slc, Format::Js, Format::Link][..]),
        damage in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![any::<u8>(), select(&b"\n\n\t #|(9*[\"<;"[..])]), 1..12),
    ) {
        let mut bytes = write(&set, format, None).text.into_bytes();
        for (at, byte) in damage {
            *at.get_mut(&mut bytes) = byte;
        }
        if let Ok(damaged) = read(&bytes) {
            let rewritten = read(write(&damaged, Format::Sok, None).text.as_bytes()).unwrap_or_default();
            for level in damaged.entries.iter().filter_map(|entry| entry.check(None).level) {
                prop_assert!(rewritten.entries.iter().any(|entry| entry.draft == *level.draft()));
            }
        }
    }
}
