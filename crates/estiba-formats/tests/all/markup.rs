//! SLC, JavaScript sets and links.

use estiba_formats::{Collection, Format, read, write};

const ROWS: [&str; 3] = ["######", "#.$ @#", "######"];

fn parse(text: &str) -> Collection {
    read(text.as_bytes()).unwrap()
}

fn problem_keys(set: &Collection) -> Vec<&'static str> {
    let of_levels = set.entries.iter().flat_map(|entry| &entry.problems);
    set.problems.iter().chain(of_levels).map(|problem| problem.message.key).collect()
}

const SLC: &[u8] = b"<?xml version='1.0' encoding='ISO-8859-1'?>
<!DOCTYPE SokobanLevels SYSTEM 'SokobanLev.dtd' [<!ENTITY big 'never expanded'>]>
<SokobanLevels><Title>Sal &#x26; pimienta & m\xe1s</Title>
<Description>\nTwo <b>bold</b> lines &big;\n<![CDATA[a < b]]>\n</Description><Email>me@example.org</Email>
<LevelCollection Copyright='Mart\xedn'>
<Level Id='A &amp; B' Copyright='Ana'><L>  *</L><L/><L>######</L><L>#.$ @#</L><L>######</L><L></L></Level>
<Level Id='2'><L>######</L><L>#.$ @#</L><L>######</L></Level>
</LevelCollection></SokobanLevels>";

#[test]
fn slc_keeps_whitespace_credits_and_references() {
    let set = read(SLC).unwrap();
    assert_eq!(set.title.as_deref(), Some("Sal & pimienta & más"));
    assert_eq!(set.notes, "Two bold lines &big;\na < b");
    assert_eq!(set.entries[0].title.as_deref(), Some("A & B"));
    assert_eq!(
        set.entries.iter().map(|e| set.author_of(e).unwrap()).collect::<Vec<_>>(),
        ["Ana", "Martín"]
    );
    assert_eq!(set.entries[0].draft.rows(), ["  *", "", ROWS[0], ROWS[1], ROWS[2]]);
}

#[test]
fn a_truncated_slc_keeps_the_levels_before_the_cut() {
    let set = read(&SLC[..SLC.len() - 55]).unwrap();
    assert_eq!(
        set.entries.iter().map(|entry| entry.level().is_some()).collect::<Vec<_>>(),
        [true, false]
    );
    for end in 0..SLC.len() {
        assert!(
            read(&SLC[..end]).is_err() || !problem_keys(&read(&SLC[..end]).unwrap()).is_empty(),
            "cut at {end}"
        );
    }
}

#[test]
fn a_script_is_read_as_a_person_types_it() {
    for level in [
        r#######"var nivel_1 = "######|" + "#.$ @#|" + "######";"#######,
        "let nivel_1 =\n  '######|' + // top\n  '#.$ @#|' + /* middle */\n  '######|'",
        "const NIVEL_1=\"|######|#.$ @#|######\"\n",
        "nivel_1 = `\n######\n#.$ @#\n######\n`;",
        "var x = 1, nivel_1 = (“######|” + “#.$\\x20@#|” + “######”);",
    ] {
        let set = parse(&format!("var numNiveles = 1\n{level}"));
        assert_eq!(
            (set.entries[0].draft.rows(), problem_keys(&set)),
            (ROWS.map(String::from).to_vec(), vec![]),
            "{level}"
        );
    }
}

#[test]
fn a_script_has_five_header_fields_and_numbers_its_levels() {
    let set = parse(
        "var numNiveles = 3; var nombreDeNivel = 'A\\u00f1o'; var autorDeNivel = 'Mart&iacute;n';
         var urlDeNivel = 'http://example.org/?a=1&b=2'; var mailDeNivel = 'me@example.org';
         var nivel_4 = '#####|#.$@#|#####';\nvar nivel_1 = '######|#.$ @#|######';",
    );
    let credits =
        [&set.title, &set.author, &set.url, &set.email].map(|field| field.as_deref().unwrap());
    assert_eq!(credits, ["Año", "Martín", "http://example.org/?a=1&b=2", "me@example.org"]);
    assert_eq!(set.entries.iter().map(|entry| entry.number).collect::<Vec<_>>(), [1, 4]);
    assert_eq!(problem_keys(&set), ["count-mismatch", "numbering"]);
}

#[test]
fn code_in_a_script_is_reported_and_never_guessed_at() {
    let good = "var nivel_2 = '#####|#.$@#|#####';";
    for (first, key) in [
        ("var nivel_1 = '#'.repeat(5) + '|#.$@#|#####';", "script.not-text"),
        ("var nivel_1 = wall + '|#.$@#|' + wall;", "script.not-text"),
        ("var nivel_1 = '#####|#.$@#|#####;", "script.unclosed"),
    ] {
        let set = parse(&format!("{first}\n{good}"));
        assert_eq!(
            (
                problem_keys(&set)[0],
                set.entries[0].level().is_none(),
                set.entries[1].level().is_some()
            ),
            (key, true, true),
            "{first}"
        );
    }
    assert_eq!(
        problem_keys(&parse("var nivel_1 = '#####|#.$@#|#####';\nalert(1);")),
        ["script.skipped"]
    );
}

#[test]
fn text_written_into_markup_stays_text() {
    let hostile = "\"; alert(1) // \\ </script><!-- ]]> &amp; '";
    let mut set = parse("######\n#.$ @#\n######\n");
    (set.title, set.author, set.url) =
        (Some(hostile.into()), Some(hostile.into()), Some(hostile.into()));
    (set.entries[0].title, set.notes) =
        (Some(hostile.into()), format!("{hostile}\n*/ var nivel_9 = '#';"));
    for format in [Format::Js, Format::Slc] {
        let text = write(&set, format, None).text;
        assert!(!text.contains("</script") && !text.contains("<!--"), "{text}");
        let copy = parse(&text);
        assert_eq!(
            (&copy.title, &copy.url, &copy.notes, problem_keys(&copy)),
            (&set.title, &set.url, &set.notes, vec![])
        );
        assert_eq!((copy.entries.len(), &copy.entries[0].title), (1, &set.entries[0].title));
    }
}

#[test]
fn links_are_read_escaped_or_not_and_amid_prose() {
    for text in [
        "https://example.org/sokoplayer/?w=6&h=3&lvl=HHHHHH|H.$_aH|HHHHHH",
        "Try <https://example.org/sokoplayer/?lvl=HHHHHH%7CH.%24_aH%7cHHHHHH&amp;w=6>, it is easy",
        "See https://example.org/sokoplayer/?w=6&h=3&lvl=HHHHHH|H.$_aH|HHHHHH.",
    ] {
        assert_eq!(parse(text).entries[0].draft.rows(), ROWS, "{text}");
    }
    assert_eq!(
        problem_keys(&parse("http://example.org/?w=6&h=3&lvl=HHHHHH|H.$_aH")),
        ["cut-short.link"]
    );
    assert_eq!(
        problem_keys(&parse("http://example.org/?w=6&h=3&lvl=HHHHHH|H.$_aH|HH")),
        ["cut-short.link"]
    );
}

#[test]
fn a_note_that_quotes_another_format_does_not_change_the_files() {
    let set = parse(
        "<3 from <SokobanLevels>\n\n1\n######\n#.$ @#\n######\nhttp://example.org/?lvl=HHHHH|H.$aH|HHHHH\n",
    );
    assert_eq!(set.entries.iter().map(|entry| entry.draft.rows()).collect::<Vec<_>>(), [ROWS]);
}

#[test]
fn each_format_warns_of_what_it_cannot_hold() {
    let set = parse(
        "Collection: Mine\n\nAna\n######\n#.$ @#\n######\nAuthor: Me\nA note\n\nSolution\nlL\n\n2\n#####\n#.$@#\n#####\nGame: Hexoban\n",
    );
    let lost = |format| {
        write(&set, format, None).losses.iter().map(|loss| loss.message.key).collect::<Vec<_>>()
    };
    assert!(
        [Format::Sok, Format::Xsb, Format::Rle].into_iter().all(|format| lost(format).is_empty())
    );
    assert_eq!(lost(Format::Slc), ["lost.levels", "lost.solutions", "lost.notes"]);
    assert_eq!(lost(Format::Js), ["lost.solutions", "lost.comments"]);
    assert_eq!(
        lost(Format::Link),
        [
            "lost.levels",
            "lost.solutions",
            "lost.credits",
            "lost.titles",
            "lost.authors",
            "lost.notes"
        ]
    );
    assert_eq!(
        (write(&set, Format::Lurd, None).text.as_str(), lost(Format::Lurd)),
        ("1: lL\n", vec!["lost.unsolved"])
    );
}

#[test]
fn a_broken_tag_costs_one_level_and_joined_files_lose_none() {
    let level =
        |id: &str| format!("<Level Id={id}><L>######</L><L>#.$ @#</L><L>######</L></Level>\n");
    let file = |author: &str, ids: &[&str]| {
        let levels: String = ids.iter().map(|id| level(id)).collect();
        format!(
            "<SokobanLevels><Title>a < b</Title><LevelCollection Copyright='{author}'>{levels}</LevelCollection></SokobanLevels>\n"
        )
    };
    let set =
        parse(&(file("Ana", &["'1 < 2'", "'open", "\"x\"y\"", "'4'"]) + &file("Bea", &["'5'"])));
    let seen: Vec<_> = set
        .entries
        .iter()
        .map(|entry| (entry.level().is_some(), set.author_of(entry).unwrap()))
        .collect();
    assert_eq!(seen, [(true, "Ana"), (false, "Ana"), (false, "Ana"), (true, "Ana"), (true, "Bea")]);
    assert_eq!(
        (set.title.as_deref(), problem_keys(&set)),
        (Some("a < b"), vec!["malformed-xml"; 2])
    );
}

#[test]
fn a_script_may_build_a_level_in_pieces_and_comment_beside_it() {
    let set = parse(
        "nivel_1 = '';\nnivel_1 += '######|';\nnivel_1 += '#.$ @#|######' // first\n// above\nnivel_2 = '#####|#.$@#|#####'; // second",
    );
    assert_eq!(
        (set.entries[0].draft.rows(), problem_keys(&set)),
        (ROWS.map(String::from).to_vec(), vec![])
    );
    assert_eq!([&set.entries[0].notes, &set.entries[1].notes], ["first", "above\nsecond"]);
}

#[test]
fn a_share_link_holds_a_level_with_its_credits_and_moves() {
    let set = estiba_formats::parse("#####\n#@$.#\n#####\nTitle: Año & día\nAuthor: Me").unwrap();
    let fragment = estiba_formats::link_fragment(&set, &set.entries[0], Some("R"));
    assert_eq!(
        fragment,
        "#v=1&w=5&h=3&lvl=HHHHH%7CHa%24%2EH%7CHHHHH&title=A%C3%B1o%20%26%20d%C3%ADa&author=Me&moves=R"
    );
    let read = |fragment: &str| estiba_formats::parse(&format!("https://example.org/{fragment}"));
    let (back, entry) = (&read(&fragment).unwrap().entries[0], &set.entries[0]);
    assert_eq!(
        (&back.draft, &back.title, &back.author),
        (&entry.draft, &entry.title, &entry.author)
    );
    assert_eq!(back.snapshots[0].moves, "R");
    assert_eq!(read(&fragment.replace("v=1", "v=2")).err().unwrap().message.key, "newer.link");
}

#[test]
fn an_escaped_control_character_in_a_board_does_not_reach_a_message() {
    for text in ["http://example.org/?lvl=Ha$%1b.H", r"var nivel_1 = '#@$\x1b.#';"] {
        let message = parse(text).entries[0].problems[0].message.to_string();
        assert_eq!(message, "unknown-character character=\u{fffd}");
    }
}

#[test]
fn a_format_amid_other_text_counts_only_where_it_holds_the_boards() {
    let slc = "<SokobanLevels><Level><L>#####</L><L>#@$.#</L><L>#####</L></Level></SokobanLevels>";
    let js = "var nivel_1 = '#####|#@$.#|#####';";
    let link = "https://example.org/?w=5&h=3&lvl=HHHHH|Ha$.H|HHHHH";
    let boards = format!("{0}\n\n{0}", ROWS.join("\n"));
    for (text, format) in [(slc, Format::Slc), (js, Format::Js), (link, Format::Link)] {
        let mail = format!("Here is my new level\n\n{text}\n");
        assert_eq!(parse(&mail).format, Some(format));
        assert_eq!(parse(&format!("{mail}\n{boards}\n")).format, Some(Format::Sok));
    }
    assert_eq!(parse(&format!("// From <SokobanLevels>\n{js}")).format, Some(Format::Js));
}
