//! adapter1: a machine in the lists
//!
//! A `Machine` comes from another library, and cannot be changed. In `before`, the
//! duel has a branch for it. Write an adapter instead, which makes any machine a
//! `Fighter`, so that `duel` below needs to know only those.
//!
//! - A fighter's name is the machine's model.
//! - A roll of 1 to 6 is a power of 10 to 60.
//! - A machine counts in tenths of a point. A blow is the whole points of that.
//! - A machine that jams deals a blow of 0.

/// What our game wants.
pub trait Fighter {
    fn name(&self) -> String;

    /// The points that he deals when the die shows `roll`.
    fn strike(&mut self, roll: u8) -> u32;
}

/// What the other library has.
pub trait Machine {
    fn model(&self) -> &str;

    /// The damage, in tenths of a point.
    fn fire(&mut self, power: u8) -> Result<u32, Jammed>;
}

pub struct Jammed;

/// Without the pattern. Delete it once you have taken what you need.
pub mod before {
    use super::{Fighter, Machine};

    // ANCHOR: before
    pub enum Contender {
        Ours(Box<dyn Fighter>),
        Theirs(Box<dyn Machine>),
    }

    pub fn duel(one: &mut Contender, roll: u8) -> String {
        let (name, blow) = match one {
            Contender::Ours(fighter) => (fighter.name(), fighter.strike(roll)),
            Contender::Theirs(machine) => {
                let tenths = machine.fire(10 * roll).unwrap_or(0);
                (machine.model().into(), tenths / 10)
            }
        };
        format!("{name} strikes for {blow}")
    }
    // ANCHOR_END: before
}

pub fn duel(one: &mut dyn Fighter, roll: u8) -> String {
    format!("{} strikes for {}", one.name(), one.strike(roll))
}

pub fn adapt(machine: impl Machine + 'static) -> Box<dyn Fighter> {
    todo!("wrap the machine in a type of yours that is a Fighter")
}
