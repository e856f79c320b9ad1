#![no_main]

use estiba_formats::{attach_solutions, parse};

const SETS: [&str; 2] = [
    "#######\n#     #\n#@$ . #\n#     #\n#######\n",
    "estiba world 1\n[level]\nenemies: 1 wander\n@..$...\n......X\n",
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    for mut set in SETS.into_iter().flat_map(parse) {
        set.entries[0].snapshots.push(estiba_formats::Snapshot::new(None, text.to_owned()));
        let _ = attach_solutions(&mut set, text);
        let checked = set.entries[0].check(None);
        for (level, stored) in checked.level.iter().zip(&checked.solutions) {
            let steps = stored.solution.steps().iter().map(|step| step.direction);
            assert_eq!(level.replay(steps).into_solution().as_ref(), Some(&stored.solution));
        }
    }
});
