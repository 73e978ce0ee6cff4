//! Factory: rooms hatch ants, and a hill never learns what kinds of room there are.

use std::panic::Location;

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Call, Claim, Creator, Extension, Registrar, Traceable};

use super::fighter::{Fighter, Plain};
use super::measures::Share;

// ANCHOR: room
/// A factory of ants of one caste.
#[typetag::serde]
pub trait Room: Traceable {
    /// The caste that it hatches.
    fn caste(&self) -> &'static str;

    /// Makes one ant.
    fn hatch(&self) -> Hatchling;

    /// The caste's share where a queen's temperament does not know it.
    fn share(&self) -> Share {
        Share::new(1)
    }
}
// ANCHOR_END: room

/// What an ant does. The order is that in which a queen replaces a caste that has died out.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Role {
    Forager,
    Warrior,
    #[default]
    Worker,
}

/// An ant that has just hatched into one of the three roles.
pub struct Hatchling {
    pub(super) body: Body,
    /// Where the room made it, for the x-ray.
    pub(super) origin: &'static Location<'static>,
}

pub(super) enum Body {
    Worker,
    Forager,
    Warrior(Box<dyn Fighter>),
}

impl Hatchling {
    /// An ant that stays inside, staffs rooms and builds them.
    #[track_caller]
    pub fn worker() -> Self {
        Self { body: Body::Worker, origin: Location::caller() }
    }

    /// An ant that brings food home.
    #[track_caller]
    pub fn forager() -> Self {
        Self { body: Body::Forager, origin: Location::caller() }
    }

    /// An ant that fights as `fighter` does.
    #[track_caller]
    pub fn warrior(fighter: Box<dyn Fighter>) -> Self {
        Self { body: Body::Warrior(fighter), origin: Location::caller() }
    }

    pub(super) fn role(&self) -> Role {
        match self.body {
            Body::Worker => Role::Worker,
            Body::Forager => Role::Forager,
            Body::Warrior(_) => Role::Warrior,
        }
    }
}

/// The extension point for rooms. Every hill is founded with one room of each kind.
pub struct RoomKind {
    caste: &'static str,
    about: &'static str,
    build: fn() -> Box<dyn Room>,
}

impl RoomKind {
    /// A kind of room that `build` builds. It is named after its caste.
    pub fn new(about: &'static str, build: fn() -> Box<dyn Room>) -> Self {
        Self { caste: build().caste(), about, build }
    }
}

// ANCHOR: creator
impl Creator for RoomKind {
    type Product = Box<dyn Room>;

    fn create(&self, (): ()) -> Box<dyn Room> {
        (self.build)()
    }

    fn describe(room: &Box<dyn Room>) -> String {
        format!("{}, a {} room", Call::short_name(room.as_ref().concrete_type()), room.caste())
    }
}
// ANCHOR_END: creator

impl Extension for RoomKind {
    const POINT: &'static str = "room";
    const GAME: Option<&'static str> = Some(super::GAME);

    fn name(&self) -> &str {
        self.caste
    }

    fn about(&self) -> &str {
        self.about
    }

    fn claims(&self) -> Vec<Claim> {
        vec![Claim::save_tag(&self.create(()))]
    }
}

pub(super) fn register(registrar: &mut Registrar) {
    registrar.add(RoomKind::new("hatches ants that bring food home", || Box::new(Larder)));
    registrar.add(RoomKind::new("hatches ants that fight and raid", || Box::new(Armoury)));
    registrar.add(RoomKind::new("hatches ants that staff and build rooms", || Box::new(Workshop)));
}

#[derive(Serialize, Deserialize)]
struct Workshop;

#[typetag::serde(name = "ants.workshop")]
impl Room for Workshop {
    fn caste(&self) -> &'static str {
        "worker"
    }

    fn hatch(&self) -> Hatchling {
        Hatchling::worker()
    }
}

#[derive(Serialize, Deserialize)]
struct Larder;

#[typetag::serde(name = "ants.larder")]
impl Room for Larder {
    fn caste(&self) -> &'static str {
        "forager"
    }

    fn hatch(&self) -> Hatchling {
        Hatchling::forager()
    }
}

// ANCHOR: armoury
#[derive(Serialize, Deserialize)]
struct Armoury;

#[typetag::serde(name = "ants.armoury")]
impl Room for Armoury {
    fn caste(&self) -> &'static str {
        "warrior"
    }

    fn hatch(&self) -> Hatchling {
        Hatchling::warrior(Box::new(Plain))
    }
}
// ANCHOR_END: armoury
