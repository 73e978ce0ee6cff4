//! What a host can ask for without typing a line: a [`Startup`] when the session opens, and a
//! [`HostRequest`] later, for example when the player clicks a button on the web page.

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::rc::Rc;

use tiltyard_patterns::engine::{GameKind, GameName, SettingValues, World};
use tiltyard_patterns::{Cycles, Problem, Problems};

use super::SharedState;
use super::modes::{Destination, NewGame, StartedFrom, Task, Transition};
use crate::check::Submission;
use crate::history::{PastEvent, Playthrough, Recording};
use crate::host::SaveLocation;
use crate::saves::Identity;
use crate::xray::Calls;

/// Where a session begins.
pub enum Startup {
    Menu,
    /// At the active game of the loaded world.
    Resume,
    Game(Box<Launch>),
    /// In the stepper. The session ends when the stepper closes.
    Stepper(Rc<Calls>),
}

/// A game to start or resume.
pub struct Launch {
    pub kind: GameKind,
    pub values: SettingValues,
    /// The game of the loaded world to resume. If there is none, a new game is started.
    pub resumed: Option<GameName>,
    /// A file to feed to the game first.
    pub file: Option<PathBuf>,
    /// Another program's output for that file, to be checked.
    pub submission: Option<Submission>,
    pub after_launch: AfterLaunch,
}

/// What happens once a launched game has started and has read its file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AfterLaunch {
    Play,
    Run(Cycles),
    Stop,
}

impl Startup {
    /// Returns whether the session will read commands, as opposed to running a batch job.
    pub fn is_interactive(&self) -> bool {
        !matches!(self, Self::Game(launch) if launch.after_launch != AfterLaunch::Play)
    }

    /// Returns the transitions to follow. Each begins when the previous one has returned.
    pub(crate) fn into_steps(self, world: &mut World) -> VecDeque<Transition> {
        match self {
            Self::Menu => [Transition::Goto(Destination::Menu)].into(),
            Self::Resume => [Transition::Goto(Destination::Game)].into(),
            Self::Game(launch) => launch_steps(*launch, world),
            Self::Stepper(calls) => [Transition::Call(Task::Step(calls))].into(),
        }
    }
}

fn launch_steps(launch: Launch, world: &mut World) -> VecDeque<Transition> {
    let (started_from, last_step) = match launch.after_launch {
        AfterLaunch::Play => (StartedFrom::CommandLine, Transition::Goto(Destination::Game)),
        AfterLaunch::Run(cycles) => (StartedFrom::Batch, Transition::Call(Task::Run(cycles))),
        AfterLaunch::Stop => (StartedFrom::Batch, Transition::End),
    };
    let mut steps = VecDeque::new();
    let is_resumed = launch.resumed.is_some_and(|name| world.activate(name));
    if !is_resumed {
        let game = NewGame { kind: launch.kind, values: launch.values, started_from };
        steps.push_back(Transition::Call(Task::Start(Box::new(game))));
    }
    if let Some(file) = launch.file {
        steps.push_back(Transition::Call(Task::Feed(file, launch.submission)));
    }
    steps.push_back(last_step);
    steps
}

/// An operation that cannot be written as a line.
pub enum HostRequest {
    /// Adds games that the host has stored, replacing any games of the same names.
    Restore(World, BTreeMap<GameName, Playthrough>, BTreeMap<GameName, Identity>),
    Load(SaveLocation),
    /// Switches to the game in progress that has this name.
    Activate(GameName),
    /// Plays a playthrough from its start. A game of the same name is autosaved and replaced.
    OpenLink(Playthrough),
    /// Plays an earlier part of the active game's own playthrough, so nothing is autosaved.
    Restart(Playthrough),
    /// Feeds a file to the active game, and optionally checks another program's output for it.
    Feed(PathBuf, Option<Submission>),
    /// Shows the calls that led to an event.
    Explain(PastEvent),
    /// Reads the best scores again, because another session may have added some.
    ReloadBestScores,
}

impl HostRequest {
    /// Does the work that needs no ticks, and returns the transition that does the rest.
    pub(crate) fn start(self, shared: &mut SharedState<'_>) -> Result<Transition, Problems> {
        Ok(match self {
            Self::Restore(world, mut playthroughs, mut identities) => {
                for name in world.games().map(|game| game.name) {
                    shared.recordings.insert(name, Recording::new(playthroughs.remove(&name)));
                    shared.editions.remove(&name);
                    *shared.saves.identity(name) = identities.remove(&name).unwrap_or_default();
                }
                shared.world.merge(world);
                Transition::Goto(Destination::Game)
            }
            Self::Load(location) => {
                shared.load(location)?;
                shared.reload_best_scores();
                Transition::Goto(Destination::Game)
            }
            Self::Activate(name) => {
                if !shared.world.activate(name) {
                    return Err(Problem::new(format!("{name} is not in progress")).into());
                }
                Transition::Goto(Destination::Game)
            }
            Self::OpenLink(playthrough) => {
                shared.start(&playthrough.kind, &playthrough.values)?;
                Transition::Call(Task::FollowLink(playthrough.into()))
            }
            Self::Restart(playthrough) => {
                shared.restart(&playthrough.kind, &playthrough.values)?;
                Transition::Call(Task::FollowLink(playthrough.into()))
            }
            Self::Feed(path, submission) => Transition::Call(Task::Feed(path, submission)),
            Self::Explain(event) => Transition::Call(Task::Explain(event)),
            Self::ReloadBestScores => {
                shared.reload_best_scores();
                Transition::Stay
            }
        })
    }
}
