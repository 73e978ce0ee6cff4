//! Strategy: a queen's temperament decides what she breeds and builds, and when she marches.

use tiltyard_patterns::{Call, Claim, Creator, Extension, Traceable};

use super::caste::{Caste, surplus};
use super::measures::Share;
use super::orders::Orders;
use super::report::Report;

// ANCHOR: temperament
/// The way that a queen runs her hill.
#[typetag::serde]
pub trait Temperament: Traceable {
    /// What it is called.
    fn name(&self) -> &'static str;

    /// Her orders for this cycle, under the trails rules. What she keeps in her fields is saved.
    fn orders(&mut self, report: &Report<'_>) -> Orders {
        Orders::usual(report)
    }

    /// The share that she aims for of `caste`. With `None`, the room's own share holds.
    fn share(&self, _caste: &str) -> Option<Share> {
        None
    }

    /// The caste that gets the next room. By default, the one whose rooms lag most behind her mix.
    fn pick_room<'a>(&self, castes: &'a [Caste]) -> Option<&'a Caste> {
        let surplus = surplus(castes, Caste::rooms);
        castes.iter().min_by_key(|caste| surplus(caste))
    }
}
// ANCHOR_END: temperament

/// The extension point for temperaments. Unless they are named, queens draw theirs at random.
pub struct TemperamentKind {
    pub(super) name: &'static str,
    about: &'static str,
    make: fn() -> Box<dyn Temperament>,
}

impl TemperamentKind {
    /// A kind of temperament that `make` makes.
    pub fn new(about: &'static str, make: fn() -> Box<dyn Temperament>) -> Self {
        Self { name: make().name(), about, make }
    }
}

impl Creator for TemperamentKind {
    type Product = Box<dyn Temperament>;

    fn create(&self, (): ()) -> Box<dyn Temperament> {
        (self.make)()
    }

    fn describe(queen: &Box<dyn Temperament>) -> String {
        format!("{}, a temperament", Call::short_name(queen.as_ref().concrete_type()))
    }
}

impl Extension for TemperamentKind {
    const POINT: &'static str = "temperament";
    const GAME: Option<&'static str> = Some(super::GAME);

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
