//! Kinds of perk: the factories that wrap a fighter in one more layer.

use tiltyard_patterns::{Call, Claim, Creator, Extension};

use super::fighter::{Fighter, Inner, Plain};
use super::layers::{self, MOST_LAYERS};

/// The extension point for perks. Each win wraps a warrior in one, drawn at random.
pub struct Perk {
    name: &'static str,
    about: &'static str,
    wrap: fn(Inner) -> Box<dyn Fighter>,
}

impl Perk {
    /// A perk that `wrap` puts around a fighter. It is named after the layer that it adds.
    pub fn new(about: &'static str, wrap: fn(Inner) -> Box<dyn Fighter>) -> Self {
        Self { name: wrap(Inner::new(Box::new(Plain))).name(), about, wrap }
    }
}

impl Creator<Box<dyn Fighter>> for Perk {
    type Product = Box<dyn Fighter>;

    /// Puts the perk on `fighter`, in place of his outermost one if he can wear no more.
    fn create(&self, fighter: Box<dyn Fighter>) -> Box<dyn Fighter> {
        (self.wrap)(Inner::new(layers::shed_down_to(MOST_LAYERS - 1, fighter)))
    }

    fn describe(fighter: &Box<dyn Fighter>) -> String {
        let layers = layers::describe(&**fighter);
        format!("{}, a fighter in {layers}", Call::short_name(fighter.as_ref().concrete_type()))
    }
}

impl Extension for Perk {
    const POINT: &'static str = "perk";
    const GAME: Option<&'static str> = Some(super::GAME);

    fn name(&self) -> &str {
        self.name
    }

    fn about(&self) -> &str {
        self.about
    }

    fn claims(&self) -> Vec<Claim> {
        vec![Claim::save_tag(&self.create(Box::new(Plain)))]
    }
}
