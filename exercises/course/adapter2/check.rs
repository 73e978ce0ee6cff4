//! Attaches the adapter to a real bus, with a recording telegraph and then a failing one.

use std::fmt::{self, Display};

use serde::Serialize;
use tiltyard::{Bus, Event, Level, Observer, ObserverKind, Plugin, Registrar, Topic};
use tiltyard_exercises::{CallLog, CheckResult, Games, ensure, ensure_eq};

use super::answer::{Homework, Operator, Telegraph};

/// A telegraph that records each line.
struct RecordingTelegraph(CallLog);

impl Telegraph for RecordingTelegraph {
    fn send(&mut self, priority: u8, line: &str) -> Result<(), u16> {
        self.0.record(format!("{priority} {line}"));
        Ok(())
    }
}

/// A telegraph that always fails. It is also a plugin that registers itself.
struct BrokenTelegraph;

impl Telegraph for BrokenTelegraph {
    fn send(&mut self, _: u8, _: &str) -> Result<(), u16> {
        Err(404)
    }
}

impl Plugin for BrokenTelegraph {
    fn name(&self) -> &'static str {
        "cut"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add(ObserverKind::new("cut", "", || Operator(Self)));
    }
}

/// An event with the level `Summary` if `IS_RESULT` is true, and `Info` otherwise.
#[derive(Serialize)]
struct TestEvent<const IS_RESULT: bool>(&'static str);

impl<const IS_RESULT: bool> Event for TestEvent<IS_RESULT> {
    const TOPIC: Topic = if IS_RESULT {
        Topic::new("game::result", Level::Summary)
    } else {
        Topic::new("game::move", Level::Info)
    };
}

impl<const IS_RESULT: bool> Display for TestEvent<IS_RESULT> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

pub fn check() -> CheckResult {
    let topics = [
        ("game::result", Level::Summary),
        ("game::move", Level::Info),
        ("game::step", Level::Debug),
        ("shell::said", Level::Info),
    ];
    let wanted =
        topics.map(|(name, level)| Operator(BrokenTelegraph).wants(Topic::new(name, level)));
    ensure_eq(
        wanted,
        [true, true, false, false],
        "`wants` should accept only a game's Summary and Info events. It was called with a game's Summary, Info and Debug topics, and then with an Info topic that is not from a game.",
    )?;

    let (mut bus, log) = (Bus::new(), CallLog::default());
    bus.attach("telegraph", Box::new(Operator(RecordingTelegraph(log.clone()))));
    bus.emit(|| TestEvent::<false>("Ada battles Bors\nAda wins"));
    bus.emit(|| TestEvent::<true>("The end"));
    let sent = ["2 ADA BATTLES BORS", "2 ADA WINS", "1 THE END"];
    ensure_eq(
        log.take(),
        sent,
        "`notify` should call `send` once for each line of an event, in upper case and with the right priority. These are the priorities and lines that were sent:",
    )?;

    let played = Games::with(BrokenTelegraph)?.try_play(&["warriors", "Status"]);
    ensure(
        played.errors().contains("404"),
        "`send` returned the error code 404, but `notify` did not return an error with that code. An adapter must convert errors too.",
    )?;
    Games::with(Homework).map(drop)
}
