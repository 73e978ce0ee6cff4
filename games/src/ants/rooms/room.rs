//! The Factory pattern: a hill creates ants with [`Room::hatch`], without knowing the room's type.

use std::panic::Location;

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Call, Claim, Creator, Extension, Registrar, Traceable};

use super::caste::Role;
use crate::ants::GAME;
use crate::ants::combat::{Fighter, Plain};
use crate::ants::units::Share;

/// A factory that creates the ants of one caste.
#[typetag::serde]
pub trait Room: Traceable {
    /// Returns the name of the caste that this room hatches.
    fn caste(&self) -> &'static str;

    /// Creates one ant.
    fn hatch(&self) -> Hatchling;

    /// Returns the caste's default share, which is used if the queen does not set one.
    fn share(&self) -> Share {
        Share::new(1)
    }
}

#[derive(Serialize, Deserialize)]
struct Workshop;

#[typetag::serde(name = "ants.workshop")]
// ANCHOR: workshop
impl Room for Workshop {
    // ANCHOR_END: workshop
    fn caste(&self) -> &'static str {
        "worker"
    }

    // ANCHOR: workshop
    fn hatch(&self) -> Hatchling {
        Hatchling::worker()
    }
}
// ANCHOR_END: workshop

#[derive(Serialize, Deserialize)]
struct Larder;

#[typetag::serde(name = "ants.larder")]
// ANCHOR: larder
impl Room for Larder {
    // ANCHOR_END: larder
    fn caste(&self) -> &'static str {
        "forager"
    }

    // ANCHOR: larder
    fn hatch(&self) -> Hatchling {
        Hatchling::forager()
    }
}
// ANCHOR_END: larder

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

/// A new ant, as returned by [`Room::hatch`]. It is a worker, a forager or a warrior.
pub struct Hatchling {
    pub(crate) body: Body,
    /// The line of the room's code that created it, for the x-ray.
    pub(crate) origin: &'static Location<'static>,
}

pub(crate) enum Body {
    Worker,
    Forager,
    Warrior(Box<dyn Fighter>),
}

impl Hatchling {
    /// Creates a worker, which stays in the hill to staff and build rooms.
    #[track_caller]
    pub fn worker() -> Self {
        Self { body: Body::Worker, origin: Location::caller() }
    }

    /// Creates a forager, which brings food to the hill.
    #[track_caller]
    pub fn forager() -> Self {
        Self { body: Body::Forager, origin: Location::caller() }
    }

    /// Creates a warrior, which uses `fighter` in its fights.
    #[track_caller]
    pub fn warrior(fighter: Box<dyn Fighter>) -> Self {
        Self { body: Body::Warrior(fighter), origin: Location::caller() }
    }

    pub(crate) fn role(&self) -> Role {
        match self.body {
            Body::Worker => Role::Worker,
            Body::Forager => Role::Forager,
            Body::Warrior(_) => Role::Warrior,
        }
    }
}

/// The extension point for rooms. Every hill starts with one room of each kind.
pub struct RoomKind {
    caste: &'static str,
    about: &'static str,
    build: fn() -> Box<dyn Room>,
}

impl RoomKind {
    /// Creates a kind of room. `build` creates one room, whose caste becomes the name of the kind.
    pub fn new(about: &'static str, build: fn() -> Box<dyn Room>) -> Self {
        Self { caste: build().caste(), about, build }
    }
}

impl Creator for RoomKind {
    type Product = Box<dyn Room>;

    fn create(&self, (): ()) -> Box<dyn Room> {
        (self.build)()
    }

    /// Describes the product for the x-ray.
    fn describe(room: &Box<dyn Room>) -> String {
        format!("{}, a {} room", Call::short_name(room.as_ref().concrete_type()), room.caste())
    }
}

impl Extension for RoomKind {
    const POINT: &'static str = "room";
    const GAME: Option<&'static str> = Some(GAME);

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

pub(crate) fn register(registrar: &mut Registrar) {
    registrar.add(RoomKind::new("hatches ants that bring food home", || Box::new(Larder)));
    registrar.add(RoomKind::new("hatches ants that fight and raid", || Box::new(Armoury)));
    registrar.add(RoomKind::new("hatches ants that staff and build rooms", || Box::new(Workshop)));
}

/// Creates the built-in rooms, in the order of their castes. `register` lists them separately, so
/// that the x-ray can show the line that registered each one.
pub(crate) const BUILT_IN: [fn() -> Box<dyn Room>; 3] =
    [|| Box::new(Larder), || Box::new(Armoury), || Box::new(Workshop)];
