//! Advice, `duplicates`, `generate`, `optimize`, and the server of `edit`.

use serde_json::{Value, json};

use crate::local_server::Served;
use crate::workshop::{BEND, WEST, Workshop};

const WASTEFUL: &str = "########\n#@$ .#*#\n#      #\n########\n########\n";

#[test]
fn advice_is_never_an_error_and_can_be_silenced() {
    let workshop = Workshop::with(&format!("{WASTEFUL}\n{WEST}\n######\n#@ $.#\n######\n"));
    let advice = |codes: &[&str]| -> Value {
        codes.iter().map(|it| json!({"severity": "advice", "code": it})).collect()
    };
    let all = advice(&["unused-floor", "unmoved-boxes", "redundant-walls", "no-credit"]);
    let expect = |options: &str, first: Value, third: Value| {
        let records =
            json!([{"problems": first, "difficulty": 1}, {"problems": []}, {"problems": third}]);
        workshop.expect(&format!("check set --solve{options}"), 0, records)
    };
    expect(" --report out.html", all, advice(&["duplicate"]));
    expect(
        " --no-advice=no-credit,unused-floor,duplicate",
        advice(&["unmoved-boxes", "redundant-walls"]),
        json!([]),
    );
    expect(" --no-advice", json!([]), json!([]));
    let report = workshop.read("out.html");
    assert!(
        report.matches("data:image/png").count() == 3 && report.contains("same puzzle as level 2")
    );
    assert_eq!(workshop.run("check set --report set").exit, 2);
}

#[test]
fn the_built_in_set_grows_harder_and_needs_no_advice() {
    let records =
        Workshop::with(estiba_game::BUILT_IN_SETS[0].1).run("check set --solve --json").records();
    assert!(records.len() >= 60);
    for record in &records {
        assert_eq!(
            (&record["problems"], &record["proof"]),
            (&json!([]), &json!("solution")),
            "{record}"
        );
    }
    let ratings: Vec<u64> =
        records.iter().map(|record| record["difficulty"].as_u64().unwrap()).collect();
    assert!(ratings.is_sorted() && ratings[0] == 1 && ratings.last() == Some(&10), "{ratings:?}");
}

#[test]
fn duplicates_are_found_across_files() {
    let workshop = Workshop::with(&format!("{BEND}\n{WEST}"));
    workshop.write("other", "###\n#@#\n# #\n#$#\n#.#\n###\n\n#######\n#.$ @ #\n#######\n");
    let pair = |level, similarity| json!({"a": {"file": "set", "level": 2}, "b": {"file": "other", "level": level}, "similarity": similarity});
    workshop.expect("duplicates set other", 0, json!([pair(1, 1.0), pair(2, 0.889)]));
    workshop.expect("duplicates set other --similarity 1", 0, json!([pair(1, 1.0)]));
}

#[test]
fn generated_levels_repeat_by_seed_and_pass_the_check() {
    let workshop = Workshop::new();
    let command = "generate --seed 3 --count 2 --boxes 2 --size 7x7";
    workshop.expect(&format!("{command} -o out.sok"), 0, json!([{"level": 1}, {"level": 2}]));
    assert_eq!(workshop.run(command).out, workshop.read("out.sok"));
    let clean = json!({"proof": "solution", "problems": []});
    workshop.expect("check --solve out.sok", 0, json!([clean, clean]));
    assert!(workshop.run("generate --boxes 9 --size 5x5").err.contains("no room"));
}

#[test]
fn optimizing_adds_the_shorter_solution_and_refuses_a_wrong_one() {
    let workshop =
        Workshop::with("#######\n#     #\n#@$ . #\n#     #\n#######\n\nSolution\nRurrdLulldRR\n");
    let shorter =
        json!([{"verdict": "solved", "optimal": null, "lurd": "RR", "before": {"pushes": 4}}]);
    workshop.expect("optimize set -o out.sok", 0, shorter);
    workshop.expect("verify out.sok", 0, json!([{"pushes": 4}, {"pushes": 2}]));
    workshop.expect("optimize set --for moves --moves udud2r", 0, json!([{"moves": 2}]));
    let wrong = workshop.run("optimize set --moves rl");
    assert!(wrong.exit == 1 && wrong.err.contains("solve"), "{wrong:?}");
    assert_eq!(Workshop::with(WEST).run("optimize set").exit, 2);
}

#[test]
fn the_editor_saves_only_over_what_it_has_seen() {
    let workshop = Workshop::new();
    workshop.write("a.xsb", WEST.replace('\n', "\r\n"));
    let served = Served::by(&workshop, "edit a.xsb");
    ["GET /file", "PUT /file", "GET /file/version"]
        .into_iter()
        .for_each(|it| served.assert_is_guarded(it));
    let version =
        serde_json::from_str::<Value>(&served.ask("GET /file", "").1).unwrap()["version"].clone();
    let save = |text: &str| {
        served.ask("PUT /file", &json!({"text": text, "version": version}).to_string()).0
    };
    assert_eq!([save("no level"), save(BEND), save(WEST)], [422, 200, 409]);
    assert!(workshop.read("a.xsb").contains(&BEND.replace('\n', "\r\n")));
}

#[test]
fn the_editor_refuses_a_file_that_saving_would_damage() {
    let workshop = Workshop::with("######\n#@$?.#\n######\n");
    workshop.write("map", "?SIZE 2 1\nEE\n");
    for (file, cause) in [
        ("set", "set:2:4"),
        ("map", "estiba convert"),
        ("-", "needs a file"),
        ("no/where.sok", "folder"),
    ] {
        let answer = workshop.run(&format!("edit {file} --no-open"));
        assert!(answer.exit == 2 && answer.err.contains(cause), "{answer:?}");
    }
}

/// Saves what was read, and returns the keys of the warnings.
fn save_unchanged(served: &Served) -> Vec<Value> {
    let read: Value = serde_json::from_str(&served.ask("GET /file", "").1).unwrap();
    assert_eq!(served.ask("PUT /file", &read.to_string()).0, 200);
    read["warnings"].as_array().unwrap().iter().map(|warning| warning[0].clone()).collect()
}

#[test]
fn saving_keeps_what_the_editor_does_not_show_or_warns_of_it() {
    let workshop = Workshop::new();
    let commented = format!(":: Mine.\n\n1\n\n{WEST}");
    workshop.write("a.sok", &commented);
    let served = Served::by(&workshop, "edit a.sok");
    assert!(save_unchanged(&served).is_empty() && workshop.read("a.sok") == commented);
    std::fs::remove_file(workshop.path("a.sok")).unwrap();
    assert!(served.ask("GET /file", "").1.contains("edit.gone"));

    workshop.write("set", format!("West\n\n{WEST}"));
    let slc = workshop.run("convert set --to slc").out;
    workshop.write("a.slc", slc.replace("<Title>", "<!-- Private --><Title>"));
    workshop.write(
        "a.slc.sok",
        format!("Lost\n\n{BEND}\nSolution\nddR\n\nWest\n\n#####\n#.$@#\n#####\n\nA note.\n"),
    );
    assert_eq!(
        save_unchanged(&Served::by(&workshop, "edit a.slc")),
        ["edit.drops-markup", "edit.orphans"]
    );
    workshop.expect(
        "list a.slc.sok",
        0,
        json!([{"title": "West", "notes": "A note.", "width": 6}, {"title": "Lost"}]),
    );

    workshop.write(
        "a.js",
        "var numNiveles = 1;\n// Note: Author: nobody\nvar nivel_5 = \"#####|#@$.#|#####\";\n",
    );
    assert_eq!(save_unchanged(&Served::by(&workshop, "edit a.js")), ["edit.renumbers"]);
    workshop.expect(
        "list a.js",
        0,
        json!([{"level": 1, "title": null, "author": null, "notes": "Author: nobody"}]),
    );
}

#[test]
fn a_set_whose_file_is_lost_comes_back_from_its_companion() {
    let workshop = Workshop::new();
    workshop.write("a.slc.sok", format!("Bend\n\n{BEND}\nSolution\nddR\n"));
    save_unchanged(&Served::by(&workshop, "edit a.slc"));
    let solved = json!([{"title": "Bend", "proof": "solution"}]);
    workshop.expect("check a.slc --solutions a.slc.sok", 0, solved);
}
