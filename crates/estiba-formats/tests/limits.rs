use estiba_formats::{Counts, Script, read};

const SMALL: &str = "\n\n#####\n#.$@#\n#####\n";

fn first_problem(board: &str) -> Option<&'static str> {
    let set = read(format!("{board}{SMALL}").as_bytes()).unwrap();
    assert!(set.entries.len() == 2 && set.entries[1].level().is_some(), "the next level is spared");
    set.entries[0].problems.first().map(|problem| problem.message.key)
}

#[test]
fn a_board_may_have_a_thousand_squares_a_side() {
    assert_eq!(first_problem("1000#|#@$.995-#|997(#998-#|)1000#"), None);
    assert_eq!(first_problem("1001#|#@$.996-#|1001#"), Some("limit.board"));
    assert_eq!(first_problem("5#|#@$.#|998(#3-#|)5#"), Some("limit.board"));
    assert_eq!(first_problem("99999999999999999999999#|#@$.#|5#"), Some("limit.board"));
    assert_eq!(first_problem("9999(9999(9999(9999(#|))))#@$.#"), Some("limit.board"));
}

#[test]
fn groups_may_nest_sixty_four_deep() {
    let nested =
        |depth: usize, inside| format!("{}{inside}{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(first_problem(&format!("{}|#@$.#|5#", nested(64, "5#"))), None);
    assert_eq!(first_problem(&format!("{}|#@$.#|5#", nested(65, "5#"))), Some("limit.depth"));
    assert!(Script::parse(&nested(64, "r"), Counts::Before).is_ok());
    assert_eq!(
        Script::parse(&nested(100_000, "r"), Counts::Before).unwrap_err().message.key,
        "limit.depth"
    );
}

#[test]
fn a_solution_may_have_ten_million_steps() {
    assert_eq!(Script::parse("5000000(lr)", Counts::Before).unwrap().steps.len(), 10_000_000);
    for text in ["5000000(lr)l", "99999(99999(99999(99999(99999r))))"] {
        assert_eq!(Script::parse(text, Counts::Before).unwrap_err().message.key, "limit.steps");
    }
    assert!(
        Script::parse("99999999999999(99999999999999())", Counts::Before).unwrap().steps.is_empty()
    );
}

#[test]
fn a_file_has_a_budget_of_its_own() {
    let solutions = |count| format!("{SMALL}{}", "\nSolution\n9000000r\n".repeat(count));
    assert!(read(solutions(7).as_bytes()).is_ok());
    assert_eq!(read(solutions(8).as_bytes()).unwrap_err().message.key, "limit.expansion");
    let boards = "1000#|#@$.#|997(#|)1000#\n\n".repeat(65);
    assert_eq!(read(boards.as_bytes()).unwrap_err().message.key, "limit.expansion");
}
