//! The session's host in a process: the system's clock and randomness, and this very program.

use std::path::Path;
use std::time::{Duration, Instant};

use tiltyard_patterns::plugin::Registry;

use super::demo::Demonstrator;
use crate::session::host::Host;
use crate::{Bus, Problems, Seed};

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
}
