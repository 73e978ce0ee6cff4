//! Puts the adapter on a real bus, around a telegraph that notes what it is sent.

use std::fmt::{self, Display};

use serde::Serialize;
use tiltyard::{Bus, Event, Level, Observer, ObserverKind, Plugin, Registrar, Topic};
use tiltyard_exercises::{Check, Log, ensure, same, sandbox};

use crate::adapter2::{Homework, Operator, Telegraph};

struct Wire(Log);

impl Telegraph for Wire {
    fn send(&mut self, priority: u8, line: &str) -> Result<(), u16> {
        self.0.note(format!("{priority} {line}"));
        Ok(())
    }
}

struct Cut;

impl Telegraph for Cut {
    fn send(&mut self, _: u8, _: &str) -> Result<(), u16> {
        Err(404)
    }
}

impl Plugin for Cut {
    fn name(&self) -> &'static str {
        "cut"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add(ObserverKind::new("cut", "", || Operator(Self)));
    }
}

#[derive(Serialize)]
struct Told<const IS_RESULT: bool>(&'static str);

impl<const IS_RESULT: bool> Event for Told<IS_RESULT> {
    const TOPIC: Topic = if IS_RESULT {
        Topic::new("game::result", Level::Summary)
    } else {
        Topic::new("game::move", Level::Info)
    };
}

impl<const IS_RESULT: bool> Display for Told<IS_RESULT> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

pub fn check() -> Check {
    let topics = [
        ("game::result", Level::Summary),
        ("game::move", Level::Info),
        ("game::step", Level::Debug),
        ("shell::said", Level::Info),
    ];
    let wanted = topics.map(|(name, level)| Operator(Cut).wants(Topic::new(name, level)));
    same(
        wanted,
        [true, true, false, false],
        "Of a game's Summary, Info and Debug, and a menu's Info, it should want the first two.",
    )?;

    let (mut bus, log) = (Bus::new(), Log::default());
    bus.attach("telegraph", Box::new(Operator(Wire(log.clone()))));
    bus.emit(|| Told::<false>("Ada battles Bors\nAda wins"));
    bus.emit(|| Told::<true>("The end"));
    let sent = ["2 ADA BATTLES BORS", "2 ADA WINS", "1 THE END"];
    same(
        log.take(),
        sent,
        "The adapter should translate each event into the calls that the telegraph takes.",
    )?;

    let played = sandbox(Cut)?.play("warriors -", &["Status"]);
    ensure(
        played.errors().contains("404"),
        "The telegraph fails with 404, and the game never hears of it. An adapter translates errors too.",
    )?;
    sandbox(Homework).map(drop)
}
