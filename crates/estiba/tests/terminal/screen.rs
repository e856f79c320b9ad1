use crate::pty::*;

fn has_colour(player: &Player) -> bool {
    let (rows, columns) = player.screen().size();
    let mut cells = (0..rows.get())
        .flat_map(|y| (0..columns.get()).map(move |x| player.screen().cell(y, x).unwrap()));
    cells.any(|cell| [cell.fgcolor(), cell.bgcolor()] != [vt100::Color::Default; 2])
}

#[test]
fn colour_gives_way_to_monochrome_and_to_ascii() {
    let home = Home::with(&HOLD.replace("Hold", "Bodega pequeña"));
    let player = home.play_with("set", &[]);
    assert!(has_colour(&player) && player.text().contains('▀'));
    let player = home.play_with("set", &[("NO_COLOR", "1")]);
    assert!(!has_colour(&player) && player.text().contains("▒▒@@  []    ▒▒"));
    let mut player = home.play_with("set --lang es", &[("TERM", "vt100")]);
    player
        .wait_for("Bodega pequena")
        .wait_for("##@@  []    ##")
        .send("?")
        .wait_for("Ayuda")
        .wait_for("Deshacer un empuje");
    assert!(!has_colour(&player) && player.transcript.is_ascii());
}

#[test]
fn the_view_follows_the_player_across_a_large_board_and_a_resize() {
    let home = Home::with("120#|#@117-#|60(#118-#|)#115-$.-#|120#");
    let mut player = home.play("set");
    player.walk(&"d".repeat(61)).walk(&"r".repeat(114)).wait_for("Moves 175").wait_for("@@[]..");
    player
        .resize((10, 4))
        .wait_for("small")
        .resize((24, 9))
        .wait_for("@@[]..")
        .resize((200, 60))
        .wait_for("@@[]..");
}

#[test]
fn no_size_of_window_breaks_any_screen() {
    let home = Home::with(&format!("{HOLD}A note\n\nSolution\nrRRurD\n"));
    let mut player = home.play_with("set", &[]);
    for (open, close) in [
        ("++++", ""),
        ("?", ESCAPE),
        ("o", ESCAPE),
        ("m", ESCAPE),
        ("g", ESCAPE),
        ("\r", ESCAPE),
        (ESCAPE, ESCAPE),
        ("x", ""),
    ] {
        player.send(open);
        for window in [(20, 7), (1, 1), (21, 40), (61, 7), (300, 8), (80, 24)] {
            player
                .resize(window)
                .wait_until("a frame", |player| player.screen().contents().trim() != "");
        }
        player.send(close);
    }
    player.quit();
}

#[test]
fn the_terminal_is_restored_after_quitting_and_after_each_signal() {
    for signal in ["TERM", "INT", "HUP", "QUIT", ""] {
        let home = Home::with(HOLD);
        let mut player = home.play("set");
        let raw = player.master.get_termios().unwrap();
        assert!(player.screen().alternate_screen() && player.screen().hide_cursor());
        if signal.is_empty() { player.send("q") } else { player.signal(signal) }.wait_for_exit();
        let screen = player.screen();
        assert!(
            !screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste(),
            "{signal}"
        );
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_ne!(player.master.get_termios().unwrap().local_flags, raw.local_flags);
    }
}

#[test]
fn long_work_shows_a_progress_bar() {
    let home = Home::with(HARD);
    let mut solver = Player::start(&home.path(""), "solve set --time 600", &[], (100, 24));
    solver.wait_for("0/1").wait_for("nodes in all").send("\x03").wait_for("interrupted");
}
