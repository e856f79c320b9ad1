//! Boards as programmers keep them, and boards in other alphabets. Each is read whole or not at all.

use estiba_formats::{Collection, Place, Problem, ReadOptions, parse, read};

const ROWS: [&str; 4] = ["  ####", "###  #", "#@$ .#", "######"];
const OTHER: [&str; 3] = ["#####", "#.$@#", "#####"];

fn each(rows: &[&str], before: &str, after: &str, between: &str) -> String {
    Vec::from_iter(rows.iter().map(|row| format!("{before}{row}{after}"))).join(between)
}

fn cells(rows: &[&str], quote: &str, between: &str) -> Vec<String> {
    let row = |row: &&str| Vec::from_iter(row.chars().map(|it| format!("{quote}{it}{quote}")));
    rows.iter().map(|it| row(it).join(between)).collect()
}

/// Both boards, as each of many programs would have them.
pub fn programs() -> Vec<String> {
    let wrappings: &[fn(&[&str]) -> String] = &[
        |rows| format!("String[] level = {{\n{}\n}};\n", each(rows, "  \"", "\"", "\n  ,\n")),
        |rows| format!("level = [{}]\n", each(rows, "\"", "\"", ",\n         ")),
        |rows| format!("level = [{}]\n", each(rows, "'", "'", ", ")),
        |rows| format!("level = [\n{}\n]\n\n", each(rows, "    \"", "\",  # a row", "\n")),
        |rows| format!("level = (\n{}\n)\n", each(rows, "  \"", "\\n\"", "\n")),
        |rows| format!("LEVEL = \"\"\"\\\n{}\"\"\"\n", rows.join("\n")),
        |rows| format!("LEVEL = \"\"\"{}\n\"\"\"\n", rows.join("\n")),
        |rows| format!("import os\n\nLEVEL = '''\n{}\n'''\nprint(LEVEL)\n", rows.join("\n")),
        |rows| format!("const level = `{}`;\n", rows.join("\n")),
        |rows| format!("const level = `\n{}\n`.trim();\n", rows.join("\n")),
        |rows| format!("let level = r#\"\n{}\"#;\n", rows.join("\n")),
        |rows| format!("let level = \"\\\n{}\";\n", rows.join("\\n\\\n")),
        |rows| format!("auto level = R\"({})\";\n", rows.join("\n")),
        |rows| format!("level = [[\n{}]]\n", rows.join("\n")),
        |rows| format!("level = [{}]\n", rows.join("\n")),
        |rows| format!("String s = {};\n", each(rows, "\"", "\\n\"", " +\n  ")),
        |rows| format!("String s = {};\n", each(rows, "\"", "\\r\\n\"", "\n  + ")),
        |rows| format!("$s = {};\n", each(rows, "\"", "\\n\"", " .\n")),
        |rows| {
            format!(
                "rows = new List();\n{}\nplay(rows);\n",
                each(rows, "rows.add(\"", "\");", "\n")
            )
        },
        |rows| format!("level = [\n{}\n]\n", each(rows, "  list(\"", "\"),", "\n")),
        |rows| format!("{{\"name\": \"x\", \"rows\": [{}]}}\n", each(rows, "\"", "\"", ",")),
        |rows| format!("{{\"id\": 1, \"map\": \"{}\"}}\n", rows.join("\\n")),
        |rows| format!("{{\"map\": \"{}\\n\"}},", rows.join("\\n")),
        |rows| format!("[{}],", each(rows, "\"", "\"", ",")),
        |rows| format!("\"{}\",\n", rows.join("\\n")),
        |rows| format!("\"{}\",\n", rows.join("|")),
        |rows| format!("- rows: [\n{}\n]\n", each(rows, "  '", "',", "\n")),
        |rows| format!("<level>\n{}\n</level>\n", each(rows, "  <row>", "</row>", "\n")),
        |rows| format!("int[] b = {{\n{{{}}}\n}};\n", cells(rows, "'", ", ").join("},\n{")),
        |rows| format!("[[{}]],", cells(rows, "\"", ",").join("],[")),
        |rows| format!("{}\n\n", cells(rows, "", ",").join("\n")),
        |rows| format!("{}\n\n", cells(rows, "", ";").join("\n")),
        |rows| format!("{}\n\n", cells(rows, "", " ").join("\n")),
        |rows| {
            format!("{}\n\n", cells(rows, "", ",").join("\n").replace(' ', "_").replace(',', " "))
        },
        |rows| format!("{}\n\n", cells(rows, "", "\t").join("\n")),
        |rows| format!("{}\n\n(define (problem one))\n", each(rows, ";; ", "", "\n")),
        |rows| format!("{}\n\n", each(rows, ";", "", "\n")),
        |rows| format!("{}\nfn level() {{}}\n", each(rows, "/// ", "", "\n")),
        |rows| format!("{}\nlevel = 1\n", each(rows, "    # ", "", "\n")),
        |rows| format!("{}\nlevel(1).\n", each(rows, "% ", "", "\n")),
        |rows| format!("/*\n{}\n */\nint level();\n", each(rows, " * ", "", "\n")),
        |rows| format!("/*\n{}\n */\nint level;\n", each(rows, " * ", "", "\n")),
        |rows| format!("- name: x\n  map: |\n{}\n  next: 2\n", each(rows, "    ", "", "\n")),
        |rows| format!("L = <<~END\n{}\nEND\nputs L\n", each(rows, "  ", "", "\n")),
        |rows| format!("l = [\n{}\n];\n", each(rows, "\"", "\", // was \"# ## #\"", "\n")),
        |rows| format!("l = [\n{}\n]\n", each(rows, "\"", "\",  # \".\" is a goal", "\n")),
        |rows| format!("l = [\n{}\n];\n", each(rows, "\"", "\",", "\n// \"#   #\",\n")),
        |rows| format!("{}\n\"\",\n", each(rows, "\"", "\",", "\n")),
        |rows| format!("char l[] =\n{};\n\n", each(rows, "\"", "\\0\"", "\n")),
        |rows| format!("<pre>{}</pre>\n", rows.join("\n")),
        |rows| format!("1,\"{}\"\n", rows.join("\n")),
        |rows| format!("- {}\n", each(rows, "- \"", "\"", "\n  ")),
        |rows| format!("val l = \"\"\"\n{}\n\"\"\".trimMargin()\n", each(rows, "    |", "", "\n")),
        |rows| format!("{}\n\0\n", rows.join("\n")),
        |rows| format!("{}\0\0\0", rows.join("\n")),
    ];
    wrappings.iter().map(|wrap| wrap(&ROWS) + &wrap(&OTHER)).collect()
}

fn with_symbols(text: &str, symbols: &str) -> Result<Collection, Problem> {
    let options = ReadOptions { encoding: None, symbols: symbols.parse().unwrap() };
    parse(&options.text_of(text.as_bytes())?)
}

#[test]
fn a_board_is_taken_out_of_any_program_and_no_code_becomes_its_title() {
    let describe = |text: &String| {
        let entries = read(text.as_bytes()).map(|set| set.entries).unwrap_or_default();
        let level = |it: estiba_formats::Entry| (it.rows().join("|"), it.title, it.problems.len());
        Vec::from_iter(entries.into_iter().map(level))
    };
    let wanted = [ROWS.join("|"), OTHER.join("|")].map(|rows| (rows, None, 0));
    let wrong: Vec<_> = programs().into_iter().filter(|text| describe(text) != wanted).collect();
    assert_eq!(
        Vec::from_iter(wrong.iter().map(|it| format!("{it}{:?}", describe(it)))).join("\n---\n"),
        ""
    );
}

#[test]
fn a_board_that_may_lack_a_row_is_not_valid() {
    for (text, code, line) in [
        ("rows: #####\n#@$.#\n#####\n", "cut-short", 1),
        ("#####\n#@$.#\nend of it #####\n", "cut-short", 3),
        ("a = \"#######\"\nbb = \"#.@$  #\"\nccc = \"#######\"\n", "cut-short", 1),
        ("a = \"\"\"#####\n        #@$.#\n        #####\"\"\"\n", "cut-short", 2),
        ("l = [\n\"#####\",\n\"#@$.#\",\n\"#\" + \"   \" + \"#\",\n\"#####\"];\n", "cut-short", 4),
        ("l = [\"#######\",\n\"#@$  .#\",\n\"#\" * 7]\n", "cut-short", 3),
        ("|#|#|#|#|#|\n|-|-|-|-|-|\n|#|@|$|.|#|\n|#|#|#|#|#|\n", "cut-short", 1),
        ("# # # # #\n# @ $ . _\n# # # # #\n", "spaced-cells", 1),
        ("######\n#@$\".#\n######\n", "unknown-character", 2),
        ("######\n#@$,.#\n######\n", "unknown-character", 2),
        ("######\n#@[$.#\n######\n", "unknown-character", 2),
        ("#####\n#,#,#\n#@$.#\n#####\n", "unknown-character", 2),
    ] {
        let set = parse(text).unwrap();
        let errors = set.entries.iter().flat_map(|it| &it.problems).filter(|it| it.is_error());
        let first = errors.map(|it| (it.code(), it.place.unwrap().line)).next();
        assert_eq!(first, Some((code, line)), "{text}");
        assert!(set.entries.iter().all(|entry| entry.level().is_none()), "{text}");
    }
}

#[test]
fn a_mistake_in_a_string_has_its_own_place() {
    let set = parse("x = 1\n{\"rows\": [\"######\", \"#@$x.#\", \"######\"]}\n").unwrap();
    assert_eq!(set.entries[0].problems[0].place, Some(Place { line: 2, column: 25 }));
}

#[test]
fn among_plain_boards_a_comment_stays_one_and_so_does_a_note() {
    let text = "Ana\n#####\n#@$.#\n#####\n\nLike \"#####|#.$@#|#####\", you see.\n\n; #####\n; #.$@#\n; #####\n\nBea\n######\n#@$ .#\n######\n";
    let titles = parse(text).unwrap().entries.into_iter().map(|it| it.title.unwrap());
    assert_eq!(Vec::from_iter(titles), ["Ana", "Bea"]);
}

#[test]
fn a_program_may_label_and_credit_its_boards() {
    let text = "// Level 7\n// Author: Ana\nlevel = [\"#####\", \"#@$.#\", \"#####\"]\n";
    let set = parse(text).unwrap();
    let entry = &set.entries[0];
    assert_eq!((entry.title.as_deref(), set.author_of(entry)), (Some("Level 7"), Some("Ana")));
}

#[test]
fn named_symbols_change_the_boards_and_nothing_else() {
    for (text, symbols) in [
        ("Box X 1\n\nXXXXXX\nX&* .X\nXXXXXX\n", "wall=X,box=*,player=&"),
        ("Box X 1\n######\n#&B .#\n######\n", "player=&, box=B, box-on-goal=X"),
        (
            "Box X 1\n\n00000000\n01111110\n01420310\n01111110\n",
            "wall=1,floor=0,box=2,goal=3,player=4",
        ),
        (
            "Box X 1\n\n1 1 1 1 1 1\n1 4 2 0 3 1\n1 1 1 1 1 1\n",
            "wall=1,floor=0,box=2,goal=3,player=4",
        ),
        ("Box X 1\n\n~######\n~#PX.O#\n~######\n", "floor=~,floor=.,goal=O,box=X,player=P"),
        (
            "Box X 1\n\n🧱🧱🧱🧱🧱🧱\n🧱🙂📦⬜️🎯🧱\n🧱🧱🧱🧱🧱🧱\n",
            "wall=🧱,player=🙂,box=📦,floor=⬜️,goal=🎯",
        ),
        ("Box X 1\n\n======\n=@$,.=\n======\n", "wall==,floor=,"),
    ] {
        let entry = with_symbols(text, symbols).unwrap().entries.remove(0);
        assert_eq!(entry.rows(), ["######", "#@$ .#", "######"], "{text}");
        assert_eq!(
            (entry.title.as_deref(), entry.problems),
            (Some("Box X 1"), Vec::new()),
            "{text}"
        );
    }
    let digits = "wall=1,floor=0,box=2,goal=3,player=4";
    for text in [
        "[[1,1,1,1,1],[1,4,2,3,1],[1,1,1,1,1]]",
        "1\n11111\n14231\n11111\n2\n11111\n14231\n11111\n",
        "var nivel_1 = \"11111|14231|11111\";",
        "<SokobanLevels><LevelCollection><Level Id=\"1\"><L>11111</L><L>14231</L><L>11111</L></Level></LevelCollection></SokobanLevels>",
    ] {
        for entry in with_symbols(text, digits).unwrap().entries {
            assert_eq!(entry.rows(), ["#####", "#@$.#", "#####"], "{text}");
        }
    }
}

#[test]
fn another_alphabet_is_never_guessed() {
    let refusal = |text: &str| match parse(text) {
        Ok(set) => set.entries[0].problems[0].message.key,
        Err(problem) => problem.message.key,
    };
    assert_eq!(refusal("0000000\n0111110\n0142310\n0111110\n"), "no-level.digits");
    assert_eq!(refusal("1\n\n11111\n14231\n11111\n"), "no-level.digits");
    assert_eq!(refusal("XXXXX\nX@*.X\nXXXXX\n"), "no-level");
    assert_eq!(refusal("#####\n#&B.#\n#####\n"), "unknown-character");
    assert_eq!(refusal("######\n#@* .#\n######\n"), "box-goal-mismatch.symbols");
    for (symbols, key) in
        [("wal=X", "symbols.name"), ("wall=XX", "symbols.value"), ("wall=X,box=X", "symbols.twice")]
    {
        assert_eq!(symbols.parse::<estiba_formats::Symbols>().unwrap_err().key, key);
    }
}

#[test]
fn a_column_of_decoration_is_no_comment_and_a_size_is_no_row() {
    let decorated = "#   ####\n# ###  #\n# #@$. #\n# ######\n";
    assert_eq!(parse(decorated).unwrap().entries[0].rows().join("\n"), decorated.trim_end());
    let digits = "wall=1,floor=0,box=2,goal=3,player=4";
    let sized = with_symbols("3 4\n11111\n14231\n11111\n", digits).unwrap();
    assert_eq!(sized.entries[0].rows(), ["#####", "#@$.#", "#####"]);
    let three_digits = parse("0000000\n0111110\n0102010\n0111110\n0000000\n").unwrap_err();
    assert_eq!(three_digits.message.key, "no-level.digits");
}
