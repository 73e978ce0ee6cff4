//! decorator1: perks as layers
//!
//! In `before`, each perk is a flag, so their order is fixed and none can be worn
//! twice. Make each a `Fighter` that wraps another one.
//!
//! - A blade adds 2 to the blow of what it wraps.
//! - Fury makes that blow half as hard again.
//! - Armour takes 2 off a blow before what it wraps suffers it.
//!
//! Whatever a layer does not change, it forwards.

/// Without the pattern. Delete it once you have taken what you need.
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
    /// The blow that he deals when the die shows `roll`.
    fn strike(&self, roll: u32) -> u32;

    /// The wound that `blow` gives him.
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
    todo!("wrap `inner` in a layer of fury")
}

pub fn armour(inner: Box<dyn Fighter>) -> Box<dyn Fighter> {
    todo!("wrap `inner` in a layer of armour")
}
