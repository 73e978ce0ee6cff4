//! The code that the plugin guide shows in its recipes.

use serde::{Deserialize, Serialize};
use tiltyard::derive_more::{self, Display};
use tiltyard::testing::Sandbox;
use tiltyard::warriors::{Order, Roster, Strength, Verb};
use tiltyard::{App, Builtins, Bus, Command, Plugin, Problem, Registrar};

use crate::plugins::examples::plugins::queen::Grudge;

// ANCHOR: roster
/// The order `Plague`, which halves the strength of every warrior.
#[derive(Display, Serialize, Deserialize)]
struct Plague;

#[typetag::serde(name = "sickness.plague")]
impl Order for Plague {}

impl Command<Roster> for Plague {
    fn execute(&self, roster: &mut Roster, _: &mut Bus) -> Result<(), Problem> {
        // `iter` borrows the roster, so collect the values before changing it.
        let strengths: Vec<_> =
            roster.iter().map(|(id, warrior)| (id, warrior.strength())).collect();
        for (id, strength) in strengths {
            roster.set_strength(id, Strength::new(strength.get() / 2));
        }
        Ok(())
    }
}

struct Sickness;

impl Plugin for Sickness {
    fn name(&self) -> &'static str {
        "sickness"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add(Verb::new("Plague", "halves every strength", |_| Ok(Box::new(Plague))));
    }
}
// ANCHOR_END: roster

// ANCHOR: errors
#[test]
fn a_plague_halves_every_strength_and_a_typo_is_rejected() {
    let sandbox = Sandbox::new(App::new().plugin(Builtins).plugin(Sickness)).unwrap();
    let played = sandbox.play("warriors", &["Warrior Ada 9", "Plague", "Status", "Plage"]);
    assert!(played.text().contains("Warrior: Ada, strength: 4"));
    assert!(played.errors().contains("unknown verb 'Plage'; did you mean 'Plague'?"));
}
// ANCHOR_END: errors

// ANCHOR: check_undo
#[test]
fn a_plague_can_be_undone() {
    let sandbox = Sandbox::new(App::new().plugin(Builtins).plugin(Sickness)).unwrap();
    sandbox.check_undo("warriors", &["Warrior Ada 9", "Warrior Bors 4", "Plague"]).unwrap();
}
// ANCHOR_END: check_undo

// ANCHOR: check_queen
#[test]
fn the_vengeful_queen_is_saved_correctly() {
    let sandbox = Sandbox::new(App::new().plugin(Builtins).plugin(Grudge)).unwrap();
    sandbox.check_queen("vengeful").unwrap();
}
// ANCHOR_END: check_queen
