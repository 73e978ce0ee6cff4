//! How a session opens: what it does before anyone types.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;

use tiltyard_patterns::Cycles;
use tiltyard_patterns::engine::{GameKind, GameName, Values, World};

use super::calls::Calls;
use super::check::Submission;
use super::mode::{Errand, NewGame, Occasion, Place, Transition};

/// Where a session begins.
pub enum Opening {
    Menu,
    /// At the loaded world's active game.
    Resume,
    Game(Box<Launch>),
    /// In the stepper, with nothing after it.
    Stepper(Rc<Calls>),
}

/// One game, to be started or resumed.
pub struct Launch {
    pub kind: GameKind,
    pub values: Values,
    /// The game of the loaded world that goes on. Without one, a new game is started.
    pub resumed: Option<GameName>,
    /// A file to feed it first.
    pub file: Option<PathBuf>,
    /// Another program's output for that file, to be checked.
    pub theirs: Option<Submission>,
    pub afterwards: Afterwards,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Afterwards {
    Play,
    Run(Cycles),
    Stop,
}

impl Opening {
    /// Whether anyone will get to type.
    pub fn is_interactive(&self) -> bool {
        !matches!(self, Self::Game(launch) if launch.afterwards != Afterwards::Play)
    }

    /// Its steps, each to be taken when the one before has returned.
    pub(super) fn agenda(self, world: &mut World) -> VecDeque<Transition> {
        match self {
            Self::Menu => [Transition::Goto(Place::Menu)].into(),
            Self::Resume => [Transition::Goto(Place::Game)].into(),
            Self::Game(launch) => launch_agenda(*launch, world),
            Self::Stepper(calls) => [Transition::Call(Errand::Step(calls))].into(),
        }
    }
}

fn launch_agenda(launch: Launch, world: &mut World) -> VecDeque<Transition> {
    let Launch { kind, values, resumed, file, theirs, afterwards } = launch;
    let (occasion, last) = match afterwards {
        Afterwards::Play => (Occasion::CommandLine, Transition::Goto(Place::Game)),
        Afterwards::Run(cycles) => (Occasion::Batch, Transition::Call(Errand::Run(cycles))),
        Afterwards::Stop => (Occasion::Batch, Transition::End),
    };
    let is_new = !resumed.is_some_and(|name| world.activate(name));
    let start = is_new.then(|| Errand::Start(Box::new(NewGame { kind, values, occasion })));
    let feed = file.map(|file| match theirs {
        Some(theirs) => Errand::Check(file, theirs),
        None => Errand::Feed(file),
    });
    start.into_iter().chain(feed).map(Transition::Call).chain([last]).collect()
}
