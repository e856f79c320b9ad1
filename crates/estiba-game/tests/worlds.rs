use std::time::Duration;

use estiba_game::worlds::WorldGame;
use estiba_rules::Square;

/// Where the player ends up after pointing at a square, and the lives that are left.
fn head_for(map: &str, column: usize, row: usize) -> (Square, u32) {
    let text = format!(
        "estiba world 1\n[legend]\n^ = harmful\nG = enemy chase, speed 1/2\n[level]\n{map}"
    );
    let world = estiba_formats::parse(&text).unwrap().entries[0].world();
    let mut game = WorldGame::new(vec![world], 0, 1).unwrap();
    game.proceed();
    game.head_for(Square::new(column, row));
    (0..100).for_each(|_| game.advance(Duration::from_millis(100)));
    (game.player(), game.run().rules().state().lives())
}

#[test]
fn a_walk_goes_round_harm_and_stops_short_of_an_enemy() {
    assert_eq!(head_for("@^..$\n.....\n", 3, 0), (Square::new(3, 0), 3));
    assert_eq!(head_for("@.......G$\n", 7, 0), (Square::new(4, 0), 3));
}
