//! Tests for moving, parsing lines, levels, the history and loading.

use proptest::prelude::*;
use serde_json::json;
use tiltyard_patterns::engine::Key;
use tiltyard_patterns::{Game, KeyControls, Next};

use super::*;

fn after(board: &str, line: &str) -> (String, u32) {
    let mut bench = on(board);
    bench.play(line).unwrap();
    (bench.rows(), bench.spent())
}

#[test]
fn a_walk_costs_five_a_cell_and_wraps_as_often_as_it_needs() {
    assert_eq!(after("1.. .$. ...", "R1"), ("1.. ..$ ...".into(), 5));
    assert_eq!(after("1.. .$. ...", "U2 L2"), ("1.. ... ..$".into(), 20));
    assert_eq!(after("1.. .$. ...", "D9"), ("1.. .$. ...".into(), 45));
    assert_eq!(after("1.. .$. ...", "L D"), ("1.. .$. ...".into(), 0));
    assert_eq!(on("1.. .$.").output("R2"), "He turns right.\nHe walks from (2,2) to (2,1) for 10.");
}

#[test]
fn a_blocked_move_only_turns_and_drops_the_rest_of_the_line() {
    let mut bench = on("$.# 1..");
    assert_eq!(
        bench.output("R3 D F X"),
        "He turns right.\nBlocked: an obstacle at (1,3) is in the way right."
    );
    assert!(bench.output("D1").contains("an enemy at (2,1)"));
    assert_eq!(
        (bench.rows(), bench.spent(), bench.output("history")),
        ("$.# 1..".into(), 0, "R\nD".into())
    );
}

#[test]
fn commands_are_separated_by_spaces_commas_or_digits_and_ignore_case() {
    for line in ["U1 L2 D F", "u 1,l2d\tf", "U1L2D,,\u{a0}F"] {
        assert_eq!(after("..... 3.... ..... ..$..", line).1, 15, "{line}");
    }
    assert_eq!(
        after("... 3.. ... .$.", "F U1 L1 U F"),
        ("2.. ... $.. ...".into(), 60),
        "a miss is free"
    );
}

#[test]
fn an_invalid_line_does_nothing_and_its_error_lists_the_commands() {
    let mut bench = on("1.. .$. ...");
    let before = bench.saved();
    for (line, cause) in [
        ("R1 U0", "'0' is not a whole number from 1 to 9"),
        ("U10", "'10' is not a whole number from 1 to 9"),
        ("U1 2", "the number '2' follows no direction"),
        ("UF", "letters must be separated by a space"),
        ("bad", "letters must be separated by a space"),
        ("U-1", "'U-' is not a command\n"),
        ("slove", "did you mean 'solve'?"),
        ("Hint x", "'Hint' must be alone"),
        ("F2", "F takes no number"),
        ("X1", "X takes no number"),
        ("X Q", "'Q' is not a command"),
        (",", "no command"),
    ] {
        let error = bench.play(line).unwrap_err();
        assert!(
            error.contains(cause) && error.contains("Attacks: F punch, B bow, A axe-chop, S slash"),
            "{error}"
        );
        assert_eq!((bench.saved(), bench.events.take()), (before.clone(), vec![]));
    }
}

#[test]
fn x_ends_the_game_after_the_commands_before_it() {
    let mut bench = on("1.. .$. ...");
    assert_eq!(bench.play("R1 X R1"), Ok(Next::Over));
    assert_eq!(bench.events.texts("knight::ended"), ["Total money spent: 5"]);
    assert_eq!(bench.game.status(), "ended on 3x3, 5 spent");
    assert!(
        bench.play("R1").is_err() && bench.play("hint").is_err() && bench.game.keys().len() == 1
    );
    bench.with(|game, cx| game.enter(cx));
    assert!(bench.events.texts("shell::picture")[0].starts_with("This game has ended"));
}

#[test]
fn the_board_is_shown_once_for_each_accepted_line_undo_and_redo() {
    let mut bench = on("1.# .$. ...");
    let mut boards = |line| bench.play(line).map(|_| bench.events.texts("shell::picture").len());
    assert_eq!(
        ["R1 L1 R1", "U1", "hint", "solve", "history"].map(&mut boards),
        [Ok(1), Ok(1), Ok(0), Ok(0), Ok(0)]
    );
    assert_eq!(boards("replay"), Ok(4));
    bench.with(Game::undo).unwrap();
    bench.with(Game::redo).unwrap();
    let events = bench.events.take();
    let shown = events.iter().filter(|event| !event.name().starts_with("pattern::"));
    let shown: Vec<_> = shown.filter_map(|event| event.text().lines().next()).collect();
    assert_eq!(shown, ["Undone: U", "    1 2 3", "Redone: U", "He turns up.", "    1 2 3"]);
    bench.with(|game, cx| game.quit(cx));
    assert_eq!(
        bench.events.texts("knight::left"),
        ["Total money spent: 15\nHelp used: undo, hints, solve"]
    );
}

#[test]
fn clearing_a_level_starts_a_larger_one_skips_the_rest_of_the_line_and_can_be_undone() {
    let mut bench = generated(1, "3x14", "easy");
    let (solution, cost, _) = bench.solution();
    let output = bench.output(&format!("{solution} R1 X"));
    assert!(
        output.ends_with(&format!(
            "Level cleared: {cost} (par {cost})\nA board of 4x15 with 3 enemies."
        )),
        "{output}"
    );
    assert_eq!(bench.rows(), generated(1, "4x15", "easy").rows());
    assert!(
        bench.board().ends_with(&format!("up\nLevel money spent: 0\nGame money spent: {cost}"))
    );

    let next_level = bench.board();
    bench.with(Game::undo).unwrap();
    assert!(bench.game.status().starts_with("playing on 3x14") && bench.spent() < cost);
    bench.with(Game::redo).unwrap();
    assert_eq!(bench.board(), next_level);
    let (solution, ..) = bench.solution();
    assert!(bench.output(&solution).contains("A board of 5x15"));
}

#[test]
fn the_victory_cannot_be_undone_even_after_a_load() {
    let mut bench = on("1 $ .");
    assert!(bench.output("D1 U B").ends_with(
        "Level cleared: 65 (par 50)\n1 level cleared for 65, where par is 50: 15 over par.\n\
         Victory! The last board is clear.\nTotal money spent: 65"
    ));
    bench.reload(|_| ()).unwrap();
    assert!(bench.with(Game::undo).is_err() && bench.game.status().starts_with("won"));
    let mut last = generated(1, "10x15", "easy").unseen();
    last.reload(|saved| saved["quest"]["field"]["board"] = json!(vec![".".repeat(15); 10]))
        .unwrap();
    assert!(last.game.is_over());
}

#[test]
fn a_miss_or_an_idle_turn_is_not_recorded_and_keeps_redo() {
    let mut bench = on("1.. .$. ...");
    bench.play("R1").unwrap();
    bench.with(Game::undo).unwrap();
    bench.play("U F").unwrap();
    assert_eq!(bench.output("history"), "No commands yet.");
    assert!(bench.with(Game::redo).is_ok());
}

#[test]
fn a_game_opens_with_its_seed_its_commands_its_board_and_the_prompt() {
    let mut bench = generated(7, "3x5", "hard");
    assert_eq!(
        bench.events.texts("knight::started"),
        ["The knight sets out. Difficulty: hard. Seed: 7"]
    );
    bench.with(|game, cx| game.enter(cx));
    let shown = bench.events.texts("shell::picture");
    assert!(shown[0].starts_with("Commands: ") && shown[1] == bench.board());
    assert_eq!(bench.game.prompt(), "Make your move:");
    bench.play("X").unwrap();
    assert_eq!(bench.game.prompt(), "knight>");
}

#[test]
fn an_arrow_key_turns_first_and_then_walks_and_a_digit_walks_the_way_that_he_faces() {
    let mut bench = on("1$");
    bench.play("L").unwrap();
    let keys = bench.game.keys().into_iter();
    let (instant, others): (Vec<_>, Vec<_>) = keys.partition(|key| key.is_instant);
    let lines = |keys: Vec<Key>| keys.into_iter().map(|key| key.line).collect::<Vec<_>>().join(" ");
    assert_eq!(lines(instant), "U D L1 R U D L R L1 L2 L3 L4 L5 L6 L7 L8 L9");
    assert_eq!(lines(others), "F B A S undo redo restart hint score X");
}

#[test]
fn an_invalid_save_is_rejected_with_the_path_of_the_field() {
    let mut bench = generated(1, "3x5", "easy");
    bench.reload(|saved| saved["quest"]["field"] = json!({"board": ["3#...", ".....", "....."], "knight": {"at": [2, 1], "facing": "up"}})).unwrap();
    bench.play("F R1").unwrap();
    for (pointer, value, expected) in [
        (
            "/quest/field/knight/at",
            json!([1, 2]),
            "quest.field.knight.at: (1,2) is not a free cell",
        ),
        ("/quest/field/knight/at", json!([1, 6]), "quest.field.knight.at: "),
        (
            "/quest/field/board",
            json!(["1....", "....."]),
            "quest.field.board: no level of this game is 2x5",
        ),
        ("/quest/field/board", json!(["1...", "....", "...."]), "quest.field.board: no level"),
        (
            "/quest/field/board",
            json!([".....", ".....", "....."]),
            "quest.field.board: has no enemy",
        ),
        ("/quest/field/board", json!([]), "a board needs a row"),
        ("/quest/spent/level", json!(56), "quest.spent: "),
        (
            "/quest/levels",
            json!({"given": {"board": ["1."], "knight": {"at": [1, 1], "facing": "up"}}}),
            "quest.levels.given.knight.at",
        ),
        (
            "/quest/levels",
            json!({"given": {"board": ["1."], "knight": {"at": [1, 2], "facing": "up"}}}),
            "quest.field.board: no level",
        ),
        (
            "/history/done/0/before/knight/at",
            json!([1, 1]),
            "history.done[0].before.field.knight.at: ",
        ),
        ("/history/done/1/command/knight.walk/steps", json!(10), "'10' is not a whole number"),
    ] {
        let error = bench.refusal(pointer, value);
        assert!(error.starts_with(expected), "{pointer}: {error}");
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn any_commands_can_be_undone_to_the_start_and_replayed_from_the_history(
        seed: u64,
        lines in prop::collection::vec("([UDLR][1-3]? |[FASB] ){1,5}", 1..60),
    ) {
        let mut bench = generated(seed, "3x5", "hard");
        let start = bench.board();
        for line in &lines {
            bench.play(line).unwrap();
        }
        let end = bench.board();
        let history = bench.output("history");
        let commands = history.lines().filter(|line| *line != "No commands yet.");
        let mut replayed = generated(seed, "3x5", "hard").unseen();
        for command in commands.clone() {
            replayed.play(command).unwrap();
        }
        prop_assert_eq!(&replayed.board(), &end);
        for _ in commands {
            bench.with(Game::undo).unwrap();
        }
        prop_assert_eq!(bench.board(), start);
    }
}
