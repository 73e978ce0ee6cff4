//! Seeded random input, like that of the fuzz targets. It must cause no panic and lose no data.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tiltyard::testing::Sandbox;
use tiltyard::{App, Builtins};

fn sandbox() -> Sandbox {
    Sandbox::new(App::new().plugin(Builtins)).unwrap()
}

/// Generates `words` in any order, mixed with random bytes.
fn random_text(words: &'static [&'static str]) -> impl Strategy<Value = Vec<u8>> {
    let word = prop::sample::select(words).prop_map(|word| word.as_bytes().to_vec());
    prop::collection::vec(
        prop_oneof![9 => word, 1 => prop::collection::vec(any::<u8>(), 0..4)],
        0..40,
    )
    .prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_warriors_file_runs_or_reports_an_error(
        file in random_text(&["Warrior ", "Battle ", "Status ", "a ", "é ", "e\u{301} ", "0 ", "18446744073709551615 ", "\n", "\r", "#"]),
    ) {
        let played = sandbox().pipe("warriors -", &file);
        prop_assert_eq!(played.status(), u8::from(played.errors().contains("error: ")));
    }

    #[test]
    fn any_input_leaves_a_knight_game_that_can_be_loaded(
        lines in random_text(&["U", "d", "L", "R", "F ", "S ", "B", "1", "9", "2(", "999(", ")", ")", " ", ",", "\n", "\n", "\nundo\n", "\nredo\n", "\nhint\n", "\nrestart\n"]),
    ) {
        let sandbox = sandbox();
        let played = sandbox.pipe("knight --seed 1 --size 3x5 --difficulty hard --save a", &lines);
        prop_assert_eq!(played.status(), u8::from(played.errors().contains("save it as UTF-8")));
        prop_assert_eq!(sandbox.pipe("load a", b"replay").errors().to_owned(), "");
    }

    #[test]
    fn any_board_file_is_played_or_rejected(file in random_text(&["$1.\n", "..#\n", ".2.\n", "$", "1", ".", "|", "---\n", "Facing: left\n", "\n"])) {
        let sandbox = sandbox();
        let board = sandbox.saves().join("board");
        std::fs::write(&board, file).unwrap();
        let played = sandbox.pipe(&format!("knight --board {:?}", board.display().to_string()), b"R1 F\nhint");
        prop_assert_eq!(played.status() == 0, played.text().contains("Make your move:"));
    }
}
