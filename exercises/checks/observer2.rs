//! Lets the herald watch two real levels.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use tiltyard::{Level, Observer, ObserverKind, Plugin, Registrar, Topic};
use tiltyard_exercises::{Check, ensure, play, same, sandbox};

use crate::observer2::{Herald, Homework};

/// Has the herald write to this file.
struct Scribe(PathBuf);

impl Plugin for Scribe {
    fn name(&self) -> &'static str {
        "scribe"
    }

    fn register(&self, registrar: &mut Registrar) {
        let path = self.0.clone();
        registrar.add(ObserverKind::new("herald", "", move || match File::create(&path) {
            Ok(file) => Herald::new(Box::new(file)),
            Err(_) => Herald::new(Box::new(io::sink())),
        }));
    }
}

pub fn check() -> Check {
    let wants = |name| Herald::new(Box::new(io::sink())).wants(Topic::new(name, Level::Info));
    for name in ["knight::attacked", "knight::level_cleared"] {
        ensure(
            wants(name),
            format!("The herald does not want {name}, so the bus never tells it."),
        )?;
    }
    for name in ["knight::moved", "ants::moved", "warriors::battle"] {
        ensure(
            !wants(name),
            format!("The herald wants {name}. Then the bus must build it, for nothing."),
        )?;
    }

    let own = sandbox(Homework)?;
    let scroll = own.saves().join("scroll");
    let lines = ["F U1 F", "puzzle 4", "D S U1 A"];
    play(&sandbox(Scribe(scroll.clone()))?, "knight --puzzle 1", &lines)?;
    same(
        fs::read_to_string(scroll)?,
        "Herald: blows 1, misses 1\nHerald: blows 2, misses 0\n",
        "A miss and a blow clear one level, and two blows the next. The herald should write a line for each.",
    )
}
