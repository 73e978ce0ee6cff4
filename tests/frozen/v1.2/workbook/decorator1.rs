//! decorator1: Perks as decorators
//!
//! A perk is a bonus that an ant warrior wins. In the module `before`, each
//! perk is a flag, so the perks apply in a fixed order and none can be used
//! twice. Make each perk a decorator: its own type, which is a `Fighter` and
//! wraps another `Fighter`.
//!
//! - A blade adds 2 to the result of the inner fighter's `strike`.
//! - Fury multiplies that result by 1.5, rounded down. So 5 becomes 7.
//! - Armour subtracts 2 from the incoming blow, but not below 0. It then passes
//!   the blow to the inner fighter's `suffer`.
//!
//! Each decorator forwards its other method to the inner fighter unchanged.
//!
//! You will use:
//!
//! - `Box::new(value)`, which turns your type into a `Box<dyn Fighter>`.
//! - `a.saturating_sub(b)`, which subtracts but stops at 0.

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

struct Blade(Box<dyn Fighter>);

impl Fighter for Blade {
    fn strike(&self, roll: u32) -> u32 {
        self.0.strike(roll) + 2
    }

    fn suffer(&self, blow: u32) -> u32 {
        self.0.suffer(blow)
    }
}

pub fn blade(inner: Box<dyn Fighter>) -> Box<dyn Fighter> {
    Box::new(Blade(inner))
}

pub fn fury(inner: Box<dyn Fighter>) -> Box<dyn Fighter> {
    todo!("wrap `inner` in a fury decorator")
}

pub fn armour(inner: Box<dyn Fighter>) -> Box<dyn Fighter> {
    todo!("wrap `inner` in an armour decorator")
}
