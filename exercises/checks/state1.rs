//! Takes a forager through every transition, and through a state that she has never heard of.

use tiltyard_exercises::{Check, ensure, same};

use crate::state1::Sight::{self, Enemy, Food, Home};
use crate::state1::{Forager, State, searching};

/// Only an enemy wakes her.
struct Sleeping;

impl State for Sleeping {
    fn name(&self) -> &'static str {
        "sleeping"
    }

    fn next(&self, sight: Sight) -> Option<Box<dyn State>> {
        (sight == Enemy).then(searching)
    }
}

pub fn check() -> Check {
    for (first, expected) in [
        (Home, ["carrying", "searching", "fleeing"]),
        (Food, ["carrying", "searching", "fleeing"]),
        (Enemy, ["fleeing", "searching", "fleeing"]),
    ] {
        for (second, expected) in [Food, Home, Enemy].into_iter().zip(expected) {
            let mut forager = Forager::new(searching());
            forager.see(first);
            let was = forager.doing();
            forager.see(second);
            same(
                forager.doing(),
                expected,
                format!(
                    "She has seen {first:?} and is {was}. On {second:?} she goes to the wrong state."
                ),
            )?;
        }
    }
    let first = searching();
    for state in [first.next(Food), first.next(Enemy), Some(first)].into_iter().flatten() {
        for sight in [Food, Home, Enemy] {
            let name = state.name();
            ensure(
                state.next(sight).is_none_or(|next| next.name() != name),
                format!(
                    "On {sight:?}, {name} hands over to a new {name}. A state that stays answers `None`, or else it would lose what it holds."
                ),
            )?;
        }
    }
    let mut forager = Forager::new(Box::new(Sleeping));
    let doings = [Food, Home, Enemy, Food].map(|sight| {
        forager.see(sight);
        forager.doing()
    });
    same(
        doings,
        ["sleeping", "sleeping", "searching", "carrying"],
        "A new state, which only an enemy ends, is not obeyed. The forager must leave each transition to her present state.",
    )
}
