//! Boards, titles and snapshots in text files as people write them.

use estiba_formats::{Collection, Entry, Format, Place, read, write};

const A: &str = "######\n#.$ @#\n######\n";
const B: &str = "  ####\n###  #\n#@$ .#\n######\n";

fn parse(text: &str) -> Collection {
    read(text.replace("<A>", A).replace("<B>", B).as_bytes()).unwrap()
}

fn titles(text: &str) -> Vec<String> {
    parse(text).entries.into_iter().map(|entry| entry.title.unwrap_or_default()).collect()
}

fn boards(text: &str) -> Vec<String> {
    parse(text).entries.iter().map(|entry| entry.draft.rows().join("|")).collect()
}

fn codes(entry: &Entry) -> Vec<&'static str> {
    entry.check(None).problems.iter().map(|problem| problem.code()).collect()
}

fn snapshots(text: &str) -> Vec<(String, String)> {
    let all = parse(text).entries.into_iter().flat_map(|entry| entry.snapshots);
    all.map(|s| (s.title.unwrap_or_default(), s.moves.replace('\n', ""))).collect()
}

#[test]
fn titles_are_found_wherever_a_file_puts_them() {
    for text in [
        "Ana\n\n<A>\nBea\n\n<B>",
        "Ana\n<A>Bea\n<B>",
        "My set\n\nAna\n<A>\n\nBea\n<B>",
        "; Ana\n\n<A>\n; Bea\n\n<B>",
        "; My set\n; by me\n; Ana\n<A>; Bea\n<B>",
        "<A>; Ana\n\n<B>; Bea\n",
        "; My set\n\n<A>; Ana\n\n<B>; Bea\n",
        "<A>\n; Ana\n\n<B>\n; Bea\n",
        "<A>Ana\n\n<B>Bea\n",
        "<A>TITLE:Ana\nauthor: Me\n\n<B>title:  Bea\n",
        "; 1\n<A>Title: Ana\n\n; 2\n<B>Title: Bea\n",
        "Title: Ana\nAuthor: Me\n<A>\nTitle: Bea\nAuthor: Me\n<B>",
        "Title: My set\n\nTitle: Ana\n\n<A>\nTitle: Bea\n\n<B>",
        "Title: My set\n\n<A>Title: Ana\n\n<B>Title: Bea\n",
        "Ana\n---\n<A>\n=========\nBea\n---\n<B>",
        "Ana\n\n<A>Author: Me\n\nSolution\nlL\nL\n\nSolver: Me\n\nBea\n\n<B>",
    ] {
        assert_eq!(titles(text), ["Ana", "Bea"], "{text:?}");
    }
}

#[test]
fn labels_keep_their_names_and_may_touch_the_header() {
    assert_eq!(titles("; A set\n; of mine\n; 0\n<A>\n; 1 'Oh!'\n\n<B>"), ["0", "Oh!"]);
    assert_eq!(titles("1.\n<A>2.\n<B>"), ["1.", "2."]);
    assert_eq!(titles("## One\n<A>\n#2\n<B>"), ["One", "#2"]);
    assert_eq!(titles("B\n<A>\nP\n<B>"), ["B", "P"]);
}

#[test]
fn a_lone_key_is_a_note_and_not_the_next_title() {
    let set = parse("<A>Author: Me\n\n<B>\nDifficulty: 3\n\n<A>");
    assert_eq!(set.entries[0].author.as_deref(), Some("Me"));
    assert_eq!(set.entries[1].notes, "Difficulty: 3");
    assert!(set.entries.iter().all(|entry| entry.title.is_none()));
}

#[test]
fn the_header_credits_the_set() {
    let set = parse(
        "Collection: Mine\n; Author: Me\nE-Mail: me@example.org\nHomepage: http://example.org\nFree prose.\n\n1\n<A>",
    );
    let credits =
        [&set.title, &set.author, &set.email, &set.url].map(|field| field.as_deref().unwrap());
    assert_eq!(credits, ["Mine", "Me", "me@example.org", "http://example.org"]);
    assert_eq!((set.notes.as_str(), set.author_of(&set.entries[0])), ("Free prose.", Some("Me")));
}

#[test]
fn comment_blocks_and_double_colons_hide_boards_and_moves() {
    let set = parse(
        ":: #####\n:: #@$.#\n:: #####\n:: rrR\n<A>Comment:\nlike this:\n<B>lLL\nComment_End:\n",
    );
    assert_eq!(set.entries.len(), 1);
    assert_eq!(set.entries[0].notes, format!("like this:\n{B}lLL"));
    assert!(set.notes.is_empty() && set.entries[0].snapshots.is_empty());
    assert_eq!(parse("<A>Comment: one line\n\n<B>Comment:\ntwo\nComment-End:\n").entries.len(), 2);
}

#[test]
fn whatever_is_added_around_a_board_is_taken_off() {
    let each_row = |before: &str, after: &str| {
        B.lines().map(|row| format!("{before}{row}{after}\n")).collect::<String>()
    };
    for text in [
        each_row("> ", ""),
        each_row(">>", ""),
        each_row("AB> ", ""),
        each_row(" JMR>> ", " =20"),
        each_row("", "=20=20"),
        each_row("", " ; a row"),
        each_row("> ", ";row"),
        format!("=20\n{}=20\n", B.replace("#@$ .#", "#@$ .#=20")),
        each_row("> > ", "  "),
        each_row("\t", "\t"),
        each_row("    ", ""),
        each_row("| ", ""),
        each_row("\"", "\","),
        each_row("", "<br>"),
        each_row("", "\n"),
        each_row("\u{200b}", ""),
        B.replace(' ', "\u{a0}"),
        B.replace(' ', "&nbsp;"),
        B.replace(' ', "-"),
        B.replace('@', "p").replace('$', "b").replace(' ', "_"),
        B.replace('#', "W"),
        format!("```text\n{B}```\n"),
        format!("[code]{}[/code]", B.trim_end()),
        format!("------\n{B}-- \nSent from my desk\n"),
        format!("##########\n# My set #\n##########\n\n{B}"),
        "2-4#|3#2-#\n#@$ .#\n2(3#)|\n".to_owned(),
    ] {
        assert_eq!(boards(&text), ["  ####|###  #|#@$ .#|######"], "{text:?}");
        assert_eq!(codes(&parse(&text).entries[0]), [""; 0], "{text:?}");
    }
}

#[test]
fn rows_without_walls_and_empty_rows_belong_to_their_board() {
    assert_eq!(boards(" **\n<A>_\n ###\n"), [" **|######|#.$ @#|######|| ###"]);
    assert_eq!(boards("<A>-----\n<B>").len(), 2);
    assert_eq!(boards("2(2(#-))#|#@$.3-#|9#"), ["# # # # #|#@$.   #|#########"]);
}

#[test]
fn a_stray_character_is_reported_at_its_place_and_spares_the_rest() {
    let set = parse("<A>\n> x\n######\n#.$x@#\n######\n\n<B>");
    let problem = &set.entries[1].problems[0];
    assert_eq!(
        (problem.code(), problem.place),
        ("unknown-character", Some(Place { line: 7, column: 4 }))
    );
    assert_eq!(
        set.entries.iter().map(|entry| entry.level().is_some()).collect::<Vec<_>>(),
        [true, false, true]
    );
    assert_eq!(codes(&parse("#######\n#@$.#;#\n#######\n").entries[0]), ["unknown-character"]);
    assert_eq!(codes(&parse("######\n#X.B&#\n######\n").entries[0]), ["unknown-character"]);
}

#[test]
fn places_count_the_characters_of_the_line_as_written() {
    let place = |text| parse(text).entries[0].problems[0].place.map(|at| (at.line, at.column));
    assert_eq!(place("> #######\n> #@$. @#\n> #######\n"), Some((2, 8)));
    assert_eq!(place("12#|#@$.6-@#|12#"), Some((1, 11)));
}

#[test]
fn collapsed_spaces_are_named_and_an_honest_gap_is_not() {
    let intact = "   #####\n####   #\n#   $  #\n#  # . #\n#@     #\n########\n";
    assert_eq!(codes(&parse(intact).entries[0]), [""; 0]);
    let collapsed = " #####\n#### #\n# $ #\n# # . #\n#@ #\n########\n";
    assert_eq!(codes(&parse(collapsed).entries[0])[0], "collapsed-spaces");
    let twice = &parse(&collapsed.replace("#@ #\n", "#@ #\n# # # #\n")).entries[0];
    assert_eq!((codes(twice)[0], twice.level()), ("collapsed-spaces", None));
    assert_eq!(codes(&parse("### ##\n#.$ @#\n######\n").entries[0]), ["open"]);
}

#[test]
fn a_tab_inside_a_board_is_a_guess_and_says_so() {
    let entry = &parse("##########\n#@$.\t #\n##########\n").entries[0];
    assert_eq!((entry.draft.rows()[1].as_str(), codes(entry)), ("#@$.     #", vec!["tab"]));
}

#[test]
fn other_grids_are_unsupported_with_or_without_their_key() {
    let hexagons = "  # # # #\n # @ $ . #\n  # # # #\n";
    for text in [hexagons, "<A>Game: Trioban\n", "GAME: Hexoban\n\n1\n<A>"] {
        assert_eq!(codes(&parse(text).entries[0]), ["unsupported-grid"], "{text:?}");
    }
    let diamond = "   #\n  # #\n # @ #\n# $ . #\n #   #\n  # #\n   #\n";
    assert_eq!(codes(&parse(diamond).entries[0]), [""; 0]);
    assert_eq!(codes(&parse("<A>Game: Sokoban\n").entries[0]), [""; 0]);
}

#[test]
fn snapshots_are_found_in_every_layout() {
    for (text, title, moves) in [
        ("<A>\nSolution 3/2\nlL\n", "Solution 3/2", "lL"),
        ("<A>\nMy try\n\nl*L\n", "My try", "l*L"),
        ("<A>Title: x\nSOLUTION:\nlL\n", "SOLUTION", "lL"),
        ("<A>Solution: lL\nAuthor: Me\n", "Solution", "lL"),
        ("<A>\nlL\n\n<B>", "", "lL"),
        ("<A>\nSolution\nl1\n0L\n", "Solution", "l10L"),
        ("<A>\nSolution\nl\nL\n", "Solution", "lL"),
        ("<A>\nBackward\n[]llR\n", "Backward", "[]llR"),
        ("<A>\nSolution\nlxL\n", "Solution", "lxL"),
    ] {
        assert_eq!(snapshots(text), [(title.to_owned(), moves.to_owned())], "{text:?}");
    }
    assert_eq!(parse("<A>Solution: lL\nAuthor: Me\n").entries[0].author.as_deref(), Some("Me"));
}

#[test]
fn words_made_of_move_letters_stay_words() {
    for text in ["<A>\nDull\n\n<B>", "<A>\nSolution\nlL\n\nDull\n<B>", "Dull\n\n<A>"] {
        assert!(titles(text).contains(&"Dull".to_owned()), "{text:?}");
    }
    assert_eq!(titles("<A>\n3D\n\n<B>\nL 2\n<A>"), ["", "3D", "L 2"]);
    for text in [
        "<A>\nThis one is\ndull\n",
        "<A>Solution: undefined\n",
        "<A>Solution: null\n",
        "<A>\n2026\n",
    ] {
        assert_eq!(snapshots(text), [], "{text:?}");
    }
}

#[test]
fn only_what_claims_to_be_a_solution_can_be_a_wrong_one() {
    let codes_of = |text| codes(&parse(text).entries[0]);
    assert_eq!(codes_of("<A>\nBest solution\nl\n"), ["wrong-solution"]);
    assert_eq!(codes_of("<A>\nSolution\nlxL\n"), ["wrong-solution"]);
    assert_eq!(codes_of("<A>\nResolution\nlr\n"), [""; 0]);
    assert_eq!(codes_of("<A>\nSaved game\nlu\n"), ["illegal-snapshot"]);
    let problems = parse("<A>\nSolution\nlr\nlru\n").entries[0].check(None).problems;
    assert_eq!(problems[0].place, Some(Place { line: 7, column: 3 }));
}

#[test]
fn any_snapshot_that_solves_counts_reverse_ones_too() {
    for text in ["<A>\nJust playing\nl*L\n", "<A>\nSolution\n[]llR\n", "<A>\nSolution\n[ll]R\n"] {
        let checked = parse(text).entries[0].check(None);
        assert_eq!(checked.solutions[0].solution.lurd(), "lL", "{text:?}");
    }
}

#[test]
fn authors_stay_with_their_levels_wherever_they_stand() {
    for text in [
        "; Ana\n; Author: A\n\n<A>\n; Bea\n; Author: B\n\n<B>",
        "Ana\nAuthor: A\n<A>\nBea\nAuthor: B\n<B>",
        "Title: Ana\n<A>Author: A\nTitle: Bea\n<B>Author: B\n",
        "Author: A\nTitle: Ana\n<A>Author: B\nTitle: Bea\n<B>",
        "Author: Set\n\nAna\n\n<A>\nAuthor: A\n\nBea\n\n<B>\nAuthor: B\n",
    ] {
        let authors: Vec<_> =
            parse(text).entries.into_iter().filter_map(|entry| entry.author).collect();
        assert_eq!([titles(text), authors], [["Ana", "Bea"], ["A", "B"]], "{text:?}");
    }
    assert_eq!(
        titles("Title: Ana\n<A>\nTitle: Bea\n<B>\n<A>\n<B>\n<A>"),
        ["Ana", "Bea", "", "", ""]
    );
    assert_eq!(titles("Level 1: Easy\n<A>Level 2: Hard\n<B>"), ["Level 1: Easy", "Level 2: Hard"]);
}

#[test]
fn a_stray_end_of_comment_swallows_no_level() {
    assert_eq!(
        titles("<A>Title: Ana\nComment: short\n\n<B>Title: Bea\nComment_End:\n"),
        ["Ana", "Bea"]
    );
}

#[test]
fn a_blank_line_inside_a_board_is_pointed_at() {
    assert_eq!(
        codes(&parse("######\n#.$ @#\n\n#    #\n######\n").entries[0]),
        ["open", "blank-row"]
    );
}

#[test]
fn a_file_collapsed_throughout_has_no_valid_board_with_a_space() {
    let collapsed = " #####\n#### #\n# $ #\n# # . #\n#@ #\n# # # #\n########\n\n".repeat(3);
    assert_eq!(codes(&parse(&format!("{collapsed}<A>")).entries[3]), ["collapsed-spaces"]);
    assert_eq!(codes(&parse(&format!("{collapsed}<A>\n<B>")).entries[3]), [""; 0]);
}

#[test]
fn a_link_among_boards_is_not_dropped_silently() {
    let link = "\nhttp://example.org/?lvl=HHHHHH|H.$_aH|HHHHHH\n";
    assert_eq!(parse(&format!("<B>{link}")).problems[0].code(), "skipped-link");
    assert_eq!(parse(&format!("<A>{link}")).problems, []);
}

#[test]
fn a_level_is_written_with_the_title_that_it_has_or_with_none() {
    let written = |set: &Collection| write(set, Format::Sok, None).text;
    assert_eq!(written(&parse("1\n<A>2\n<B>")), format!("1\n\n{A}\n2\n\n{B}"));
    let mut set = parse("<A>\n<B>");
    assert_eq!(written(&set), format!("{A}\n{B}"));
    set.entries[0].notes = "Easy".to_owned();
    assert_eq!(written(&set), format!("{A}\nEasy\n\n2 (no title)\n\n{B}"));
    assert_eq!(titles(&written(&set)), ["", ""]);
}

#[test]
fn an_indented_line_of_packed_rows_shifts_them_all() {
    let rows = |text: &str| estiba_formats::parse(text).unwrap().entries[0].rows();
    assert_eq!(rows("  6#|#@$-.#|6#"), rows("6#|#@$-.#|6#"));
    assert_eq!(rows("  3#|3#.#|#@$ #|5#"), rows("2-3#|3#.#|#@$-#|5#"), "here spaces are floor");
}

#[test]
fn a_quoted_name_by_a_number_is_the_title() {
    for text in [
        "; 1\n'Ana'\n\n<A>\n; 2\n\n<B>",
        "; 1\n\n\"Ana\"\n<A>\n; 2\n\n<B>",
        "; 1\n; 'Ana'\n<A>\n; 2\n<B>",
        "<A>; 1 'Ana'\n\n<B>; 2\n",
        "<A>; 1\n; 'Ana'\n\n<B>; 2\n",
        "Level 1: “Ana”\n<A>\n2\n<B>",
        "#### Ana\n\n~~~text\n<A>~~~\n\n# 2\n<B>",
    ] {
        assert_eq!(titles(text), ["Ana", "2"], "{text:?}");
        assert!(parse(text).entries.iter().all(|entry| entry.notes.is_empty()), "{text:?}");
    }
}

#[test]
fn a_header_of_comments_names_the_set_and_its_copyright_the_author() {
    for text in [
        "; Rooms\n\n; Copyright: Ann\n; Web Site: https://example.org\n\n<A>; 1\n",
        "; Rooms\n; Copyright: © 2004 Ann\n;\n; Some prose.\n\n; 1\n<A>",
        "Rooms\n\nCopyright: Ann\n\n1\n<A>",
        "; Rooms\n\n<A>; 1\n; Copyright: Ann\n",
    ] {
        let set = parse(text);
        assert_eq!(
            (set.title.as_deref(), set.author_of(&set.entries[0])),
            (Some("Rooms"), Some("Ann")),
            "{text:?}"
        );
        assert_eq!(titles(text), ["1"], "{text:?}");
    }
    let set = parse("; These are mine.\n; Copyright: Ann\n; Author: Bo\n\n; 1\n<A>");
    assert_eq!((set.title, set.author.as_deref()), (None, Some("Bo")));
}

#[test]
fn moves_may_have_commas_and_titles_may_look_like_moves() {
    for text in ["<A>Solution: l, l\n", "<A>\nSolution\nl,l,\nl\n", "<A>\nl, L\n\n<B>"] {
        assert_eq!(
            parse(text).entries[0].check(None).solutions[0].solution.lurd(),
            "lL",
            "{text:?}"
        );
    }
    for title in ["R2024001", "L 2024 0001 0002", "Dull, dull, dull", "DULL DULL DULL", "2024001R"]
    {
        for before in ["<A>\n", "<A>\nSolution\nlL\n\n", "<A>\nSolution\nlL\n"] {
            let set = parse(&format!("{before}{title}\n<B>"));
            assert_eq!(set.entries[1].title.as_deref(), Some(title), "{before:?}");
        }
    }
    assert_eq!(titles(&"R2024001\n\n<A>\n".repeat(40)), ["R2024001"; 40]);
}

#[test]
fn a_number_is_a_name_unless_it_is_the_levels_own() {
    let set = parse("0\n<A>\n2\n<B>\n1984\n<A>\nLevel 9\n<B>");
    assert_eq!(
        Vec::from_iter(set.entries.iter().map(Entry::name)),
        [None, None, Some("1984"), None]
    );
}
