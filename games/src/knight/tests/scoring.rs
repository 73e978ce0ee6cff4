//! Par, the score, the seed and starting a level again.

use tiltyard_patterns::Game;

use super::*;

/// A first level that is cleared for 15 over par, and a second that is begun. Gives both pars.
fn on_the_second_level() -> (Bench, u32, u32) {
    let mut bench = generated(2, "3x5", "easy");
    let (solution, first, _) = bench.solution();
    bench.play(&format!("U3 {solution}")).unwrap();
    let (_, second, _) = bench.solution();
    (bench, first, second)
}

#[test]
fn par_is_that_of_the_levels_start_and_is_no_help() {
    let mut bench = on("1.. ... $..");
    assert_eq!(bench.told("PAR"), "Par: 55 (cheapest possible). Spent on this level: 0");
    bench.play("U1").unwrap();
    assert_eq!(bench.told("par"), "Par: 55 (cheapest possible). Spent on this level: 5");
    assert_eq!(bench.told("X"), "Total money spent: 5");
    assert!(on("1##$##").told("par").contains("has no par"));
}

#[test]
fn the_score_and_the_ending_set_each_cleared_level_against_par_after_a_load_too() {
    let (mut bench, first, second) = on_the_second_level();
    bench.play("U1").unwrap();
    let (paid, begun) = (first + 15, bench.spent() - first - 15);
    let standing = format!("1 level cleared for {paid}, where par is {first}: 15 over par.");
    bench.reload(|_| ()).unwrap();
    assert_eq!(
        bench.told("score").split_whitespace().collect::<Vec<_>>().join(" "),
        format!(
            "level board spent par 1 3x5 {paid} {first} 15 over par \
             2 4x6 {begun} {second} so far {standing} Seed: 2"
        )
    );
    assert_eq!(bench.told("seed"), "Seed: 2");
    assert!(bench.told("X").starts_with(&format!("{standing}\nTotal money spent: ")));
}

#[test]
fn restart_goes_back_to_the_start_of_this_level_and_no_further() {
    let (mut bench, ..) = on_the_second_level();
    let start = bench.board();
    bench.play("L 2(D R)").unwrap();
    let played = bench.board();
    assert_eq!(bench.told("restart"), "Back at the level's start: 2 commands undone.");
    assert!(bench.told("restart") == "This is the level's start." && bench.board() == start);
    for _ in 0..2 {
        bench.with(Game::redo).unwrap();
    }
    assert_eq!(bench.board(), played);
    assert!(bench.told("X").ends_with("Help used: undo, solve"));
    assert!(bench.play("restart").is_err());
}
