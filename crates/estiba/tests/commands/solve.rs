use serde_json::json;

use crate::test_folder::{BEND, CORNERED, HARD, TestFolder, WEST};

#[test]
fn each_level_gets_an_honest_verdict() {
    let set = TestFolder::with(&format!("{WEST}\n{CORNERED}\n#######\n# $.$@#\n#######\n\n{HARD}"));
    let unknown =
        |limit| json!({"verdict": "unknown", "optimal": null, "lurd": null, "limit": limit});
    let first = json!([{"verdict": "solved", "moves": 2, "pushes": 1, "lurd": "lL"}, {"verdict": "unsolvable"}, {"verdict": "invalid"}, unknown("nodes")]);
    assert_eq!(set.expect("solve set --nodes 9", 1, first).records()[3]["nodes"], 9);
    set.expect("solve set --level 4 --time 0.05", 1, json!([unknown("time")]));
    set.expect("solve set --level 4 --memory 1 --optimal moves", 1, json!([unknown("memory")]));
}

/// `HARD` has a corridor with a goal between each two doors. A box enters by a door, and is pushed on
/// from the stretch beside it. So any goals but one can be filled, and the last never can: whoever
/// pushes its box would have to stand between two boxes, with no door. Since that takes every box of
/// the corridor, a proof must try all their places, which with 16 goals are 43 million.
#[test]
fn the_deadlock_of_the_hard_level_is_proved_in_a_short_corridor() {
    let short = "15#|#-3(-.2-)#|#-3(3#-)#|#13-#|#-3(-$2-)#|#@12-#|15#";
    TestFolder::with(short).expect("solve set", 1, json!([{"verdict": "unsolvable"}]));
    let one_goal_outside = short.replace("#-3(-.2-)#", "#-2(-.2-)4-#").replace("@12-", "@.11-");
    TestFolder::with(&one_goal_outside).expect("solve set", 0, json!([{"verdict": "solved"}]));
}

#[test]
fn the_fewest_pushes_and_the_fewest_moves_can_differ() {
    let set = TestFolder::with("#######|# #   #|# $ $ #|#.    #|# . @##|#######");
    let by_pushes =
        set.expect("solve set --optimal pushes", 0, json!([{"optimal": "pushes", "pushes": 8}]));
    set.expect("solve set --optimal moves", 0, json!([{"optimal": "moves", "moves": 25}]));
    assert!(by_pushes.records()[0]["moves"].as_u64() > Some(25));
}

#[test]
fn a_solution_that_took_work_is_tidied_unless_that_is_declined() {
    let set = TestFolder::with("15#|#@12-#|3(#-6($.)-#|#-6(.$)-#|)#13-#|15#");
    let [found, tidied] = ["solve set --no-tidy", "solve set"].map(|command| {
        // A limit of nodes lifts the one of time, so the work repeats exactly.
        let command = format!("{command} --nodes 1000000");
        set.expect(&command, 0, json!([{"verdict": "solved"}])).records().remove(0)
    });
    let rank = |record: &serde_json::Value| ["pushes", "moves"].map(|it| record[it].as_u64());
    assert_eq!(found["nodes"], tidied["nodes"]);
    assert!(rank(&tidied) < rank(&found), "{tidied} {found}");
    let lurd = tidied["lurd"].as_str().unwrap();
    set.expect(&format!("verify set --moves {lurd}"), 0, json!([{"pushes": tidied["pushes"]}]));
}

/// Enough to get some boxes of `HARD` onto goals.
const SOME_WORK: &str = "--work 20000000";

#[test]
fn an_unknown_level_has_its_best_position_and_counted_work_repeats() {
    let set = TestFolder::with(&format!("{WEST}\n{HARD}"));
    let unknown = json!({"verdict": "unknown", "limit": "work", "work": 20_000_000, "lurd": null});
    let command = format!("solve set {SOME_WORK}");
    let records = set.expect(&command, 1, json!([{"best": null}, unknown])).records();
    let same = |it: &serde_json::Value| json!({"nodes": it["nodes"], "work": it["work"], "best": it["best"]});
    set.expect(&command, 1, records.iter().map(same).collect());

    let best = &records[1]["best"];
    let (lurd, count) = (best["lurd"].as_str().unwrap(), best["boxes_off_goals"].as_u64().unwrap());
    assert!((1..32).contains(&count), "{best}");
    let replayed = json!({"verdict": "unfinished", "board": best["board"], "pushes": best["pushes"], "boxes_on_goals": 32 - count});
    set.expect(&format!("verify set --level 2 --time 0 --moves {lurd}"), 1, json!([replayed]));

    let (of_all, alone) = (set.run(&command).out, set.run(&format!("{command} --level 2")).out);
    assert!(of_all.contains(&format!("at best {count} box")) && !of_all.contains(lurd), "{of_all}");
    let rows = Vec::from_iter(best["board"].as_array().unwrap().iter().flat_map(|it| it.as_str()));
    assert!(alone.ends_with(&format!("off goals: {lurd}\n\n{}\n", rows.join("\n"))), "{alone}");
}

const BEST_POSITION: &str = "Snapshot of the solver's best position";

#[test]
fn the_output_keeps_one_best_position_which_is_no_failed_solution() {
    for name in ["out.sok", "set"] {
        let set = TestFolder::with(&format!("{WEST}\n{HARD}\n{BEST_POSITION}\nrrl\n"));
        let records = set.run(&format!("solve set {SOME_WORK} -o {name} --json")).records();
        let best = records[1]["best"]["lurd"].as_str().unwrap();
        let expect_only_the_best = || {
            let saved = set.read(name).replace('\n', "");
            assert_eq!(saved.matches(BEST_POSITION).count(), 1, "{saved}");
            assert!(saved.contains(&format!("{BEST_POSITION}{best}Solver:")), "{saved}");
        };
        expect_only_the_best();
        set.expect(&format!("verify {name}"), 0, json!([{"level": 1}]));
        set.expect(&format!("check {name}"), 0, json!([{"problems": []}, {"problems": []}]));

        set.write("fresh", format!("{WEST}\n{HARD}"));
        set.expect(&format!("verify fresh --solutions {name}"), 0, json!([{"level": 1}]));
        let with_less_work = format!("solve fresh --work 10000000 -o {name}");
        set.expect(&with_less_work, 1, json!([{"kept": true}, {"limit": "work"}]));
        expect_only_the_best();
    }
}

#[test]
fn a_best_position_is_not_listed_or_shortened_and_is_imported_as_help() {
    let set = TestFolder::with(&format!("{WEST}\n{HARD}"));
    set.run(&format!("solve set {SOME_WORK} -o out.lurd"));
    assert_eq!(set.read("out.lurd"), "1: lL\n");
    set.write("best", format!("{BEND}\n{BEST_POSITION}\ndd\n"));
    assert_eq!(set.run("optimize best").exit, 2);
    set.expect("progress import best", 0, json!([{"snapshots": 1}]));
    assert!(set.run("progress export").out.contains("origin=hinted"));
}

#[test]
fn a_solution_replaces_the_best_position_and_no_other_saved_game() {
    let set = TestFolder::with(&format!("{BEND}\n{BEST_POSITION}\ndd\n\nSaved game: mine\nd\n"));
    assert_eq!(set.run("solve set -o set").exit, 0);
    assert!(!set.read("set").contains(BEST_POSITION));
    set.expect("verify set", 1, json!([{"name": "mine"}, {"lurd": "ddR"}]));
}

#[test]
fn a_level_that_starts_solved_takes_two_pushes() {
    TestFolder::with("####\n#@ #\n#  #\n#* #\n#  #\n#  #\n####\n").expect(
        "solve set --optimal pushes",
        0,
        json!([{"pushes": 2}]),
    );
}

#[test]
fn jobs_keep_the_order_and_shards_share_the_levels_out() {
    let set = TestFolder::with(&format!("{WEST}\n{BEND}\n").repeat(3));
    let levels = |levels: &[u32]| {
        levels.iter().map(|level| json!({"level": level, "verdict": "solved"})).collect()
    };
    set.expect("solve set --jobs 3 --threads 2", 0, levels(&[1, 2, 3, 4, 5, 6]));
    set.expect("solve set --shard 1/4", 0, levels(&[1, 5]));
    set.expect("solve set --shard 4/4", 0, levels(&[4]));
}

#[test]
fn the_output_has_the_levels_as_they_were_and_their_solutions() {
    let set = TestFolder::with(&format!("West\n{WEST}Author: Me\n\n{CORNERED}"));
    assert_eq!(set.run("solve set -o out").exit, 1);
    set.expect("list out", 0, json!([{"title": "West", "author": "Me"}, {}]));
    set.expect("verify out", 0, json!([{"level": 1, "lurd": "lL"}]));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_was_found() {
    use std::io::{BufRead, BufReader};

    let set = TestFolder::with(&format!("{WEST}\n{BEND}\n{HARD}\n{WEST}"));
    let mut child = set.command("solve set --json --time 600 --jobs 1 -o out").spawn().unwrap();
    let mut records = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(records.nth(1).unwrap().unwrap().contains("ddR"));
    assert!(
        std::process::Command::new("kill")
            .args(["-INT", &child.id().to_string()])
            .status()
            .unwrap()
            .success()
    );
    assert!(records.all(|record| record.unwrap().contains("interrupted")));
    assert_eq!(child.wait().unwrap().code(), Some(1));
    set.expect("verify out", 0, json!([{"level": 1}, {"level": 2}]));
}

#[test]
fn solving_one_level_into_its_own_file_keeps_the_others() {
    let set = TestFolder::with(&format!("{WEST}\n{BEND}\n{CORNERED}"));
    assert_eq!(set.run("solve set --level 2 -o set --force").exit, 0);
    set.expect(
        "check set",
        0,
        json!([{"proof": "unknown"}, {"proof": "solution"}, {"proof": "unknown"}]),
    );
}

#[test]
fn the_output_follows_its_name_and_an_empty_shard_writes_nothing() {
    let set = TestFolder::with(WEST);
    assert_eq!(
        [set.run("solve set -o out.lurd").exit, set.run("solve set -o out.slc").exit],
        [0, 2]
    );
    set.run("solve set --shard 2/2 -o out.lurd");
    assert_eq!(set.read("out.lurd"), "1: lL\n");
}

#[test]
fn a_rerun_keeps_what_is_solved_and_searches_for_the_rest() {
    let set = TestFolder::with(&format!("{WEST}\n{BEND}"));
    assert_eq!(set.run("solve set --level 1 -o out.sok").exit, 0);
    let records = json!([{"kept": true, "nodes": 0, "lurd": "lL"}, {"kept": false}]);
    set.expect("solve set -o out.sok", 0, records);
    set.expect("verify out.sok", 0, json!([{"level": 1}, {"level": 2}]));
    let proved = json!({"kept": false, "optimal": "pushes"});
    set.expect("solve set --optimal pushes -o out.sok", 0, json!([proved, proved]));
}

#[test]
fn a_rerun_on_other_levels_keeps_the_earlier_ones() {
    let set = TestFolder::with(&format!("{WEST}\n{BEND}\n{CORNERED}"));
    for name in ["out.sok", "out.lurd"] {
        for level in [2, 1] {
            set.expect(
                &format!("solve set --level {level} -o {name}"),
                0,
                json!([{"kept": false}]),
            );
        }
        let kept = json!([{"kept": true}, {"kept": true}]);
        set.expect(&format!("solve set --level 1-2 -o {name}"), 0, kept);
    }
    assert_eq!(set.run("optimize out.sok --level 1 -o short.sok").exit, 0);
    assert_eq!(set.run("optimize out.sok --level 2 -o short.sok").exit, 0);
    set.expect("verify short.sok", 0, json!([{"level": 1}, {"level": 2}]));
}

#[test]
fn a_rerun_of_the_optimizer_keeps_its_earlier_result() {
    let set = TestFolder::with("#######|# #   #|# $ $ #|#.    #|# . @##|#######");
    for metric in ["moves", "pushes"] {
        set.run(&format!("solve set --optimal {metric} -o by-{metric}.sok"));
    }
    for metric in ["moves", "pushes"] {
        let rerun = format!("optimize by-{metric}.sok --for {metric} --time 0.01 -o out.sok");
        assert_eq!(set.run(&rerun).exit, 0);
    }
    let kept = set.run("verify out.sok --json").records();
    assert!(kept.iter().any(|it| it["moves"] == 25) && kept.iter().any(|it| it["pushes"] == 8));
}

#[test]
fn a_rerun_keeps_the_results_of_a_file_that_is_missing() {
    let set = TestFolder::with(WEST);
    set.write("other", BEND);
    set.run("solve set other -o out.sok");
    std::fs::remove_file(set.path("other")).unwrap();
    set.expect("solve set other -o out.sok", 2, json!([{"kept": true}]));
    set.expect("verify out.sok", 0, json!([{"lurd": "lL"}, {"lurd": "ddR"}]));
}

#[test]
fn a_rerun_keeps_the_runs_of_other_seeds() {
    let set = TestFolder::with("estiba world 1\n[level]\nprizes: 1\n@.....\n");
    for seed in [5, 6] {
        set.expect(&format!("solve set --seed {seed} -o out"), 0, json!([{"kept": false}]));
    }
    set.expect("verify out", 0, json!([{"seed": 5}, {"seed": 6}]));
}

#[test]
fn records_and_the_file_never_share_standard_output() {
    let set = TestFolder::with(&format!("{WEST}\nSolution\nlL\n"));
    for command in ["solve", "optimize"] {
        assert!(set.expect(&format!("{command} set -o -"), 2, json!([])).err.contains("--json"));
    }
}

#[test]
fn a_world_has_no_pushes_to_prove() {
    let set = TestFolder::with("estiba world 1\n[level]\n@.$\n");
    let by_pushes = set.expect("solve set --optimal pushes", 0, json!([{"optimal": null}]));
    assert!(by_pushes.err.contains("--optimal moves"), "{by_pushes:?}");
    assert_eq!(set.expect("solve set --optimal moves", 0, json!([{"optimal": "moves"}])).err, "");
}

#[test]
fn a_rerun_for_a_proof_loses_no_earlier_solution() {
    let set = TestFolder::with("#######|# #   #|# $ $ #|#.    #|# . @##|#######");
    set.expect("solve set --optimal moves -o out.sok", 0, json!([{"moves": 25}]));
    set.expect("solve set --optimal pushes --nodes 1 -o out.sok", 1, json!([{"kept": false}]));
    set.expect("verify out.sok", 0, json!([{"moves": 25}]));
    set.expect("solve set --optimal pushes -o out.sok", 0, json!([{"kept": false}]));
    set.expect("solve set -o out.sok", 0, json!([{"kept": true}]));
    set.expect("verify out.sok", 0, json!([{"moves": 25}, {"pushes": 8}]));
}

#[test]
fn a_proof_is_noted_on_the_solution_that_was_there() {
    let set = TestFolder::with(WEST);
    set.run("solve set -o out");
    for is_kept in [false, true] {
        set.expect("solve set --optimal moves -o out", 0, json!([{"kept": is_kept}]));
    }
    set.expect("verify out", 0, json!([{"moves": 2}]));
}

/// A change to any search changes the signature. Measure its effect, and then pin the new one.
#[test]
fn the_bench_has_its_signature() {
    TestFolder::new().expect("bench", 0, json!([{"levels": 6, "solved": 6, "signature": 32_245}]));
}
