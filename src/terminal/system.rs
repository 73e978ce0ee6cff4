//! The session's host in a process: the system's clock and randomness, and this very program.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use anstream::ColorChoice;
use tempfile::TempDir;
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::Tape;
use tiltyard_session::host::{Host, Showing};
use tiltyard_session::saves::Saves;
use tiltyard_session::{Cue, Desk, Preferences, Voice, perform};

use super::console::Console;
use super::demo::Demonstrator;
use super::disk::Disk;
use super::display::{DataOutput, Observers};
use super::sink::Sink;
use crate::{Bus, Level, Pattern, Problem, Problems, Seed};

/// Runs the whole program inside this process: with arguments, input, a saves folder and a bus.
pub(super) type Scripted =
    fn(Result<&Registry, &Problems>, &[String], Vec<u8>, &Path, Bus) -> Output;

/// What such a run gave.
#[derive(Debug, Clone)]
pub struct Output {
    pub status: u8,
    pub text: String,
    pub errors: String,
}

pub(super) struct System<'a> {
    started: Instant,
    registry: &'a Registry,
    program: Scripted,
}

impl<'a> System<'a> {
    pub fn new(registry: &'a Registry, program: Scripted) -> Self {
        Self { started: Instant::now(), registry, program }
    }
}

impl Host for System<'_> {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    /// It is kept short enough to type again.
    fn fresh_seed(&self) -> Seed {
        Seed::new(rand::random::<u32>().into())
    }

    fn demonstrator(&self) -> Box<dyn FnMut(&str) -> String + '_> {
        let demonstrator = Demonstrator::new(Box::new(|args, input, saves| {
            let output = (self.program)(Ok(self.registry), args, input.into(), saves, Bus::new());
            output.text + &output.errors
        }));
        Box::new(move |command| demonstrator.run(command))
    }

    /// Text, a log and JSON are all on, so that an event has several observers to go to.
    fn perform(
        &self,
        script: &[Cue],
        pattern: Pattern,
        registry: &Registry,
    ) -> Result<Tape, Problem> {
        let folder = TempDir::new().map_err(|error| {
            Problem::new(format!("the scene has no folder to play in: {error}"))
        })?;
        let (sender, _unread) = channel();
        let sink = Sink::Memory(sender);
        let mut console = Console::scripted(Vec::new(), sink.clone(), sink.clone(), PathBuf::new());
        let mut logger = env_logger::Builder::new();
        logger.filter_level(log::LevelFilter::Info).target(env_logger::Target::Pipe(sink.open()));
        console.logger = Some(Arc::new(logger.build()));
        let observers = Observers::new(&console, ColorChoice::Never)
            .with_data(Some((DataOutput { sink, file: None }, Level::Info)), None);
        let voice = &mut Voice::new(
            Bus::new(),
            Rc::default(),
            Box::new(observers),
            Showing::default(),
            false,
        );
        let disk = &mut Disk::new(folder.path().into(), None);
        let saves = Saves::new(disk, registry);
        let desk = Desk::new(registry, self, voice, saves, Preferences::default());
        perform(script, pattern, desk)
    }
}
