//! What the rest of a board adds to the cost of a move: `cargo bench --bench board_size`.
//!
//! One puzzle without a solution gets an ever larger hall, which its boxes cannot enter. Each search runs
//! on one thread for a few seconds.

use std::time::Duration;

use estiba::{Budget, Conclusion, Level, Metric, Wanted};

/// The side of the whole level, and the boxes that stand on goals in the hall.
const HALLS: [(usize, usize); 6] = [(40, 0), (60, 0), (120, 0), (240, 0), (60, 200), (120, 200)];

fn main() -> Result<(), estiba::Error> {
    println!(
        "side  boxes in the hall  microseconds a position: any solution  fewest pushes  fewest moves"
    );
    for (side, boxes) in HALLS {
        let level: Level = rows(side, boxes).join("\n").parse()?;
        let [pushes, moves] = [Metric::Pushes, Metric::Moves].map(Wanted::Fewest);
        let [any, pushes, moves] = [Wanted::First, pushes, moves].map(|wanted| {
            let budget = Budget::default().with_time(Duration::from_secs(4)).with_memory(4 << 30);
            let result = estiba::solve(&level, wanted, &budget);
            assert!(matches!(result.conclusion, Conclusion::Unknown(_)), "it ended too soon");
            1e6 * result.elapsed.as_secs_f64() / result.nodes as f64
        });
        println!("{side:4}  {boxes:17}  {any:37.1}  {pushes:13.1}  {moves:12.1}");
    }
    Ok(())
}

fn rows(side: usize, boxes: usize) -> Vec<String> {
    let row = |start: &str, part: &str| format!("{:#<side$}", format!("{start}{}", part.repeat(8)));
    // The last goal of this corridor can never be filled, since the player would have no door to leave by.
    let mut rows = vec![
        row("#", "#"),
        row("# ", " .  "),
        row("# ", "### "),
        row("# ", "    "),
        row("#@", " $  "),
    ];
    for part in ["$ $ ", " .. ", "$ $ ", " .. ", "$ $ ", " .. "] {
        rows.extend([row("# ", part), row("# ", "    ")]);
    }
    rows.extend([row("# ", "#"), row("#  ", "#"), row("## ", "#")]);
    let (mut left, hall) = (boxes, side - rows.len() - 1);
    for y in 0..hall {
        let square = |x| {
            let has_box = left > 0 && y % 2 == 1 && x % 3 == 0;
            left -= usize::from(has_box);
            if has_box { '*' } else { ' ' }
        };
        rows.push(format!("#{}#", String::from_iter((1..side - 1).map(square))));
    }
    rows.push(row("#", "#"));
    rows
}
