use estiba_editor::{BoardCommand, Editor, Field, Overlays, Solvability, Tool};
use estiba_game::controller::Answer;
use estiba_game::picture::Highlight;
use estiba_rules::Square;

const ROOM: &str = "######\n#@$ .#\n#    #\n######\n\nSolution\nRR\n";
const WORLD: &str = "estiba world 1\n; Mine.\ntitle: Cave\n[legend]\n^ = harmful\n\n[level Old]\n; Keep me.\n#####\n#@ X#\n#####\nlives: 2\n";

fn open(text: &str) -> Editor {
    Editor::of_text(text).unwrap()
}

/// Squares count from the corner of the board.
fn stroke(editor: &mut Editor, tool: Tool, symbol: char, path: &[(isize, isize)]) {
    let corner = editor.corner();
    let at = |&(x, y): &(isize, isize)| {
        Square::new(corner.column.strict_add_signed(x), corner.row.strict_add_signed(y))
    };
    assert!(editor.press(at(&path[0]), tool, symbol));
    path[1..].iter().for_each(|square| editor.drag(at(square)));
    editor.release().unwrap();
}

fn rows(editor: &Editor) -> String {
    editor.entry().rows().join("|")
}

fn saved(editor: &Editor) -> String {
    editor.export(None).unwrap().text
}

#[test]
fn each_stroke_is_one_step_of_the_history() {
    let mut editor = open(ROOM);
    let strokes: [(Tool, char, &[_], &str); 7] = [
        (Tool::Pencil, '.', &[(1, 1), (2, 1)], "######|#+* .#|#    #|######"),
        (Tool::Pencil, '@', &[(1, 2), (3, 2)], "######|#.* .#|#  @ #|######"),
        (Tool::Line, '$', &[(4, 1), (1, 1), (4, 2)], "######|#.* *#|#  @$#|######"),
        (Tool::Fill, '#', &[(1, 2)], "######|#.* *#|###@$#|######"),
        (Tool::Rectangle, '#', &[(5, 1), (7, 3)], "######|#.* *###|###@$# #|########"),
        (Tool::Select, '#', &[(3, 2), (4, 2)], "######|#.* *###|###@$# #|########"),
        (Tool::Select, '#', &[(4, 2), (3, 1)], "######|#.@$*###|###  # #|########"),
    ];
    let mut seen = vec![rows(&editor)];
    for (tool, symbol, path, expected) in strokes {
        stroke(&mut editor, tool, symbol, path);
        assert_eq!(rows(&editor), expected);
        seen.push(expected.to_owned());
    }
    seen.dedup();
    for earlier in seen.iter().rev().skip(1) {
        editor.undo();
        assert_eq!(rows(&editor), *earlier);
    }
    assert_eq!((editor.history(), editor.revision()), ([false, true], 0));
    (0..9).for_each(|_| editor.redo());
    assert_eq!(Some(&rows(&editor)), seen.last());
}

#[test]
fn solutions_turn_with_the_board_and_outlive_an_edit_that_breaks_them() {
    let mut editor = open(ROOM);
    editor.apply(BoardCommand::Turn).unwrap();
    editor.apply(BoardCommand::Mirror).unwrap();
    assert_eq!(
        (&rows(&editor)[..], &editor.entry().snapshots[0].moves[..]),
        ("####|#@ #|#$ #|#  #|#. #|####", "DD")
    );
    stroke(&mut editor, Tool::Pencil, '#', &[(1, 3)]);
    let report = editor.report(0, Overlays::default());
    assert_eq!((report.solvability, report.stored[0].1), (Solvability::Unsolvable, true));
    assert_eq!(report.highlights, [(Square::new(1, 2), Highlight::Fault)]);
    assert!(saved(&editor).ends_with("Solution\nDD\n"));
}

#[test]
fn a_board_is_walled_in_and_trimmed() {
    let mut editor = open("## ####\n#@$ .\n####### #\n########\n");
    editor.apply(BoardCommand::WallIn).unwrap();
    assert!(editor.entry().draft.validate().flaws.is_empty(), "{}", rows(&editor));
    editor.set_text("@ $ .");
    editor.apply(BoardCommand::WallIn).unwrap();
    assert_eq!(rows(&editor), "#######|#@ $ .#|#######");
    editor.set_text("#######\n#######\n#@$.# #\n####### $\n");
    editor.apply(BoardCommand::Trim).unwrap();
    assert_eq!(rows(&editor), "#####|#@$.#|#####");
}

#[test]
fn trimming_keeps_a_room_behind_a_teleporter() {
    let map = "##########\n#@T##TX###\n##########\n";
    let mut editor = open(&format!("estiba world 1\nT = teleporter\n[level]\n{map}"));
    editor.apply(BoardCommand::Trim).unwrap();
    assert_eq!(rows(&editor), "########|#@T##TX#|########");
}

#[test]
fn a_search_counts_only_if_it_replays_and_overlays_follow_it() {
    let mut editor = open("######\n#@$ .#\n#   *#\n######\n");
    let all = Overlays { dead: true, unused: true, unmoved: true };
    assert_eq!(editor.report(0, all).solvability, Solvability::Searching);
    editor.record_search(&editor.board_id(0), Answer::Solved { moves: "R".to_owned() });
    assert_eq!(editor.report(0, all).solvability, Solvability::Unknown);
    editor.record_search(&editor.board_id(0), Answer::Solved { moves: "RR".to_owned() });
    let report = editor.report(0, all);
    let count = |kind| report.highlights.iter().filter(|highlight| highlight.1 == kind).count();
    assert_eq!(
        (report.solvability, [Highlight::Dead, Highlight::Unused, Highlight::Unmoved].map(count)),
        (Solvability::Solvable, [2, 3, 1])
    );
    assert_eq!(
        [editor.attach(0, "R"), editor.attach(0, "2r"), editor.attach(0, "RR")],
        [false, true, false]
    );
}

#[test]
fn a_draft_holds_what_a_file_cannot() {
    let mut editor = open(ROOM);
    for text in ["Ñ", "Ñu"] {
        editor.set_field(Field::Title, text);
    }
    editor.set_field(Field::Licence, "CC0");
    editor.set_field(Field::Notes, "Uno\n\ndos");
    editor.add_level().unwrap();
    assert!(saved(&editor).starts_with("Collection: Ñu\n\nUno\n\ndos\nLicense: CC0\n"));
    stroke(&mut editor, Tool::Pencil, '$', &[(3, 3)]);
    let error = editor.export(None).unwrap_err();
    assert_eq!((error.message.key, error.level), ("editor.scrap", Some(1)));
    let mut again = Editor::of_draft(editor.draft()).unwrap();
    assert_eq!((again.current(), &rows(&again)[..]), (1, "$"));
    (0..2).for_each(|_| editor.undo());
    again.delete_level();
    assert_eq!(saved(&again), saved(&editor));
    (0..3).for_each(|_| editor.undo());
    assert_eq!((editor.field(Field::Title), editor.history()[0]), (String::new(), false));
}

#[test]
fn imported_levels_keep_their_credit_and_take_listed_solutions() {
    let mut editor = open(&format!("Author: Me\n\n{ROOM}"));
    editor
        .import_text("Collection: Yours\nAuthor: You\n\nFree to use.\n\n1\n\n#####\n#.$@#\n#####\n")
        .unwrap();
    editor.move_level(0);
    editor.import_text("1: l\n").unwrap();
    let set = estiba_formats::parse(&saved(&editor)).unwrap();
    let facts: Vec<_> =
        set.entries.iter().map(|it| (set.author_of(it), it.check(None).is_proved(None))).collect();
    assert_eq!(facts, [(Some("You"), true), (Some("Me"), true)]);
    assert_eq!(set.entries[0].notes, "Source: Yours\nFree to use.");
    assert_eq!(editor.import_text(WORLD).unwrap_err().message.key, "editor.other-kind");
}

#[test]
fn a_world_keeps_its_own_words() {
    let mut editor = open(WORLD);
    stroke(&mut editor, Tool::Pencil, '^', &[(5, 1)]);
    editor.set_field(Field::LevelTitle, "New");
    editor.set_field(Field::Title, "Grotto");
    let level = "[level]\ntitle: New\n; Keep me.\n#####.\n#@ X#^\n#####.\nlives: 2\n";
    assert_eq!(
        saved(&editor),
        format!("estiba world 1\n; Mine.\ntitle: Grotto\n[legend]\n^ = harmful\n\n{level}")
    );
    editor.set_text("lives: 1\n[level]\n@X\n");
    assert_eq!(editor.mistakes_in_text("")[0].message.key, "editor.one-level");
    editor.undo();

    editor.import_text("estiba world 1\nlives: 1\n[legend]\n^ = slippery\n[level]\n@^X\n").unwrap();
    let kinds: Vec<_> = editor
        .entries()
        .map(|it| it.map.as_ref().unwrap().kind('^').unwrap().terrain.slippery)
        .collect();
    assert_eq!(kinds, [false, true]);
    editor.set_field(Field::Header, "estiba world 1\n");
    assert_eq!(editor.report(0, Overlays::default()).reason.key, "unknown-symbol");
}

#[test]
fn a_title_stays_with_its_level_even_if_it_is_a_number() {
    let mut editor = open(&format!("1984\n\n{ROOM}\n2\n\n{ROOM}\n{ROOM}"));
    editor.move_level(1);
    let set = estiba_formats::parse(&saved(&editor)).unwrap();
    let titles: Vec<_> = set.entries.iter().map(|it| it.title.as_deref()).collect();
    assert_eq!(titles, [Some("2"), Some("1984"), None]);
    assert_eq!(editor.field(Field::LevelTitle), "1984");
}

#[test]
fn the_text_of_a_level_is_one_board() {
    let mut editor = open(ROOM);
    let board = "#####\n#@$.#\n#####\n";
    for text in [format!("{board}\n{board}"), format!("One\n{board}\nTwo\n{board}")] {
        editor.set_text(&text);
        assert_eq!(editor.mistakes_in_text(&text)[0].message.key, "editor.one-board");
    }
    editor.set_text(&format!("{board}\n###\n#*#\n###\n"));
    assert_eq!(rows(&editor), "#####|#@$.#|#####||###|#*#|###");
}

#[test]
fn a_run_that_is_typed_is_stored_once_and_can_be_taken_out_again() {
    let mut editor = open(WORLD);
    let text = editor.text();
    for typed in ["solution:", "solution: ", "solution: r", "solution: rr"] {
        editor.set_text(&format!("{text}{typed}"));
    }
    assert_eq!(Vec::from_iter(editor.entry().snapshots.iter().map(|it| &it.moves[..])), ["rr"]);
    assert_eq!(editor.text(), format!("{text}\nsolution: rr\n"));
    editor.set_text(&text);
    assert!(editor.entry().snapshots.is_empty());
}

#[test]
fn a_list_that_is_imported_again_adds_nothing() {
    let mut editor = open(ROOM);
    let counts =
        ["1: 2r\n1: duRR\n1: l\n"; 2].map(|list| editor.import_text(list).unwrap().to_string());
    assert_eq!(counts, [2, 0].map(|count| format!("editor.imported-solutions count={count}")));
    assert_eq!(editor.entry().snapshots.len(), 3);
}

#[test]
fn a_world_turns_with_its_arrows_its_patrols_its_start_and_its_runs() {
    let header = "estiba world 1\nstart: 1, 1\n> = one-way right ; in\nP = enemy patrol, speed 1\n^ = harmful\n";
    let level =
        "[level]\n######\n#.>.X#\n#P.###\n######\n\nsolution: w1 seed=1 lives=3 score=0 3r\n";
    let mut editor = open(&format!("{header}\n{level}"));
    editor.apply(BoardCommand::Turn).unwrap();
    assert_eq!(
        editor.text(),
        "[level]\nstart: 2, 1\nv = one-way down ; in\nP = enemy patrol down, speed 1\n####\n#P.#\n#.v#\n##.#\n##X#\n####\n\nsolution: w1 seed=1 lives=3 score=0 3d\n"
    );
    for command in [
        BoardCommand::Mirror,
        BoardCommand::Turn,
        BoardCommand::Mirror,
        BoardCommand::Turn,
        BoardCommand::Turn,
        BoardCommand::Turn,
        BoardCommand::Turn,
    ] {
        editor.apply(command).unwrap();
        assert!(editor.entry().check(None).is_proved(None), "{}", editor.text());
    }
    assert_eq!(editor.text(), level.replace("]\n", "]\nstart: 1, 1\n"));
}

#[test]
fn a_part_of_a_world_turns_without_the_rest_and_the_start_stays_on_its_square() {
    let mut editor = open("estiba world 1\nR = one-way right\n[level]\nstart: 0, 0\n.RRX\n");
    stroke(&mut editor, Tool::Select, '#', &[(2, 0)]);
    editor.apply(BoardCommand::Turn).unwrap();
    stroke(&mut editor, Tool::Pencil, '#', &[(-1, 0)]);
    assert_eq!(editor.text(), "[level]\nstart: 1, 0\na = one-way down\n#.RaX\n");
}
