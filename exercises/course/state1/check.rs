//! Checks every transition, and then a state that the student has not seen.

use tiltyard_exercises::{CheckResult, ensure, ensure_different_types, ensure_eq};

use super::answer::Sight::{self, Enemy, Food, Home};
use super::answer::{Forager, State, searching};

/// A state that ends only when the forager sees an enemy.
struct Sleeping;

impl State for Sleeping {
    fn name(&self) -> &'static str {
        "sleeping"
    }

    fn next(&self, sight: Sight) -> Option<Box<dyn State>> {
        (sight == Enemy).then(searching)
    }
}

pub fn check() -> CheckResult {
    for (first, expected) in [
        (Home, ["carrying", "searching", "fleeing"]),
        (Food, ["carrying", "searching", "fleeing"]),
        (Enemy, ["fleeing", "searching", "fleeing"]),
    ] {
        for (second, expected) in [Food, Home, Enemy].into_iter().zip(expected) {
            let mut forager = Forager::new(searching());
            forager.see(first);
            let previous = forager.doing();
            forager.see(second);
            ensure_eq(
                forager.doing(),
                expected,
                format!(
                    "After seeing {first:?}, the forager is {previous}. When she then sees {second:?}, she changes to the wrong state."
                ),
            )?;
        }
    }
    let first = searching();
    let states = [first.next(Food), first.next(Enemy), Some(first)];
    let states: Vec<_> = states.into_iter().flatten().collect();
    for state in &states {
        for sight in [Food, Home, Enemy] {
            let name = state.name();
            ensure(
                state.next(sight).is_none_or(|next| next.name() != name),
                format!(
                    "On {sight:?}, the state {name} returns a new {name}. Return `None` if the state does not change, because replacing a state would lose any data in it."
                ),
            )?;
        }
    }
    ensure_different_types(
        &states,
        "Two states have the same type. Write a `State` type for each, so that no method has to test a flag or an enum to know the state.",
    )?;
    let mut forager = Forager::new(Box::new(Sleeping));
    let states = [Food, Home, Enemy, Food].map(|sight| {
        forager.see(sight);
        forager.doing()
    });
    ensure_eq(
        states,
        ["sleeping", "sleeping", "searching", "carrying"],
        "The forager must delegate every transition to her current state. She started in a new state, sleeping, which only an enemy ends. Then she saw Food, Home, Enemy and Food.",
    )
}
