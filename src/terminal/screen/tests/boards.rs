//! The screen of a game with a board, all without colour.

use super::*;

#[test]
fn a_blow_shows_who_dies_and_who_is_pushed_where_before_it_is_paid_for() {
    let mut rig = Rig::new("knight", &[("puzzle", "6")], (80, 24));
    rig.play("L2 D");
    rig.view.proposed = Some("S".into());
    assert_eq!(
        rig.after(|_, _| ())[1..23],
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
fn a_board_is_as_large_as_fits_and_stays_put_whatever_is_typed() {
    for (size, lines, left) in
        [("3x5", 16, 16), ("5x7", 16, 20), ("8x10", 17, 21), ("10x15", 21, 3)]
    {
        let mut rig = Rig::new("knight", &[("size", size)], (80, 24));
        let frame = |screen: Vec<String>| {
            let corner = |corner| screen.iter().position(|row| row.contains(corner)).unwrap();
            (corner('┌'), corner('┘') + 1 - corner('┌'), screen[corner('┌')].find('┌').unwrap())
        };
        let first = frame(rig.after(|_, _| ()));
        assert_eq!((first.1, first.2), (lines, left), "{size}");
        rig.view.proposed = Some("F".into());
        assert_eq!(frame(rig.after(|_, _| ())), first);
        rig.press(KeyCode::Char(':'));
        assert_eq!(frame(rig.after(|_, _| ())), first);
    }
}

#[test]
fn the_prompts_letters_are_keys_and_a_typed_line_is_previewed() {
    let mut rig = knight((80, 24));
    rig.play("R");
    assert_eq!(
        "u3x".chars().map(|key| rig.press(KeyCode::Char(key))).collect::<Vec<_>>(),
        [Action::Obey("U".into()), Action::Obey("R3".into()), Action::Propose("X".into())]
    );
    for key in ":3(R1)".chars() {
        rig.press(KeyCode::Char(key));
    }
    let screen = rig.after(|_, _| ()).join("\n");
    assert!(
        screen.contains("│ $►│ → │ → │ $▷│") && screen.contains("That would cost 15."),
        "{screen}"
    );
}

#[test]
fn a_cleared_level_stays_with_its_score_until_a_key_is_pressed() {
    let mut rig = Rig::new("knight", &[("size", "3x5"), ("difficulty", "hard")], (80, 24));
    rig.play("D1 L1 F");
    let cleared = rig.play("F L1 F").join("\n");
    let words = ["Level cleared", "Spent 165   Par 130", "You are 35 over par.", "Press any key"];
    assert!(words.iter().all(|it| cleared.contains(it)) && !cleared.contains('♥'), "{cleared}");
    assert_eq!(rig.after(|_, _| ()).join("\n"), cleared);
    assert_eq!(rig.press(KeyCode::Up), Action::Nothing);
    assert!(rig.after(|_, _| ())[1].ends_with("Board 4x6, seed 7"));
}

#[test]
fn the_lines_of_many_blows_do_not_hide_the_board() {
    let mut rig = Rig::new("knight", &[("puzzle", "19")], (80, 24));
    let screen = rig.play("U1 R1 A D F F R F F F");
    assert!(screen[19].contains('└') && screen[20].contains("The punch"), "{screen:#?}");
    assert!(!screen.concat().contains("axe-chop strikes"));
}

#[test]
fn a_path_around_the_edge_begins_on_his_own_square() {
    let mut rig = Rig::new("knight", &[("puzzle", "6")], (80, 24));
    let screen = rig.play("hint");
    assert!(screen[11].contains("│  ▲  │"), "{screen:#?}");
    assert_eq!(screen[12].trim(), "3 │ ←$  │     │     │     │     │  ▽  │  ←  │");
}
