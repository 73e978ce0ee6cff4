//! A solution of adapter1.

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

pub fn duel(one: &mut dyn Fighter, roll: u8) -> String {
    format!("{} strikes for {}", one.name(), one.strike(roll))
}

struct Manned<M>(M);

impl<M: Machine> Fighter for Manned<M> {
    fn name(&self) -> String {
        self.0.model().into()
    }

    fn strike(&mut self, roll: u8) -> u32 {
        match self.0.fire(10 * roll) {
            Ok(tenths) => tenths / 10,
            Err(Jammed) => 0,
        }
    }
}

pub fn adapt(machine: impl Machine + 'static) -> Box<dyn Fighter> {
    Box::new(Manned(machine))
}
