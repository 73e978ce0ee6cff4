//! Tests for attacks. Each board is written facing up, and is tested in all four rotations.

use tiltyard_patterns::engine::build_registry;
use tiltyard_patterns::{Plugin, Registrar};

use super::*;
use crate::knight::{Attack, Coins};

/// Returns the board after a quarter turn clockwise.
fn turned(board: &str) -> String {
    let rows: Vec<_> = board.split(' ').map(str::as_bytes).collect();
    let column =
        |index| rows.iter().rev().map(|row: &&[u8]| char::from(row[index])).collect::<String>();
    (0..rows[0].len()).map(column).collect::<Vec<_>>().join(" ")
}

struct AttackPlugin(Attack);

impl Plugin for AttackPlugin {
    fn name(&self) -> &'static str {
        "extra"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add(self.0.clone());
    }
}

#[track_caller]
fn check_attack(before: &str, letter: char, after: &str, cost: u32) {
    let whirl = AttackPlugin(
        Attack::new("whirl", 'w', Coins::new(90))
            .strikes(-1, 0)
            .strikes(1, 1)
            .strikes(1, 1)
            .pushes(2),
    );
    let (mut before, mut after) = (before.to_owned(), after.to_owned());
    for direction in ['U', 'R', 'D', 'L'] {
        let board = before.replace(' ', "\n");
        let mut bench =
            Workbench::start(&[&Knight, &whirl], plugin::start, 1, &[("board", &board)]).unwrap();
        bench.play(&format!("{direction} {letter}")).unwrap();
        assert_eq!((bench.rows(), bench.spent()), (after.clone(), cost), "facing {direction}");
        (before, after) = (turned(&before), turned(&after));
    }
}

#[test]
#[rustfmt::skip]
fn punch() {
    check_attack("... 131 .$.", 'F', ".2. 1.1 .$.", 50);
    check_attack("... 111 .$.", 'F', "... 1.1 .$.", 50);
    check_attack(".2. .$. ...", 'F', ".1. .$. ...", 50); // at an edge
    check_attack(".#. .2. .$.", 'F', ".#. .1. .$.", 50); // against an obstacle
    check_attack("... .3. .2. .$.", 'F', "... .3. .1. .$.", 50); // against another enemy
    check_attack(".$. ... .2.", 'F', ".$. ... .2.", 0); // never across an edge
}

#[test]
#[rustfmt::skip]
fn axe_chop() {
    check_attack("... .3. .2. .$.", 'A', ".2. .1. ... .$.", 70); // the farthest is pushed first
    check_attack("... .1. .3. .$.", 'A', "... .2. ... .$.", 70); // the near one takes the dead one's place
    check_attack(".3. .3. .$.", 'A', ".2. .2. .$.", 70); // at an edge
    check_attack(".#. .3. .3. .$.", 'A', ".#. .2. .2. .$.", 70); // against an obstacle
    check_attack(".1. .3. ... .$.", 'A', ".1. .2. ... .$.", 70); // against another enemy
    check_attack("... .3. .#. .$.", 'A', ".2. ... .#. .$.", 70); // obstacles shield nothing
    check_attack("... .$. .2.", 'A', "... .$. .2.", 0); // never across an edge
}

#[test]
#[rustfmt::skip]
fn slash() {
    check_attack("... 321 3$3", 'S', "21. ... 3$3", 80);
    check_attack("232 .$.", 'S', "121 .$.", 80); // at an edge
    check_attack("#.. 333 .$.", 'S', "#22 2.. .$.", 80); // against an obstacle
    check_attack("..1 333 .$.", 'S', "221 ..2 .$.", 80); // against another enemy
    check_attack("... 222 $..", 'S', "11. ..2 $..", 80); // never across an edge
}

#[test]
#[rustfmt::skip]
fn bow() {
    check_attack("... .3. .2. .$.", 'B', ".2. ... .2. .$.", 60); // over an enemy
    check_attack("... .3. .#. .$.", 'B', ".2. ... .#. .$.", 60); // over an obstacle
    check_attack(".2. ... .$.", 'B', ".1. ... .$.", 60); // at an edge
    check_attack(".#. .2. ... .$.", 'B', ".#. .1. ... .$.", 60); // against an obstacle
    check_attack(".1. .2. ... .$.", 'B', ".1. .1. ... .$.", 60); // against another enemy
    check_attack(".2. .$. .2.", 'B', ".2. .$. .2.", 0); // not the cell ahead, nor across an edge
}

#[test]
fn a_plugin_attack_can_be_asymmetric_and_push_far_but_never_onto_the_knight() {
    check_attack("... ... ... 3.3 .$. .3.", 'W', "... ..2 ... 3.. .$. .2.", 90);
}

#[test]
fn an_invalid_attack_fails_at_start_up() {
    let attack = |letter| Attack::new("jab", letter, Coins::new(1));
    for (attack, expected) in [
        (attack('x').strikes(1, 0), "plugins 'knight' and 'extra' both claim the letter 'x'"),
        (attack('F').strikes(1, 0), "both claim the letter 'f'"),
        (attack('7').strikes(1, 0), "needs a letter"),
        (attack('J'), "strikes no cell"),
        (attack('J').strikes(0, 0), "from 1 to 14 away"),
        (attack('J').strikes(1, -15), "from 1 to 14 away"),
    ] {
        assert!(
            build_registry(&[&Knight, &AttackPlugin(attack)])
                .err()
                .unwrap()
                .to_string()
                .contains(expected)
        );
    }
    assert!(build_registry(&[&Knight, &AttackPlugin(attack('J').strikes(14, 0))]).is_ok());
}

#[test]
fn the_event_lists_who_was_struck_killed_and_pushed() {
    let mut bench = on("#.. 312 .$.");
    bench.play("S").unwrap();
    let event =
        bench.events.take().into_iter().find(|event| event.name() == "knight::attacked").unwrap();
    let list = |field| event.field::<serde_json::Value>(field).unwrap().to_string();
    assert_eq!(
        ["struck", "killed", "pushed"].map(list),
        ["[[2,1],[2,2],[2,3]]", "[[2,2]]", r#"[{"from":[2,3],"to":[1,3]}]"#]
    );
    assert_eq!(event.text(), "The slash strikes 3, kills 1, pushes 1 and costs 80.");
}

#[test]
fn help_draws_each_shape_with_its_price() {
    let notes = on("1$").help().notes.to_string();
    assert!(notes.contains("B  bow: costs 60, pushes 1 cell\n . * .\n . . .\n . $ .\n"));
    assert!(notes.ends_with("S  slash: costs 80, pushes 1 cell\n * * *\n . $ ."));
}
