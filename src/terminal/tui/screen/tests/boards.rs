//! Tests of the screen for a game with a board, without colour.

use super::*;

#[test]
fn an_attack_preview_shows_who_dies_and_who_is_pushed_where() {
    let mut fixture = Fixture::new("knight", &[("puzzle", "6")], (80, 24));
    fixture.play("L2 D");
    fixture.view.proposed = Some("S".into());
    assert_eq!(
        fixture.after(|_, _| ())[1..23],
        [
            "           6. Follow through: Step after the man whom you have pushed.",
            "                               Spent 10   Par 175",
            "",
            "                    ┌──1──┬──2──┬──3──┬──4──┬──5──┬──6──┬──7──┐",
            "                    │     │     │     │     │     │     │     │",
            "                  1 │     │     │     │     │     │     │     │",
            "                    ├─────┼─────┼─────┼─────┼─────┼─────┼─────┤",
            "                    │     │     │     │     │     │     │     │",
            "                  2 │     │     │     │     │     │     │     │",
            "                    ├─────┼─────┼─────┼─────┼─────┼─────┼─────┤",
            "                    │     │     │     │     │     │  $  │     │",
            "                  3 │     │     │     │     │     │  ▼  │     │",
            "                    ├─────┼─────┼─────┼─────┼─────┼─────┼─────┤",
            "                    │     │     │     │     │ *1↓ │     │  ✕  │",
            "                  4 │     │     │     │     │ ♥♡  │  *  │dies │",
            "                    ├─────┼─────┼─────┼─────┼─────┼─────┼─────┤",
            "                    │     │     │     │     │     │  1  │  1  │",
            "                  5 │     │     │     │     │ (1) │  ♥  │  ♥  │",
            "                    └─────┴─────┴─────┴─────┴─────┴─────┴─────┘",
            "             The slash would cost 80: strikes 2, kills 1, pushes 1.",
            "                    ✕ dies   *n→ hit, pushed   (n) lands here",
            "Enter or the same key: do it  Esc cancel  or try another key"
        ]
    );
}

#[test]
fn a_board_is_as_large_as_possible_and_does_not_move_during_input() {
    for (size, lines, left) in
        [("3x5", 16, 16), ("5x7", 16, 20), ("8x10", 17, 21), ("10x15", 21, 3)]
    {
        let mut fixture = Fixture::new("knight", &[("size", size)], (80, 24));
        let frame = |screen: Vec<String>| {
            let corner = |corner| screen.iter().position(|row| row.contains(corner)).unwrap();
            (corner('┌'), corner('┘') + 1 - corner('┌'), screen[corner('┌')].find('┌').unwrap())
        };
        let first = frame(fixture.after(|_, _| ()));
        assert_eq!((first.1, first.2), (lines, left), "{size}");
        fixture.view.proposed = Some("F".into());
        assert_eq!(frame(fixture.after(|_, _| ())), first);
        fixture.press(KeyCode::Char(':'));
        assert_eq!(frame(fixture.after(|_, _| ())), first);
    }
}

#[test]
fn the_prompts_letters_are_keys_and_a_typed_line_is_previewed() {
    let mut fixture = knight((80, 24));
    fixture.play("R");
    assert_eq!(
        "u3x".chars().map(|key| fixture.press(KeyCode::Char(key))).collect::<Vec<_>>(),
        [Action::Submit("U".into()), Action::Submit("R3".into()), Action::Propose("X".into())]
    );
    for key in ":3(R1)".chars() {
        fixture.press(KeyCode::Char(key));
    }
    let screen = fixture.after(|_, _| ()).join("\n");
    assert!(
        screen.contains("│ $►│ → │ → │ $▷│") && screen.contains("That would cost 15."),
        "{screen}"
    );
}

#[test]
fn a_cleared_level_stays_with_its_score_until_a_key_is_pressed() {
    let mut fixture = Fixture::new("knight", &[("size", "3x5"), ("difficulty", "hard")], (80, 24));
    fixture.play("D1 L1 F");
    let cleared = fixture.play("F L1 F").join("\n");
    let words = ["Level cleared", "Spent 165   Par 130", "You are 35 over par.", "Press any key"];
    assert!(words.iter().all(|word| cleared.contains(word)) && !cleared.contains('♥'), "{cleared}");
    assert_eq!(fixture.after(|_, _| ()).join("\n"), cleared);
    assert_eq!(fixture.press(KeyCode::Up), Action::Nothing);
    assert!(fixture.after(|_, _| ())[1].ends_with("Board 4x6, seed 7"));
}

#[test]
fn the_messages_of_many_attacks_do_not_hide_the_board() {
    let mut fixture = Fixture::new("knight", &[("puzzle", "19")], (80, 24));
    let screen = fixture.play("U1 R1 A D F F R F F F");
    assert!(screen[19].contains('└') && screen[20].contains("The punch"), "{screen:#?}");
    assert!(!screen.concat().contains("axe-chop strikes"));
}

#[test]
fn a_path_that_wraps_around_the_edge_starts_on_the_knights_square() {
    let mut fixture = Fixture::new("knight", &[("puzzle", "6")], (80, 24));
    let screen = fixture.play("hint");
    assert!(screen[11].contains("│  ▲  │"), "{screen:#?}");
    assert_eq!(screen[12].trim(), "3 │ ←$  │     │     │     │     │  ▽  │  ←  │");
}
