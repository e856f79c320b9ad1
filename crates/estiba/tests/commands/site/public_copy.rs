//! One rule for what a page, a pack and the site give to others.

use serde_json::Value;

use super::test_server::{Site, set};
use crate::test_folder::TestFolder;

const BOXES: &str = "\
Collection: Dull, dull, dull
Author: Ana <in-name@example.org>
Email: in-set@example.org

Dr. Ruud's set, in 3D. A dull URL. Write to in-notes@example.org.

Go r5 now
#########
#@    $.#
#########
Author: rrrrR fan

Dull: r, r, r,
r, r. The next is udrrrrrrrR, or begin with rlrrrrR.

Solution
rrrrR

Second
###########
#         #
#@      $.#
###########

Solution
rrrrrrR
";

const WORLD: &str = "\
estiba world 1
title: Dull, dull, dull
email: in-set@example.org
; A kept comment. Ask in-comment@example.org.

[legend]
S = sign \"Try r.r.r.r here\" ; Also kept.

[level Go r4 now]
; The way is r r
; r r, if you must.
@S..$

solution: rrrr
";

/// The text of a page, of a pack and of the site's download, each with what was said of it.
fn copies(text: &str, option: &str) -> [(String, String); 3] {
    let test_folder = TestFolder::with(text);
    let published = test_folder.run(format!("publish set -o site/ {option}").trim_end());
    let ending = if text == WORLD { "world" } else { "sok" };
    let sealed = test_folder.run(format!("seal set -o pack {option}").trim_end());
    let site = Site::start(&test_folder, "--open");
    let sent = test_folder.run(format!("submit set --json --to {} {option}", site.url).trim_end());
    let id = sent.records()[0]["id"].as_str().unwrap().to_owned();
    [
        (test_folder.read(&format!("site/sets/set.{ending}")), published.err),
        (test_folder.run("unseal pack -o -").out, sealed.err),
        (site.get(&format!("/sets/{id}/download/{ending}")).text, sent.err),
    ]
}

#[test]
fn moves_are_masked_beside_any_letters_and_initials_are_not() {
    for (board, note, public) in [
        ("#@      $.#", "答案是r7。คำตอบrrrrrrRครับ", "答案是…。คำตอบ…ครับ"),
        ("#@      $.#", "A note: solvedrrrrrrR, or rrrrrrRx", "A note: solved…, or …x"),
        ("#@$ .######", "Thanks to J. R. R. Tolkien", "Thanks to J. R. R. Tolkien"),
    ] {
        let wall = "#".repeat(11);
        let test_folder = TestFolder::with(&format!("Title\n{wall}\n{board}\n{wall}\n\n{note}\n"));
        test_folder.run("publish set -o site/");
        let text = test_folder.read("site/sets/set.sok");
        assert!(text.contains(public), "{text}");
    }
}

#[test]
fn addresses_and_moves_that_replay_are_masked_and_named_and_words_stay() {
    let [page, pack, site] = copies(BOXES, "");
    assert_eq!([&pack.0, &site.0], [&page.0; 2]);
    for kept in [
        "Collection: Dull, dull, dull\nAuthor: Ana\n",
        "Dr. Ruud's set, in 3D. A dull URL. Write to ….",
        "Go … now",
        "Author: … fan",
        "Dull: …. The next is …, or begin with ….",
    ] {
        assert!(page.0.contains(kept), "{kept}\n{}", page.0);
    }
    for (text, said) in [page, pack, site] {
        assert!(!text.contains("@example") && !text.contains("Solution"), "{text}");
        assert!(
            said.contains("e-mail address is left out") && said.contains("public copy: r5"),
            "{said}"
        );
    }
}

#[test]
fn a_world_keeps_its_other_comments() {
    let [page, pack, site] = copies(WORLD, "");
    assert_eq!(page.0, pack.0);
    for kept in ["; A kept comment. Ask ….", "; Also kept.", "; The way is …\n; …, if you must."]
    {
        assert!(page.0.contains(kept), "{kept}\n{}", page.0);
    }
    for (text, _) in [page, site] {
        assert!(
            ["Dull, dull, dull", "\"Try … here\"", "Go … now"].iter().all(|it| text.contains(it)),
            "{text}"
        );
        assert!(!text.contains("example.org") && !text.contains("solution"), "{text}");
    }
}

#[test]
fn only_the_address_of_the_set_is_shown_when_that_is_asked_for() {
    for (text, _) in [BOXES, WORLD].into_iter().flat_map(|text| copies(text, "--show-email")) {
        assert!(
            text.contains("in-set@example.org") && text.matches("@example").count() == 1,
            "{text}"
        );
    }
}

#[test]
fn links_have_a_preview_and_the_feed_has_what_went_online() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "--public-url https://example.org");
    let (sent, waiting) = (site.add(&set("Tom & <Jerry>")), site.add(&set("Waiting")));
    site.decide(&sent, "approve", Value::Null).json(200);
    for (page, level) in [("/", 1), ("/sets/ID", 1), ("/play/ID", 1), ("/sets/ID/levels/2", 2)] {
        let page = site.get(&page.replace("ID", &sent.id));
        page.assert_has(
            200,
            &format!("\"og:image\" content=\"https://example.org/pictures/{}-{level}.png", sent.id),
        );
        page.assert_has(200, "<meta name=\"description\" content=\"");
    }
    let feed = site.get("/feed.atom");
    assert_eq!(feed.header("content-type"), "application/atom+xml");
    let first = feed.text.split("<entry>").nth(1).unwrap();
    assert!(
        first.contains("<title>Tom &amp; &lt;Jerry&gt;</title>")
            && !feed.text.contains(&waiting.id)
    );
}
