//! Requests: what a host with buttons and links asks for, where one with a prompt has only lines.

use std::path::PathBuf;

use tiltyard_patterns::engine::{InPlay, World};

use super::check::Submission;
use super::desk::Desk;
use super::mode::{Errand, Place, Transition};
use super::protocol::Occurrence;
use super::slot::Slot;
use super::story::Story;
use crate::{Problem, Problems};

pub enum Request {
    /// Takes up a world that the host has kept, with the stories that it knows of those games.
    Restore(World, Vec<Story>),
    Load(Slot),
    /// Goes on with the game in progress of this name.
    Show(String),
    /// Plays a story from its start, in place of any game of its kind. That one is autosaved.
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
            Self::Restore(world, stories) => {
                desk.replace_world(world);
                for story in stories {
                    desk.timelines.recall(story);
                }
                return Ok(Transition::Goto(Place::Game));
            }
            Self::Load(slot) => {
                desk.load(slot)?;
                return Ok(Transition::Goto(Place::Game));
            }
            Self::Show(name) if desk.world.activate(&name) => {
                return Ok(Transition::Goto(Place::Game));
            }
            Self::Show(name) => {
                return Err(Problem::new(format!("{name} is not in progress")).into());
            }
            Self::Tell(story) => {
                InPlay::check(&story.kind, &story.values, desk.registry)?;
                let old = desk.world.get(story.kind.name).map(|old| desk.timelines.story(old));
                match old {
                    Some(Some(old)) if !old.has_been_played() => {
                        desk.start_over(&story.kind, &story.values)?;
                    }
                    _ => desk.start(&story.kind, &story.values)?,
                }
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
