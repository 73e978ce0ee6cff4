/// The target: the interface that our game uses.
pub trait Fighter {
    fn name(&self) -> String;

    /// Returns the damage that this fighter deals when the die shows `roll`.
    fn strike(&mut self, roll: u8) -> u32;
}

/// The adaptee: the interface that the other library provides.
pub trait Machine {
    fn model(&self) -> &str;

    /// Returns the damage, in tenths of a point.
    fn fire(&mut self, power: u8) -> Result<u32, Jammed>;
}

pub struct Jammed;

/// The code without the pattern. Copy from it, and then delete it.
pub mod before {
    use super::{Fighter, Machine};

    pub enum Contender {
        Ours(Box<dyn Fighter>),
        Theirs(Box<dyn Machine>),
    }

    pub fn duel(contender: &mut Contender, roll: u8) -> String {
        let (name, damage) = match contender {
            Contender::Ours(fighter) => (fighter.name(), fighter.strike(roll)),
            Contender::Theirs(machine) => {
                let tenths = machine.fire(10 * roll).unwrap_or(0);
                (machine.model().into(), tenths / 10)
            }
        };
        format!("{name} strikes for {damage}")
    }
}

pub fn duel(fighter: &mut dyn Fighter, roll: u8) -> String {
    format!("{} strikes for {}", fighter.name(), fighter.strike(roll))
}

pub fn adapt(machine: impl Machine + 'static) -> Box<dyn Fighter> {
    todo!("wrap the machine in your own type that implements Fighter")
}
