use estiba_formats::progress::{Change, LevelProgress};
use estiba_formats::{Counts, MoveSequence, read};

const SMALL: &str = "\n\n#####\n#.$@#\n#####\n";

fn first_problem(board: &str) -> Option<&'static str> {
    let set = read(format!("{board}{SMALL}").as_bytes()).unwrap();
    assert!(set.entries.len() == 2 && set.entries[1].level().is_some(), "the next level is spared");
    set.entries[0].problems.first().map(|problem| problem.message.key)
}

#[test]
fn a_board_may_have_a_thousand_squares_a_side() {
    assert_eq!(first_problem("1000#|#@$.995-#|997(#998-#|)1000#"), None);
    assert_eq!(first_problem("1001#|#@$.996-#|1001#"), Some("limit.board"));
    assert_eq!(first_problem("5#|#@$.#|998(#3-#|)5#"), Some("limit.board"));
    assert_eq!(first_problem("99999999999999999999999#|#@$.#|5#"), Some("limit.board"));
    assert_eq!(first_problem("9999(9999(9999(9999(#|))))#@$.#"), Some("limit.board"));
}

#[test]
fn groups_may_nest_sixty_four_deep() {
    let nested =
        |depth: usize, inside| format!("{}{inside}{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(first_problem(&format!("{}|#@$.#|5#", nested(64, "5#"))), None);
    assert_eq!(first_problem(&format!("{}|#@$.#|5#", nested(65, "5#"))), Some("limit.depth"));
    assert!(MoveSequence::parse(&nested(64, "r"), Counts::Before).is_ok());
    assert_eq!(
        MoveSequence::parse(&nested(100_000, "r"), Counts::Before).unwrap_err().message.key,
        "limit.depth"
    );
}

#[test]
fn a_solution_may_have_ten_million_steps() {
    assert_eq!(MoveSequence::parse("5000000(lr)", Counts::Before).unwrap().steps.len(), 10_000_000);
    for text in ["5000000(lr)l", "99999(99999(99999(99999(99999r))))"] {
        assert_eq!(
            MoveSequence::parse(text, Counts::Before).unwrap_err().message.key,
            "limit.steps"
        );
    }
    assert!(
        MoveSequence::parse("99999999999999(99999999999999())", Counts::Before)
            .unwrap()
            .steps
            .is_empty()
    );
}

#[test]
fn a_file_has_a_budget_of_its_own() {
    let solutions = |count| format!("{SMALL}{}", "\nSolution\n9000000r\n".repeat(count));
    assert!(read(solutions(7).as_bytes()).is_ok());
    assert_eq!(read(solutions(8).as_bytes()).unwrap_err().message.key, "limit.expansion");
    let boards = "1000#|#@$.#|997(#|)1000#\n\n".repeat(65);
    assert_eq!(read(boards.as_bytes()).unwrap_err().message.key, "limit.expansion");
}

fn error_at(text: &str) -> (&'static str, u32) {
    let problem = read(text.as_bytes()).unwrap_err();
    (problem.message.key, problem.place.unwrap().line)
}

#[test]
fn boards_are_counted_before_anything_is_expanded() {
    // Reading in order would stop at the eighth solution.
    let start = format!("{SMALL}{}\n", "\nSolution\n9000000r\n".repeat(8));
    for (board, fitting) in [
        ("1000#|#@$.#|997(#|)1000#", 63),
        ("#@$.#|499(500#|#|500#)5#", 63),
        ("1000#9-|#@$.#|997(#|)1000#", 63),
        ("#@$.#|3(1000(1000#))", 21),
    ] {
        let text = format!("{start}{}", format!("{board}\n\n").repeat(70));
        assert_eq!(error_at(&text), ("limit.expansion", 31 + 2 * fitting), "{board}");
    }
}

#[test]
fn moves_that_are_replayed_to_tell_them_from_words_are_paid_for() {
    let unclosed = format!("\nSolution\n9000000u\ndull\n{}\n", "(".repeat(20));
    assert_eq!(error_at(&format!("{SMALL}{}", unclosed.repeat(8))), ("limit.expansion", 44));
}

#[test]
fn a_long_line_of_underscores_is_passed_over_once() {
    for line in ["_".repeat(1 << 20), "nivel_".repeat(1 << 17)] {
        assert_eq!(read(format!("{line}{SMALL}").as_bytes()).unwrap().entries.len(), 1);
    }
}

#[test]
fn what_every_level_inherits_is_counted_for_each() {
    let long = "x".repeat(1 << 20);
    let level = "<Level><L>#@$.#</L></Level>";
    let slc =
        format!("<SokobanLevels>{level}<LevelCollection Copyright='{long}'>{}", level.repeat(70));
    assert_eq!(error_at(&slc).0, "limit.expansion");
    let world = format!("estiba world 1\nlives: {long}\n{}", "[level]\n@X\n".repeat(70));
    assert_eq!(error_at(&world).0, "limit.expansion");
}

#[test]
fn a_stray_closing_tag_repeats_no_text() {
    let slc = "<SokobanLevels><Level><L>#@$.#</L></Level><Title>Two</Title></Title></Url>";
    assert_eq!(read(slc.as_bytes()).unwrap().notes, "Two");
}

#[test]
fn a_line_of_a_legend_may_have_a_thousand_characters() {
    let first_problem = |length| {
        let text = format!("estiba world 1\n? = sign \"{}\"\n[level]\n@?X\n", "ñ".repeat(length));
        read(text.as_bytes()).unwrap().problems.first().map(|problem| problem.message.key)
    };
    assert_eq!([first_problem(993), first_problem(994)], [None, Some("limit.legend-line")]);
}

#[test]
fn many_saved_games_of_one_name_are_numbered_and_imported_once() {
    let snapshots =
        (1..=3000).map(|count| ("Try".to_owned(), format!("{count}r").into())).collect();
    let import = Change::Import(LevelProgress { snapshots, ..LevelProgress::default() }.into());
    let mut progress = LevelProgress::default();
    assert_eq!(progress.apply(import.clone()).snapshots, 3000);
    assert_eq!(progress.apply(import).known, 3000);
    assert_eq!([&progress.snapshots[0].0, &progress.snapshots[2999].0], ["Try", "Try (3000)"]);
}

#[test]
fn a_file_may_have_three_million_lines() {
    let with_blanks = |count: usize| read(("\n".repeat(count) + "#@$.#\n").as_bytes());
    assert_eq!(with_blanks(3_000_000).unwrap_err().message.key, "limit.lines");
    assert_eq!(with_blanks(2_999_999).unwrap().entries.len(), 1);
}

#[test]
fn a_file_of_any_format_may_have_two_hundred_thousand_levels() {
    let slc = |count: usize| format!("<SokobanLevels>{}</SokobanLevels>", "<Level/>".repeat(count));
    assert_eq!(read(slc(200_000).as_bytes()).unwrap().entries.len(), 200_000);
    let floods =
        [("", "#@$.#\n\n"), ("", "nivel_1='';"), ("", "?lvl= "), ("estiba world 1\n", "[level]\n")];
    let floods = floods.map(|(start, level)| start.to_owned() + &level.repeat(200_001));
    for text in floods.into_iter().chain([slc(200_001)]) {
        assert_eq!(
            read(text.as_bytes()).unwrap_err().message.key,
            "limit.file-levels",
            "{}",
            &text[..30]
        );
    }
}

#[test]
fn a_terrain_map_far_longer_than_its_size_is_not_cut_into_rows() {
    let text = format!("?SIZE 1 1\n{}", "L".repeat(5_000_000));
    assert_eq!(read(text.as_bytes()).unwrap_err().message.key, "limit.board");
}
