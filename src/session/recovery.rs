//! After a panic in a plugin: taking the game back to the last moment when it was whole.

use std::borrow::Cow;

use tiltyard_patterns::engine::{InPlay, KindSpec, Reading, Stage, Values};

use super::act::Act;
use super::desk::Desk;
use super::slot::Slot;
use crate::Problem;

/// Where the game of a batch run came from. It has no timeline, so it is played again from there.
pub(super) enum Origin {
    Started(Box<KindSpec>, Values),
    Loaded(Slot, &'static str),
}

/// Replays all but the act that panicked. Plugins' observers do not see it.
pub(super) fn from_timeline(desk: &mut Desk<'_>) -> Result<(), Problem> {
    let Some(game) = desk.world.active() else { return Ok(()) };
    let mut replay = desk.timelines.replay(game, desk.timelines.now(game))?;
    while replay.route.progress().is_some() {
        replay.advance(desk.host);
    }
    desk.world.insert(desk.timelines.adopt(replay));
    Ok(())
}

/// Plays the lines and cycles again that came before the one that panicked.
pub(super) fn from_origin(origin: Origin, desk: &mut Desk<'_>) -> Result<(), Problem> {
    let stage = &mut Stage::unseen();
    match origin {
        Origin::Started(kind, values) => {
            desk.world
                .insert(InPlay::start(&kind, &values, desk.registry, stage).map_err(Problem::new)?);
        }
        Origin::Loaded(slot, name) => {
            desk.world = desk.saves.read(slot)?.world;
            desk.world.activate(name);
        }
    }
    let lines = desk.fed.lines().ok_or_else(|| Problem::new("there was too much input to keep"))?;
    if let Some(game) = desk.world.active_mut() {
        for (line, text) in (1..).zip(lines) {
            let reading = Reading { file: String::new(), line, is_batch: true, messages_left: 0 };
            // A line that is refused was reported the first time.
            _ = Act::Feed(Cow::Owned(reading), text.into()).on(game, stage);
        }
        (0..desk.cycles).for_each(|_| game.step(stage));
    }
    Ok(())
}
