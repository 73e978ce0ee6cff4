//! Tests for groups of moves (the Composite pattern).

use proptest::prelude::*;
use serde_json::json;
use tiltyard_patterns::{Game, Next};

use super::*;

#[test]
fn a_group_is_played_listed_saved_and_undone_as_one() {
    let mut bench = on("33333 .$...");
    bench.play("2(R1 U 2(F))").unwrap();
    assert_eq!((bench.rows(), bench.spent()), ("33113 ...$.".into(), 210));
    bench.reload(|_| ()).unwrap();
    assert_eq!(bench.output("history"), "2(R1 U 2(F))");
    bench.with(Game::undo).unwrap();
    assert_eq!((bench.rows(), bench.spent()), ("33333 .$...".into(), 0));
    bench.reload(|_| ()).unwrap();
    bench.with(Game::redo).unwrap();
    assert_eq!(bench.spent(), 210);
}

#[test]
fn a_blocked_walk_stops_its_groups_and_its_line_but_keeps_earlier_moves() {
    let mut bench = on("$..# 1...");
    assert!(bench.output("2(4(R1) D) L1 X").ends_with("an obstacle at (1,4) is in the way right."));
    assert_eq!((bench.rows(), bench.spent()), ("..$# 1...".into(), 10));
    assert_eq!(bench.output("history"), "2(4(R1) D)");
}

#[test]
fn a_cleared_level_ends_a_group() {
    let mut bench = generated(1, "3x5", "easy");
    let (solution, cost, _) = bench.solution();
    assert_eq!(bench.play(&format!("9({solution} R1) X")), Ok(Next::Ready));
    assert_eq!((bench.rows(), bench.spent()), (generated(1, "4x6", "easy").rows(), cost));
}

#[test]
fn a_number_belongs_to_what_it_touches() {
    for (line, history) in [
        ("R 2(D1)", "R\n2(D1)"),
        ("r2 (d1)", "R2\n1(D1)"),
        ("R 1 2 ( D1,L )F2(R1)", "R1\n2(D1 L)\n2(R1)"),
    ] {
        let mut bench = on("$.... ..... ..... ....1");
        bench.play(line).unwrap();
        assert_eq!(bench.output("history"), history);
    }
}

#[test]
fn an_invalid_group_does_nothing_and_reports_the_cause() {
    let mut bench = on("1.. .$. ...");
    let (before, deep) = (bench.saved(), |depth| "(".repeat(depth) + "R1" + &")".repeat(depth));
    for (line, cause) in [
        ("R1 2(F", "a '(' is not closed"),
        ("R1 F)", "a ')' has no matching '('"),
        ("2()", "must contain a command"),
        ("0(F)", "'0' is not a whole number from 1 to 1000"),
        ("2(R1 X)", "X is not allowed in a group"),
        ("2(F)3", "the number '3' follows no direction"),
        ("U2(F)", "'2' may belong to U or to the group"),
        ("U 2 (F)", "'2' may belong to U or to the group"),
        ("99(99(R1))", "at most 1000 commands, including repeats"),
        ("600(R1) 401(R1)", "at most 1000 commands in all"),
        (&deep(9), "at most 8 deep"),
        (&deep(300_000), "at most 8 deep"),
    ] {
        let error = bench.play(line).unwrap_err();
        assert!(error.contains(cause), "{error}");
        assert_eq!(bench.saved(), before);
    }
    bench.play(&format!("{} 999(R1)", deep(8))).unwrap();
    let error = bench.refusal("/history/done/1/command/knight.group/times", json!(1001));
    assert!(error.contains("at most 1000 commands"), "{error}");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_group_does_what_its_commands_would_on_one_line(
        seed: u64,
        [outer, inner] in [1..4_usize, 1..4_usize],
        [first, second] in ["([UDLR][1-2]?,|[FASB],){1,3}"; 2],
    ) {
        let spelt_out = format!("{first}{}", second.repeat(inner)).repeat(outer);
        let [grouped, plain] = [format!("{outer}({first}{inner}({second}))"), spelt_out].map(|line| {
            let mut bench = generated(seed, "3x5", "hard");
            (bench.output(&format!("{line} D1")), bench.board())
        });
        prop_assert_eq!(grouped, plain);
    }
}
