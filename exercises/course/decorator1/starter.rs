/// The code without the pattern. Copy from it, and then delete it.
pub mod before {
    #[derive(Default)]
    pub struct Warrior {
        pub has_blade: bool,
        pub has_fury: bool,
        pub has_armour: bool,
    }

    impl Warrior {
        pub fn strike(&self, roll: u32) -> u32 {
            let blow = if self.has_blade { roll + 2 } else { roll };
            if self.has_fury { blow + blow / 2 } else { blow }
        }

        pub fn suffer(&self, blow: u32) -> u32 {
            if self.has_armour { blow.saturating_sub(2) } else { blow }
        }
    }
}

pub trait Fighter {
    /// Returns the damage that this fighter deals when the die shows `roll`.
    fn strike(&self, roll: u32) -> u32;

    /// Returns the damage that this fighter takes from an incoming `blow`.
    fn suffer(&self, blow: u32) -> u32;
}

pub struct Plain;

impl Fighter for Plain {
    fn strike(&self, roll: u32) -> u32 {
        roll
    }

    fn suffer(&self, blow: u32) -> u32 {
        blow
    }
}

pub fn blade(inner: Box<dyn Fighter>) -> Box<dyn Fighter> {
    todo!("wrap `inner` in a blade decorator")
}

pub fn fury(inner: Box<dyn Fighter>) -> Box<dyn Fighter> {
    todo!("wrap `inner` in a fury decorator")
}

pub fn armour(inner: Box<dyn Fighter>) -> Box<dyn Fighter> {
    todo!("wrap `inner` in an armour decorator")
}
