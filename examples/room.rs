//! Adds a room with a new caste: barracks, which hatch guards who wear chain mail.

use serde::{Deserialize, Serialize};
use tiltyard::ants::{Fighter, Hatchling, Inner, Plain, Points, Room, RoomKind, Share};
use tiltyard::{App, Builtins, Claim, Plugin, Registrar};

#[derive(Serialize, Deserialize)]
struct Barracks;

#[typetag::serde(name = "guards.barracks")]
impl Room for Barracks {
    fn caste(&self) -> &'static str {
        "guard"
    }

    fn hatch(&self) -> Hatchling {
        Hatchling::warrior(fighter_in_mail())
    }

    // No built-in temperament sets a share for guards, so they all use this one.
    fn share(&self) -> Share {
        Share::new(2)
    }
}

/// A decorator that adds health. It is not registered as a perk, so only guards have it.
#[derive(Serialize, Deserialize)]
struct Mail(Inner);

fn fighter_in_mail() -> Box<dyn Fighter> {
    Box::new(Mail(Inner::new(Box::new(Plain))))
}

#[typetag::serde(name = "guards.mail")]
impl Fighter for Mail {
    fn name(&self) -> &'static str {
        "mail"
    }

    fn inner(&self) -> Option<&Inner> {
        Some(&self.0)
    }

    fn into_inner(self: Box<Self>) -> Option<Inner> {
        Some(self.0)
    }

    fn health(&self) -> Points {
        self.0.health() + Points::new(6)
    }
}

pub(crate) struct Guards;

impl Plugin for Guards {
    fn name(&self) -> &'static str {
        "guards"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add(RoomKind::new("hatches warriors in mail", || Box::new(Barracks)));
        // `Mail` is not registered, so reserve its save tag to let start-up detect a duplicate.
        registrar.reserve(Claim::save_tag(&fighter_in_mail()));
    }
}

fn main() -> std::process::ExitCode {
    App::new().plugin(Builtins).plugin(Guards).run()
}
