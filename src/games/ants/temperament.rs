//! Strategy: a queen's temperament decides her mix of castes and which room she builds next.

use serde::{Deserialize, Serialize};

use super::caste::{Caste, surplus};
use super::measures::Share;
use crate::{Call, Claim, Creator, Extension, Registrar};

// ANCHOR: temperament
/// The way that a queen runs her hill.
#[typetag::serde]
pub trait Temperament {
    /// What it is called.
    fn name(&self) -> &'static str;

    /// The share that she aims for of `caste`. With `None`, the room's own share holds.
    fn share(&self, caste: &str) -> Option<Share>;

    /// The caste that gets the next room. By default, the one whose rooms lag most behind her mix.
    fn pick_room<'a>(&self, castes: &'a [Caste]) -> Option<&'a Caste> {
        let surplus = surplus(castes, Caste::rooms);
        castes.iter().min_by_key(|caste| surplus(caste))
    }

    #[doc(hidden)]
    fn xray_type(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}
// ANCHOR_END: temperament

/// The extension point for temperaments. Each queen draws hers at random.
pub struct TemperamentKind {
    name: &'static str,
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
        format!("{}, a temperament", Call::short_name(queen.xray_type()))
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

pub(super) fn register(registrar: &mut Registrar) {
    registrar
        .add(TemperamentKind::new("as many of each caste", || Box::new(Balanced)))
        .add(TemperamentKind::new("3 workers and 4 foragers to 2 warriors", || {
            Box::new(Industrious)
        }))
        .add(TemperamentKind::new("2 workers and 2 foragers to 4 warriors", || Box::new(Warlike)));
}

/// The share of `caste` in a mix of workers, foragers and warriors.
fn mix(caste: &str, [workers, foragers, warriors]: [u16; 3]) -> Option<Share> {
    match caste {
        "worker" => Some(Share::new(workers)),
        "forager" => Some(Share::new(foragers)),
        "warrior" => Some(Share::new(warriors)),
        _ => None,
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Balanced;

#[typetag::serde(name = "ants.balanced")]
impl Temperament for Balanced {
    fn name(&self) -> &'static str {
        "balanced"
    }

    fn share(&self, caste: &str) -> Option<Share> {
        mix(caste, [3, 3, 3])
    }
}

// ANCHOR: warlike
#[derive(Serialize, Deserialize)]
struct Warlike;

#[typetag::serde(name = "ants.warlike")]
impl Temperament for Warlike {
    fn name(&self) -> &'static str {
        "warlike"
    }

    fn share(&self, caste: &str) -> Option<Share> {
        mix(caste, [2, 2, 4])
    }
}
// ANCHOR_END: warlike

#[derive(Serialize, Deserialize)]
struct Industrious;

#[typetag::serde(name = "ants.industrious")]
impl Temperament for Industrious {
    fn name(&self) -> &'static str {
        "industrious"
    }

    fn share(&self, caste: &str) -> Option<Share> {
        mix(caste, [3, 4, 2])
    }
}
