//! Tests for the previews of lines and hints.

use proptest::prelude::*;
use tiltyard_patterns::support::scene::Part;
use tiltyard_patterns::{Game, KeyControls, MovePreview, Piece, Scene, Size};

use super::*;
use crate::knight::moves::parser;
use crate::knight::moves::simulation::Simulation;

const ROOM: Size = Size::new(40, 40);

/// Returns each preview mark with its cell, and the scene's last line.
fn omens(scene: &Scene) -> (Vec<String>, String) {
    let (size, squares) = Part::of(scene).iter().find_map(Part::board).unwrap();
    let omens = size
        .positions()
        .zip(squares)
        .filter_map(|(at, square)| Some(format!("{at} {:?}", square.preview?)));
    (omens.collect(), scene.to_string().lines().last().unwrap().into())
}

fn preview(board: &str, line: &str) -> (Vec<String>, String) {
    omens(&on(board).game.preview(line, ROOM).unwrap())
}

#[test]
fn an_attack_preview_marks_who_dies_and_who_is_pushed_where() {
    let (omens, message) = preview(".#. 321 .$.", "s");
    assert_eq!(
        omens,
        ["(1,1) Lands(2)", "(2,1) Wounded(2, Some(Up))", "(2,2) Wounded(1, None)", "(2,3) Dies"]
    );
    assert_eq!(message, "The slash would cost 80: strikes 3, kills 1, pushes 1.");
    assert_eq!(
        preview("1 . $", "F"),
        (vec!["(2,1) Struck".into()], "The punch would cost 0: strikes nobody.".into())
    );
    assert_eq!(preview("$ . 1", "B"), (vec![], "The bow would cost 0: strikes nobody.".into()));
}

#[test]
fn a_group_is_previewed_up_to_where_it_stops() {
    let (omens, message) = preview("$.3..#", "9(R1 F) X");
    assert_eq!(
        omens,
        [
            "(1,1) Step(Right)",
            "(1,2) Step(Right)",
            "(1,3) Dies",
            "(1,4) Stand(Right)",
            "(1,5) Struck"
        ]
    );
    assert_eq!(message, "That would cost 165: strikes 3, kills 1, pushes 2, and clears the board.");
    assert_eq!(
        preview("1$.1", "L F L1").1,
        "That would cost 55: strikes 1, kills 1, pushes 0, and ends at (1,1)."
    );
    let (omens, message) = preview("$.#1", "3(R1)");
    assert_eq!(omens, ["(1,1) Step(Right)", "(1,2) Stand(Right)", "(1,3) Blocks"]);
    assert_eq!(message, "That would cost 5, and is blocked at (1,3).");
    assert_eq!(preview("$1", "x").1, "That would end the game.");
    assert!(on("$1").game.preview("2(F", ROOM).is_none());
}

#[test]
fn the_path_of_a_hint_follows_the_knight_until_the_board_changes() {
    let mut bench = on("$...3#### #########");
    let mut after = |line| {
        bench.play(line).unwrap();
        omens(&bench.game.scene(ROOM))
    };
    assert_eq!(after("hint").1, "Hint: R3 F");
    let (omens, hint) = after("R1");
    assert_eq!(
        omens,
        ["(1,2) Step(Right)", "(1,3) Step(Right)", "(1,4) Stand(Right)", "(1,5) Wounded(2, None)"]
    );
    assert_eq!(hint, "Hint: R2 F");
    assert_eq!(after("R2 F").0, [""; 0]);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_preview_predicts_the_cost_and_the_kills(line in "([UDLR][12]?,|[FASB],){1,4}") {
        let (mut bench, line) = (on("1.2.1 .3.2. 2.$.1 .1.3. 3.1.2"), format!("4({line})"));
        // Simulate directly, because a full preview would solve this crowded board in every case.
        let quest = &bench.game.quest;
        let (simulation, _) = Simulation::run(quest, &parser::parse(&line, &quest.attacks).unwrap().moves);
        let scene = Scene::new().grid(simulation.grid());
        let (_, squares) = Part::of(&scene).iter().find_map(Part::board).unwrap();
        let enemies = squares.iter().filter(|square| matches!(square.piece, Some(Piece::Foe(_))));
        let survivors = enemies.filter(|square| square.preview != Some(MovePreview::Dies)).count();
        bench.play(&line).unwrap();
        prop_assert_eq!(bench.game.quest.field.board.enemies().count(), survivors);
        let price = simulation.to_string().split([' ', ':', ',']).nth(2).unwrap().parse();
        prop_assert_eq!(price, Ok(bench.spent()));
    }
}
