//! The test kit for plugin authors: play scripted lines, record events, and check a game.
//!
//! ```
//! use tiltyard::testing::Sandbox;
//! use tiltyard::{App, Builtins};
//!
//! let sandbox = Sandbox::new(App::new().plugin(Builtins))?;
//! let played = sandbox.play("warriors -", &["Warrior Ada 9", "Warrior Bors 4", "Battle Ada Bors"]);
//! assert_eq!(played.text(), "Ada battles Bors\nAda defeats Bors\n");
//! assert_eq!(played.events("warriors::battle")[0].field("first_strength"), Some("5".to_owned()));
//!
//! sandbox.check_game("ants --size 8x8", &["run 5", "run 20"])?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checks;

use std::io;
use std::path::Path;

use tempfile::TempDir;
pub use tiltyard_patterns::observer::{Record, Recorder};
use tiltyard_patterns::plugin::Registry;

use crate::shell::{self, Output};
use crate::{App, Bus, Problems};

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

    /// The folder in which named saves live.
    pub fn saves(&self) -> &Path {
        self.saves.path()
    }

    fn run(&self, args: &str, input: Vec<u8>, bus: Bus) -> Output {
        let args = shlex::split(args).unwrap_or_else(|| vec![args.into()]);
        shell::play(self.registry.as_ref(), &args, input, self.saves(), bus)
    }
}

/// What came of one [`Sandbox::play`].
#[derive(Debug, Clone)]
pub struct Played {
    output: Output,
    events: Vec<Record>,
}

impl Played {
    /// The exit status.
    pub fn status(&self) -> u8 {
        self.output.status
    }

    /// What went to standard output.
    pub fn text(&self) -> &str {
        &self.output.text
    }

    /// What went to standard error.
    pub fn errors(&self) -> &str {
        &self.output.errors
    }

    /// The events whose names start with `prefix`, in order, whether they were shown or not.
    pub fn events(&self, prefix: &str) -> Vec<&Record> {
        self.events.iter().filter(|event| event.name().starts_with(prefix)).collect()
    }
}
