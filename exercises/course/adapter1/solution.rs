//! A solution to adapter1.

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

pub fn duel(fighter: &mut dyn Fighter, roll: u8) -> String {
    format!("{} strikes for {}", fighter.name(), fighter.strike(roll))
}

/// The adapter.
struct MachineAdapter<M>(M);

impl<M: Machine> Fighter for MachineAdapter<M> {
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
    Box::new(MachineAdapter(machine))
}
