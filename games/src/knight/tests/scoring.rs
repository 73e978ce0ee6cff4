//! Tests for `par`, `score`, `seed` and `restart`.

use tiltyard_patterns::Game;

use super::*;

/// Clears the first level for 15 over par. Returns the game and the pars of the first two levels.
fn on_the_second_level() -> (Bench, u32, u32) {
    let mut bench = generated(2, "3x5", "easy");
    let (solution, first, _) = bench.solution();
    bench.play(&format!("U3 {solution}")).unwrap();
    let (_, second, _) = bench.solution();
    (bench, first, second)
}

#[test]
fn par_is_computed_from_the_start_of_the_level_and_does_not_count_as_help() {
    let mut bench = on("1.. ... $..");
    assert_eq!(bench.output("PAR"), "Par: 55 (cheapest possible). Spent on this level: 0");
    bench.play("U1").unwrap();
    assert_eq!(bench.output("par"), "Par: 55 (cheapest possible). Spent on this level: 5");
    assert_eq!(bench.output("X"), "Total money spent: 5");
    assert!(on("1##$##").output("par").contains("has no par"));
}

#[test]
fn the_score_and_the_ending_compare_each_cleared_level_with_par_after_a_load() {
    let (mut bench, first, second) = on_the_second_level();
    bench.play("U1").unwrap();
    let (paid, begun) = (first + 15, bench.spent() - first - 15);
    let totals = format!("1 level cleared for {paid}, where par is {first}: 15 over par.");
    bench.reload(|_| ()).unwrap();
    assert_eq!(
        bench.output("score").split_whitespace().collect::<Vec<_>>().join(" "),
        format!(
            "level board spent par 1 3x5 {paid} {first} 15 over par \
             2 4x6 {begun} {second} so far {totals} Seed: 2"
        )
    );
    assert_eq!(bench.output("seed"), "Seed: 2");
    assert!(bench.output("X").starts_with(&format!("{totals}\nTotal money spent: ")));
}

#[test]
fn restart_goes_back_to_the_start_of_this_level_and_no_further() {
    let (mut bench, ..) = on_the_second_level();
    let start = bench.board();
    bench.play("L 2(D R)").unwrap();
    let played = bench.board();
    assert_eq!(bench.output("restart"), "Back at the level's start: 2 commands undone.");
    assert!(bench.output("restart") == "This is the level's start." && bench.board() == start);
    for _ in 0..2 {
        bench.with(Game::redo).unwrap();
    }
    assert_eq!(bench.board(), played);
    assert!(bench.output("X").ends_with("Help used: undo, solve"));
    assert!(bench.play("restart").is_err());
}
