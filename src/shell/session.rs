//! The session: the world, the bus, and what the shell knows while it runs.

use std::fmt::Display;
use std::io::ErrorKind;

use tiltyard_patterns::observer::Wiring;
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::world::World;

use super::console::Console;
use super::display::{Displays, Stream};
use super::events::{Complaint, Said, Warning};
use super::options::Options;
use super::saving::Keeping;
use crate::{Bus, Context, Game, Problem, Problems, Scene};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Done = 0,
    Failed = 1,
    Usage = 2,
}

/// Why the shell leaves whatever loop it is in.
#[derive(Debug)]
pub(super) enum Halt {
    /// The player quit, a signal came, or nobody reads the output any more.
    Quit,
    Usage(Problems),
    Failed(Problems),
}

impl Halt {
    pub fn usage(problem: Problem) -> Self {
        Self::Usage(problem.into())
    }

    pub fn failed(problem: Problem) -> Self {
        Self::Failed(problem.into())
    }
}

pub(super) struct Session<'a> {
    pub registry: &'a Registry,
    pub console: Console,
    pub options: Options,
    pub displays: Displays,
    pub bus: Bus,
    pub world: World,
    pub keeping: Keeping,
    pub status: Status,
    /// Whether standard output has failed, which ends every loop.
    pub is_unheard: bool,
}

impl<'a> Session<'a> {
    pub fn new(registry: &'a Registry, console: Console, mut bus: Bus) -> Self {
        let displays = Displays::new(&console, registry);
        displays.attach(&mut bus);
        let (options, world, keeping) = Default::default();
        Self {
            registry,
            console,
            options,
            displays,
            bus,
            world,
            keeping,
            status: Status::Done,
            is_unheard: false,
        }
    }

    /// Lets `act` call the active game, if there is one.
    #[inline]
    pub fn with_game<T>(
        &mut self,
        act: impl FnOnce(&mut dyn Game, &mut Context<'_>) -> T,
    ) -> Option<T> {
        Some(self.world.active_mut()?.with(&mut self.bus, act))
    }

    pub fn say(&mut self, text: impl Display) {
        self.bus.emit(|| Said { text: text.to_string() });
    }

    pub fn show(&mut self, scene: &Scene) {
        tiltyard_patterns::game::context(&mut self.bus, self.registry).show(|_| scene.clone());
    }

    pub fn warn(&mut self, problem: &Problem) {
        // Standard output is buffered, and must not fall behind standard error.
        self.bus.flush();
        self.bus.emit(|| Warning::from(problem));
    }

    pub fn complain(&mut self, problems: &Problems) {
        self.bus.flush();
        for problem in problems.list() {
            self.bus.emit(|| Complaint::from(problem));
        }
    }

    pub fn fail(&mut self, status: Status, problems: &Problems) {
        self.complain(problems);
        self.status = self.status.max(status);
    }

    /// A person sees the message and carries on, but a script learns of it only by the status.
    pub fn note_failure(&mut self) {
        if !self.console.is_at_terminal {
            self.status = Status::Failed;
        }
    }

    /// Reports observers that have failed, and halts if there is no point in going on.
    #[inline]
    pub fn check_up(&mut self) -> Result<(), Halt> {
        for (name, error) in self.bus.take_failures() {
            let stream = self.displays.lose(name);
            let is_stdout = stream == Stream::StandardOutput;
            let is_known = is_stdout && std::mem::replace(&mut self.is_unheard, true);
            if !(is_known || (is_stdout && error.kind() == ErrorKind::BrokenPipe)) {
                self.fail(
                    Status::Failed,
                    &Problem::new(format!("cannot write to {stream}: {error}")).into(),
                );
            }
        }
        if self.is_unheard || self.console.signals.must_end() { Err(Halt::Quit) } else { Ok(()) }
    }
}
