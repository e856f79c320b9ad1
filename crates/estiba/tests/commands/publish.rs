use serde_json::{Value, json};

use crate::test_folder::{BEND, TestFolder, WEST};

const WORLD: &str = "estiba world 1\n[level]\n@.$\n";

/// The sets that a page holds.
fn sets(test_folder: &TestFolder, page: &str) -> Vec<Value> {
    let page = test_folder.read(page);
    let (_, rest) = page.split_once("id=\"estiba-content\">").unwrap();
    let content: Value = serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap();
    content["sets"].as_array().unwrap().clone()
}

#[test]
fn solutions_are_left_out_even_of_notes_unless_asked_for() {
    let notes = "Title: Bend\nA gentle start.\nSpoiler (try dudd first): duddR.\n";
    let test_folder = TestFolder::with(&format!("{BEND}{notes}\nSolution\nddR\n"));
    test_folder.expect("publish set -o plain.html", 0, json!([{"sets": 1, "levels": 1}]));
    let text = sets(&test_folder, "plain.html")[0]["text"].to_string();
    assert!(text.contains("A gentle start.") && !text.contains("ddR"), "{text}");

    test_folder.expect("publish set --keep-solutions -o full.html", 0, json!([{"levels": 1}]));
    assert!(sets(&test_folder, "full.html")[0]["text"].to_string().contains("\\nddR"));
}

#[test]
fn one_invalid_level_stops_the_page() {
    let test_folder = TestFolder::with(&format!("{WEST}\n#####\n# $.#\n#####\n"));
    let answer = test_folder.run("publish set -o game.html");
    assert!(answer.exit == 1 && answer.err.contains("no-player"), "{answer:?}");
    assert!(!test_folder.path("game.html").exists());
    test_folder.expect("publish set --level 1 -o game.html", 0, json!([{"levels": 1}]));
}

#[test]
fn no_file_means_the_built_in_sets() {
    let test_folder = TestFolder::new();
    test_folder.expect("publish -o game.html", 0, json!([{"sets": 3}]));
    assert_eq!(sets(&test_folder, "game.html")[0]["key"], "starter");
}

#[test]
fn a_site_has_every_file_that_its_snippets_name_and_no_copy_of_a_pack() {
    let test_folder = TestFolder::with(WEST);
    test_folder.write("cave", WORLD);
    test_folder.write("secret", BEND);
    assert_eq!(test_folder.run("seal secret -o pack").exit, 0);
    test_folder.expect("publish set cave pack -o site/", 0, json!([{"sets": 3}]));
    let names = "index.html estiba.html estiba.js skins/neon.js sets/set.sok sets/cave.world \
                 pictures/set-1.png pictures/cave-1.png";
    for name in names.split(' ') {
        assert!(test_folder.path("site").join(name).is_file(), "{name}");
    }
    assert!(!test_folder.path("site/sets/pack.sok").exists());
    assert!(!test_folder.path("site/pictures/pack-1.png").exists());
    let pack = &sets(&test_folder, "site/index.html")[2];
    assert!(pack["text"].is_null() && pack["pack"].is_string());
}

#[test]
fn the_light_page_converts_what_it_can_and_points_worlds_to_a_frame() {
    let test_folder = TestFolder::with(WEST);
    test_folder.write("cave", WORLD);
    assert_eq!(test_folder.run("convert set -o set.slc").exit, 0);
    let answer =
        test_folder.expect("publish set.slc cave --light -o a.html", 0, json!([{"sets": 1}]));
    assert!(answer.err.contains("iframe"), "{answer:?}");
    assert!(test_folder.read("a.html").contains(WEST));
    assert_eq!(test_folder.run("publish cave --light -o b.html").exit, 2);

    assert_eq!(test_folder.run("publish -o estiba.js").exit, 0);
    assert!(test_folder.read("a.html").contains(&test_folder.read("estiba.js")));
}

#[test]
fn no_note_or_comment_gives_a_solution_away_in_a_page_or_a_pack() {
    let boxes =
        "Title: Long\nOf level 1: RRRRRR\n\n##########\n#@$     .#\n##########\nBest: RRR RRR\n";
    let world = "estiba world 1\n[level]\n; Just go rrrrrr.\n@.....$\n";
    for text in [boxes, world] {
        let test_folder = TestFolder::with(text);
        test_folder.expect("publish set -o page.html", 0, json!([{"levels": 1}]));
        test_folder.expect("seal set -o pack", 0, json!([{"solutions_left_out": 0}]));
        let published = sets(&test_folder, "page.html")[0]["text"].to_string();
        for copy in [published, test_folder.run("unseal pack -o -").out] {
            assert!(copy.contains('@') && !copy.to_lowercase().contains("rrr"), "{copy}");
        }
    }
}

#[test]
fn solutions_given_beside_a_set_are_checked_though_left_out() {
    let test_folder = TestFolder::with(WEST);
    test_folder.write("list", "1: r\n");
    let answer = test_folder.expect("publish set --solutions list -o page.html", 1, json!([]));
    assert!(answer.err.contains("wrong-solution"), "{answer:?}");
}

#[test]
fn a_pack_is_counted_whole_and_its_earlier_plain_copy_is_removed() {
    let test_folder = TestFolder::with(&format!("{WEST}\n{BEND}"));
    test_folder.run("seal set -o set.pack");
    assert_eq!(test_folder.run("publish set -o site/").err, "");
    test_folder.expect("publish set.pack --level 1 -o site/", 0, json!([{"levels": 2}]));
    assert!(
        ["sets/set.sok", "pictures/set-1.png"]
            .iter()
            .all(|it| !test_folder.path("site").join(it).exists())
    );
    test_folder.expect("publish -o estiba.js", 0, json!([{"output": "estiba.js", "sets": 0}]));
}

#[test]
fn a_large_set_keeps_the_words_that_only_look_like_moves() {
    let notes = "Niveaux du club. ".repeat(40);
    let level = "300#|#@$.#|300#|300#\nURL: none\n\n";
    let test_folder = TestFolder::with(&format!("{notes}\n\nFirst\n\n{}", level.repeat(3000)));
    test_folder.expect("publish set -o page.html", 0, json!([{"levels": 3000}]));
    let published = sets(&test_folder, "page.html")[0]["text"].to_string();
    assert!(published.contains(notes.trim()) && !published.contains('…'));
}

#[test]
fn republishing_replaces_and_removes_only_what_was_written_and_is_unchanged() {
    for has_list in [true, false] {
        let test_folder = TestFolder::with(&format!("{WEST}\n{BEND}"));
        test_folder.write("cave", WORLD);
        test_folder.write("blog/pictures/cat.png", "Mine");
        assert_eq!(test_folder.run("publish set cave -o blog/").exit, 0);
        test_folder.write("blog/sets/cave.world", format!("{WORLD}; Mine\n"));
        if !has_list {
            std::fs::remove_file(test_folder.path("blog/.estiba-site.json")).unwrap();
        }
        test_folder.write("set", BEND);
        let answer = test_folder.expect("publish set -o blog/", 0, json!([{"levels": 1}]));
        let is_there = |name| test_folder.path("blog").join(name).exists();
        let names =
            ["pictures/set-1.png", "pictures/set-2.png", "pictures/cat.png", "sets/cave.world"];
        assert_eq!(names.map(is_there), [true, false, true, true]);
        assert!(answer.err.contains("cave.world"));
        assert_eq!(is_there("pictures/cave-1.png"), !has_list);

        test_folder.write("blog/index.html", test_folder.read("blog/index.html") + "<p>Mine");
        assert!(
            test_folder.expect("publish set -o blog/", 2, json!([])).err.contains("index.html")
        );
    }
}

#[test]
fn a_page_says_what_a_link_to_it_shows() {
    let test_folder =
        TestFolder::with(&format!("Collection: \"Docks\"\nAuthor: Ana <a@example.org>\n\n{WEST}"));
    for (arguments, page, picture) in [
        (
            "site/ --url https://example.org/a",
            "site/index.html",
            "https://example.org/a/pictures/set-1.png",
        ),
        ("light/ --light", "light/index.html", "pictures/set-1.png"),
        ("one.html", "one.html", "data:image/png;base64,iVBOR"),
    ] {
        test_folder.run(&format!("publish set -o {arguments}"));
        let page = test_folder.read(page);
        assert!(page.contains(
            "\"description\" content=\"Play &quot;Docks&quot;, by Ana, in your browser: 1 level."
        ));
        assert!(page.contains(&format!("\"og:image\" content=\"{picture}")), "{arguments}");
    }
    assert!(test_folder.path("light/pictures/set-1.png").is_file());
}
