//! A solution to decorator1.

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

struct Fury(Box<dyn Fighter>);

impl Fighter for Fury {
    fn strike(&self, roll: u32) -> u32 {
        let blow = self.0.strike(roll);
        blow + blow / 2
    }

    fn suffer(&self, blow: u32) -> u32 {
        self.0.suffer(blow)
    }
}

struct Armour(Box<dyn Fighter>);

impl Fighter for Armour {
    fn strike(&self, roll: u32) -> u32 {
        self.0.strike(roll)
    }

    fn suffer(&self, blow: u32) -> u32 {
        self.0.suffer(blow.saturating_sub(2))
    }
}

pub fn blade(inner: Box<dyn Fighter>) -> Box<dyn Fighter> {
    Box::new(Blade(inner))
}

pub fn fury(inner: Box<dyn Fighter>) -> Box<dyn Fighter> {
    Box::new(Fury(inner))
}

pub fn armour(inner: Box<dyn Fighter>) -> Box<dyn Fighter> {
    Box::new(Armour(inner))
}
