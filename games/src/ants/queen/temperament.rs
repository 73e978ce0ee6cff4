//! The Strategy pattern: a queen's [`Temperament`] decides what the hill breeds and builds, and
//! when it attacks. The built-in strategies are in `queens.rs`.

use tiltyard_patterns::{Call, Claim, Creator, Extension, Traceable};

use super::orders::Orders;
use super::report::Report;
use crate::ants::GAME;
use crate::ants::rooms::{Caste, surplus};
use crate::ants::units::Share;

/// The strategy that a queen uses to run her hill.
#[typetag::serde]
pub trait Temperament: Traceable {
    /// Returns the name of this temperament, such as `"warlike"`.
    fn name(&self) -> &'static str;

    /// Returns the orders for this cycle. It is called only under the trails rules. The
    /// temperament's fields are saved with the game.
    fn orders(&mut self, report: &Report<'_>) -> Orders {
        Orders::usual(report)
    }

    /// Returns the share of `caste` that the queen aims for, or `None` to use the room's default.
    fn share(&self, _caste: &str) -> Option<Share> {
        None
    }

    /// Chooses the caste that gets the next room. By default, this is the caste whose number of
    /// rooms is furthest below its share.
    fn pick_room<'a>(&self, castes: &'a [Caste]) -> Option<&'a Caste> {
        let surplus_of = surplus(castes, Caste::rooms);
        castes.iter().min_by_key(|caste| surplus_of(caste))
    }
}

/// The extension point for temperaments. Each hill gets a random one, unless `--queens` is used.
pub struct TemperamentKind {
    pub(crate) name: &'static str,
    about: &'static str,
    make: fn() -> Box<dyn Temperament>,
    pub(crate) march_rule: Option<String>,
}

impl TemperamentKind {
    /// Creates a kind of temperament. `make` creates one, whose name becomes the name of the kind.
    pub fn new(about: &'static str, make: fn() -> Box<dyn Temperament>) -> Self {
        Self { name: make().name(), about, make, march_rule: None }
    }

    /// Describes when this queen attacks, for the web page's "Why?". `rule` completes the sentence
    /// "The queen marches when…".
    #[must_use]
    pub fn marches_when(self, rule: impl Into<String>) -> Self {
        Self { march_rule: Some(rule.into()), ..self }
    }
}

impl Creator for TemperamentKind {
    type Product = Box<dyn Temperament>;

    fn create(&self, _input: ()) -> Box<dyn Temperament> {
        (self.make)()
    }

    fn describe(queen: &Box<dyn Temperament>) -> String {
        format!("{}, a temperament", Call::short_name(queen.as_ref().concrete_type()))
    }
}

impl Extension for TemperamentKind {
    const POINT: &'static str = "temperament";
    const GAME: Option<&'static str> = Some(GAME);

    fn name(&self) -> &str {
        self.name
    }

    fn about(&self) -> &str {
        self.about
    }

    fn claims(&self) -> Vec<Claim> {
        vec![Claim::save_tag(&self.create(()))]
    }
}
