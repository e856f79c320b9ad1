use estiba_formats::{Counts, MoveSequence, Reading, attach_solutions, read};
use estiba_rules::boxes::{Level, Verdict};

fn plain(text: &str, counts: Counts) -> Result<String, (&'static str, usize)> {
    MoveSequence::parse(text, counts)
        .map(|script| script.spell(None))
        .map_err(|error| (error.message.key, error.offset))
}

#[test]
fn counts_stand_before_or_after_and_groups_nest() {
    assert_eq!(plain("2u 1\n1R", Counts::Before).unwrap(), "uuRRRRRRRRRRR");
    assert_eq!(plain("u2R3l", Counts::After).unwrap(), "uuRRRl");
    assert_eq!(plain("2(d2(rU))", Counts::Before).unwrap(), "drUrUdrUrU");
    assert_eq!(plain("[2l]u*R", Counts::Before).unwrap(), "[ll]u*R");
}

#[test]
fn faults_are_named_at_their_byte() {
    for (text, key, offset) in [
        ("rrxd", "unreadable-moves.character", 2),
        ("r3", "unreadable-moves.count", 1),
        ("0r", "unreadable-moves.count", 0),
        ("r(ud", "unreadable-moves.bracket", 1),
        ("[rr", "unreadable-moves.bracket", 0),
        ("r[u]", "unreadable-moves.jump", 1),
        ("r*u*", "unreadable-moves.star", 3),
        ("r{u}", "unreadable-moves.players", 1),
    ] {
        assert_eq!(plain(text, Counts::Before), Err((key, offset)), "{text}");
    }
}

#[test]
fn the_board_decides_an_ambiguous_count() {
    let reading =
        |board, text| Reading::new(&Level::from_symbols(board).unwrap(), text, None).unwrap();
    let solved = reading("#####|#.###|#$###|#  @#|#####", "l2U");
    assert_eq!((solved.counts, solved.replay.verdict()), (Some(Counts::After), Verdict::Solved));
    assert_eq!(reading("#######|#.$ ###|###  @#|#######", "l2u").counts, Some(Counts::After));
    assert_eq!(reading("######|#.$  #|#    #|#   @#|######", "l2u").counts, Some(Counts::Before));
    assert_eq!(reading("#####|#.$@#|#####", "L").counts, None);
}

const SET: &str = "######\n#.$ @#\n######\n\n#####\n#.#\n#$#\n#@#\n###\n";

fn attached(list: &str) -> (Vec<Vec<String>>, Vec<&'static str>) {
    let mut set = read(SET.as_bytes()).unwrap();
    let problems = attach_solutions(&mut set, list).unwrap();
    let moves =
        set.entries.iter().map(|e| e.snapshots.iter().map(|s| s.moves.replace('\n', "")).collect());
    (moves.collect(), problems.iter().map(|problem| problem.message.key).collect())
}

#[test]
fn solution_lists_are_read_as_people_type_them() {
    for list in [
        "lL\nU\n",
        "; mine\nlL\n\nU",
        "2: U\n1: lL\n",
        "Level 1: l\nL\nLevel 2:\nU\n",
        "1. lL\n2) U\n",
        "#1: lL (2/1)\n#2 - U ; easy\n",
        "1\nlL\n2\nU\n",
        "> nivel_1 = lL\n> 2\tU\n",
        "###\n#.#\n#$#\n#@#\n###\nSolution\nU\n\n  ######\n* #.$ @#\n  ######\nSolution\nlL\n",
    ] {
        assert_eq!(
            attached(list),
            (vec![vec!["lL".to_owned()], vec!["U".to_owned()]], vec![]),
            "{list:?}"
        );
    }
}

#[test]
fn a_list_never_shifts_silently() {
    assert_eq!(attached("lL\nU\nThanks, Bob\n").1, ["unmatched-solution.text"]);
    assert_eq!(attached("-\nU\n").0, [vec![], vec!["U"]]);
    assert_eq!(
        attached("oops\n1: lL\n7: U\n").1,
        ["unmatched-solution.text", "unmatched-solution.number"]
    );
    assert_eq!(
        attached("lL\nnot yet\nU\n"),
        (
            vec![vec!["lL".to_owned()], vec!["not yet".to_owned()]],
            vec!["unmatched-solution.number"]
        )
    );
    assert_eq!(
        attach_solutions(&mut read(SET.as_bytes()).unwrap(), "").unwrap_err().code(),
        "no-solutions"
    );
}

#[test]
fn counts_are_written_only_where_they_would_be_read_back() {
    let level = Level::from_symbols("######|#@   #|#    #|# $ .#|#    #|######").unwrap();
    let spell = |moves| {
        MoveSequence::parse(moves, Counts::Before).unwrap().spell_for(&level, Some(Counts::After))
    };
    assert_eq!([spell("rrd"), spell("drr")], ["rrd", "dr2"]);
}

#[test]
fn pulls_become_a_solution_only_by_being_turned_around() {
    let level = Level::from_symbols("#######|#@ $ .#|#######").unwrap();
    let reading = Reading::new(&level, "[rrr]LL", None).unwrap();
    assert_eq!(reading.solution(&level).unwrap().lurd(), "rRR");
    assert_eq!(reading.replay.verdict(), Verdict::Solved);
    assert_eq!(reading.replay.into_solution(), None);
}
