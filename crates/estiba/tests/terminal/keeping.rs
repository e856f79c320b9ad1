use std::fs;

use crate::pty::*;

#[test]
fn position_snapshots_and_records_survive_kill_9() {
    let home = Home::with(HOLD);
    let mut player = home.play("set");
    player
        .walk("rR")
        .send("mHalf way\r")
        .wait_for("Saved the snapshot")
        .walk("Ru")
        .wait_for("Moves 4")
        .send("u")
        .wait_for("Moves 3");
    player.signal("KILL").wait_for_exit();

    let mut player = home.play("");
    player.wait_for("Hold").wait_for("Moves 3  Pushes 2").send("y").wait_for("Moves 4");
    player
        .send("g")
        .wait_for("Half way")
        .send("\r")
        .wait_for("Moves 2  Pushes 1")
        .walk("RurD")
        .wait_for("Solved");
    player.signal("KILL").wait_for_exit();

    let mut player = home.play("set");
    player
        .wait_for("Moves 0")
        .wait_for("Best by moves 6/3")
        .send("g")
        .wait_for("Half way")
        .send(DELETE);
    player.wait_until("deletion", |player| !player.text().contains("Half way"));
}

#[test]
fn two_players_at_once_keep_the_best_of_both() {
    let home = Home::with("########\n#      #\n# $ .  #\n#@#### #\n#      #\n########\n");
    let (mut first, mut second) = (home.play("set"), home.play("set"));
    first.walk("uRR").wait_for("Solved in 3 moves").quit();
    second.walk("duuRR").wait_for("Solved in 5 moves").quit();
    assert!(
        home.progress().contains(r#""lurd":"uRR""#) && home.progress().contains(r#""solutions":1"#)
    );
}

#[test]
fn settings_persist_and_leave_the_rest_of_their_file() {
    let home = Home::with(HOLD);
    home.write("home/settings.toml", "# Mine\nkeys = 'arrows' # For now\nfuture = 1");
    home.play("set")
        .send("o")
        .send(RIGHT)
        .wait_for("< wasd >")
        .walk("ddddl")
        .wait_for("Opciones")
        .quit();
    home.play("set").send("dddwds").wait_for("Resuelto en 6 movimientos");
    assert_eq!(
        fs::read_to_string(home.path("home/settings.toml")).unwrap(),
        "# Mine\nkeys = \"wasd\" # For now\nfuture = 1\nlanguage = \"es\"\n"
    );
}

#[test]
fn a_home_that_cannot_be_used_is_a_warning_and_is_left_alone() {
    for (name, warning) in [
        ("home", "cannot write"),
        ("home/progress.sqlite", "is damaged"),
        ("home/settings.toml", "cannot be read"),
    ] {
        let home = Home::with(HOLD);
        home.write(name, "something else entirely");
        let mut player = home.play("set");
        player.wait_for(if name.ends_with("toml") { "settings" } else { "not saved" });
        player.walk("rRRurD").wait_for("Solved").send("o").send(RIGHT).quit();
        assert!(player.screen().contents().contains(warning), "{}", player.text());
        assert_eq!(fs::read_to_string(home.path(name)).unwrap(), "something else entirely");
    }
}
