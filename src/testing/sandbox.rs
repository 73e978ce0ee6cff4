//! The sandbox: the whole program as a host inside a test, with a script for its console.

use std::io;
use std::path::Path;

use tempfile::TempDir;
use tiltyard_patterns::observer::Recorder;
use tiltyard_patterns::plugin::Registry;

use super::checks::Checker;
use super::played::Played;
use crate::{App, Bus, Problems, terminal};

/// An app with a temporary folder for its saves. It runs inside the test, and touches no terminal.
pub struct Sandbox {
    registry: Result<Registry, Problems>,
    saves: TempDir,
}

impl Sandbox {
    /// A sandbox for `app`. If its plugins clash, every `play` fails as the real program would.
    ///
    /// # Errors
    /// If the folder cannot be made.
    #[expect(
        clippy::needless_pass_by_value,
        reason = "like `App::run`, this is where an app ends up"
    )]
    pub fn new(app: App) -> io::Result<Self> {
        Ok(Self { registry: app.registry(), saves: TempDir::new()? })
    }

    /// Runs a command line, without the program's name, with `lines` as its input.
    pub fn play(&self, args: &str, lines: &[&str]) -> Played {
        let mut bus = Bus::new();
        let recorder = Recorder::attach(&mut bus);
        let output =
            self.run(args, lines.iter().flat_map(|line| line.bytes().chain(*b"\n")).collect(), bus);
        Played { output, events: recorder.take() }
    }

    /// As `play`, but with any bytes as input and no events recorded, which suits long runs.
    pub fn pipe(&self, args: &str, input: &[u8]) -> Played {
        Played { output: self.run(args, input.into(), Bus::new()), events: Vec::new() }
    }

    /// Checks what the session relies on in every game:
    ///
    /// - the same seed gives the same run, with the x-ray on or off;
    /// - saving and loading after any line changes nothing;
    /// - nonsense is refused and changes nothing, and `help` and `state` change nothing.
    ///
    /// `start` is typed at the main menu, as in `ants --size 8x8`. `lines` are valid lines that
    /// change the game and do not end it.
    ///
    /// # Errors
    /// Every check that fails.
    pub fn check_game(&self, start: &str, lines: &[&str]) -> Result<(), Problems> {
        let play = &|args: &str, lines: &[&str]| self.play(args, lines);
        Checker { play, folder: self.saves() }.check_game(start, lines)
    }

    /// The folder in which named saves live.
    pub fn saves(&self) -> &Path {
        self.saves.path()
    }

    fn run(&self, args: &str, input: Vec<u8>, bus: Bus) -> terminal::Output {
        let args = shlex::split(args).unwrap_or_else(|| vec![args.into()]);
        terminal::run_scripted(self.registry.as_ref(), &args, input, self.saves(), bus)
    }
}
