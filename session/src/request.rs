//! Requests: what a host with buttons and links asks for, where one with a prompt has only lines.

use std::collections::BTreeMap;
use std::path::PathBuf;

use tiltyard_patterns::engine::{GameName, World};
use tiltyard_patterns::{Problem, Problems};

use super::check::Submission;
use super::desk::Desk;
use super::identity::Identity;
use super::mode::{Errand, Place, Transition};
use super::protocol::Occurrence;
use super::slot::Slot;
use super::story::Story;

pub enum Request {
    /// Adds games that the host has stored, replacing those of the same names.
    Restore(World, BTreeMap<GameName, Story>, BTreeMap<GameName, Identity>),
    Load(Slot),
    /// Goes on with the game in progress of this name.
    Show(GameName),
    /// Plays a story from its start, in place of any game of its name. That one is autosaved.
    Tell(Story),
    /// The same for an earlier part of the active game's own story, so nothing is autosaved.
    Retell(Story),
    /// Feeds a file to the active game, and perhaps checks another program's output for it.
    Feed(PathBuf, Option<Submission>),
    Explain(Occurrence),
}

impl Request {
    /// Does what takes no ticks, and says where the session goes for the rest.
    pub(super) fn grant(self, desk: &mut Desk<'_>) -> Result<Transition, Problems> {
        let errand = match self {
            Self::Restore(world, mut stories, mut identities) => {
                for name in world.games().map(|game| game.name) {
                    desk.timelines.begin(name, stories.remove(&name));
                    *desk.saves.identity(name) = identities.remove(&name).unwrap_or_default();
                }
                desk.world.merge(world);
                return Ok(Transition::Goto(Place::Game));
            }
            Self::Load(slot) => {
                desk.load(slot)?;
                return Ok(Transition::Goto(Place::Game));
            }
            Self::Show(name) if desk.world.activate(name) => {
                return Ok(Transition::Goto(Place::Game));
            }
            Self::Show(name) => {
                return Err(Problem::new(format!("{name} is not in progress")).into());
            }
            Self::Tell(story) => {
                desk.start(&story.kind, &story.values)?;
                Errand::Retell(story.into())
            }
            Self::Retell(story) => {
                desk.start_over(&story.kind, &story.values)?;
                Errand::Retell(story.into())
            }
            Self::Feed(path, None) => Errand::Feed(path),
            Self::Feed(path, Some(theirs)) => Errand::Check(path, theirs),
            Self::Explain(event) => Errand::Explain(event),
        };
        Ok(Transition::Call(errand))
    }
}
