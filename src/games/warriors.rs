//! Warriors: a file of commands creates warriors and makes them fight.
//!
//! A plugin can add a [`Verb`], whose [`Order`]s act on the [`Roster`] and may keep a [`Ledger`].

mod events;
mod game;
mod name;
mod orders;
mod roll;
mod roster;
mod verb;
mod warrior;

pub use name::Name;
pub use roster::{Ledger, Roster};
pub use verb::{Order, Verb, Words};
pub use warrior::{Strength, Warrior, WarriorId};

use crate::{Claim, GameKind, Plugin, Registrar, Setting};

const GAME: &str = "warriors";

pub(crate) struct Warriors;

impl Plugin for Warriors {
    fn name(&self) -> &'static str {
        GAME
    }

    fn register(&self, registrar: &mut Registrar) {
        let about = "Warriors: commands create warriors and make them fight";
        let weapons =
            Setting::switch("weapons", "Each warrior has a weapon: Warrior NAME WEAPON STRENGTH");
        registrar.add(
            GameKind::new(GAME, about, game::Battlefield::start)
                .setting(weapons)
                .reads("warriors.txt"),
        );
        registrar.reserve(Claim::word(game::RUN).within(Some(GAME)));
        orders::register(registrar);
    }
}

#[cfg(test)]
mod tests;
