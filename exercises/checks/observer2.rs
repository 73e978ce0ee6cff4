//! Checks which events the herald accepts, and what it writes during two real levels.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use tiltyard::{Level, Observer, ObserverKind, Plugin, Registrar, Topic};
use tiltyard_exercises::{CheckResult, ensure, ensure_eq, play, sandbox};

use crate::observer2::{Herald, Homework};

/// A plugin that registers a herald which writes to this file.
struct HeraldToFile(PathBuf);

impl Plugin for HeraldToFile {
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

pub fn check() -> CheckResult {
    let wants = |name| Herald::new(Box::new(io::sink())).wants(Topic::new(name, Level::Info));
    for name in ["knight::attacked", "knight::level_cleared"] {
        ensure(
            wants(name),
            format!(
                "`wants` returns false for {name}, so the herald is never notified of that event."
            ),
        )?;
    }
    for name in ["knight::moved", "ants::moved", "warriors::battle"] {
        ensure(
            !wants(name),
            format!(
                "`wants` returns true for {name}, so the bus creates an event that the herald does not need."
            ),
        )?;
    }

    let homework = sandbox(Homework)?;
    let output_file = homework.saves().join("herald.txt");
    let lines = ["F U1 F", "puzzle 4", "D S U1 A"];
    play(&sandbox(HeraldToFile(output_file.clone()))?, "knight --puzzle 1", &lines)?;
    ensure_eq(
        fs::read_to_string(output_file)?,
        "Herald: blows 1, misses 1\nHerald: blows 2, misses 0\n",
        "The herald should write one line for each cleared level, and then reset its counts. The first level had one miss and one blow, and the second had two blows.",
    )
}
