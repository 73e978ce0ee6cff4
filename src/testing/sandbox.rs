//! [`Sandbox`], which runs the whole program inside a test with scripted input.

use std::io;
use std::path::Path;

use tempfile::TempDir;
use tiltyard_patterns::engine::check_documented_defaults;
use tiltyard_patterns::observer::{Record, Recorder};
use tiltyard_patterns::plugin::{PluginRecord, Registry};
use tiltyard_patterns::trace::SourceFile;
use tiltyard_session::lessons;

use super::checks::Checker;
use super::{ant_checks, undo_check};
use crate::ants::{Perk, RoomKind, TemperamentKind};
use crate::terminal::CapturedRun;
use crate::{App, Bus, Catalogue, Extension, Problem, Problems, terminal, text};

/// An app with a temporary folder for its saves. It runs inside the test, without a terminal.
///
/// A `check_` method reports every fault that it finds, or else the first line that fails.
pub struct Sandbox {
    registry: Result<Registry, Problems>,
    saves: TempDir,
}

impl Sandbox {
    /// Creates a sandbox for `app`. If its plugins clash, every `play` fails like the real program.
    #[expect(clippy::needless_pass_by_value, reason = "consumes the app, like `App::run`")]
    pub fn new(app: App) -> io::Result<Self> {
        Ok(Self { registry: app.registry(), saves: TempDir::new()? })
    }

    /// Runs a command line, without the program's name, with `lines` as its input.
    ///
    /// The lines are typed at the game's prompt, also in a game that would otherwise read a default
    /// file. If a flag such as `--cycles` leaves no prompt to type them at, the run fails.
    pub fn play(&self, args: &str, lines: &[&str]) -> Played {
        let mut bus = Bus::new();
        let recorder = Recorder::attach(&mut bus);
        let output =
            self.run(args, lines.iter().flat_map(|line| line.bytes().chain(*b"\n")).collect(), bus);
        Played { output, events: recorder.take() }
    }

    /// Like `play`, but takes any bytes as input and records no events, which suits long runs.
    pub fn pipe(&self, args: &str, input: &[u8]) -> Played {
        Played { output: self.run(args, input.into(), Bus::new()), events: Vec::new() }
    }

    /// Checks what the session relies on in every game:
    ///
    /// - each default in the help is the one that the code uses;
    /// - the same seed produces the same run, with the x-ray on or off;
    /// - saving and loading after any line changes nothing;
    /// - invalid lines are rejected and change nothing, and `help` and `state` change nothing.
    ///
    /// `start` is typed at the main menu, as in `ants --size 8x8`. `lines` are valid lines that
    /// change the game and do not end it.
    pub fn check_game(&self, start: &str, lines: &[&str]) -> Result<(), Problems> {
        let mut problems = Problems::new();
        for problem in self.registry.iter().flat_map(check_documented_defaults) {
            problems.push(problem);
        }
        problems.finish()?;
        let play = &|args: &str, lines: &[&str]| self.play(args, lines);
        Checker { play, folder: self.saves() }.check_game(start, lines)
    }

    /// Checks that the scene of the lesson called `name` plays without any error, and that its
    /// quizzes are complete and agree with the scene.
    pub fn check_lesson(&self, name: &str) -> Result<(), Problems> {
        let registry = self.registry.as_ref().map_err(Problems::clone)?;
        let has_scene = lessons::find(name, registry)?.has_scene();
        for flag in std::iter::once("").chain(has_scene.then_some("--diagram")) {
            let played = self.pipe(&format!("explain '{name}' {flag}"), b"");
            if played.status() != 0 {
                return Err(Problem::new(played.errors().trim()).into());
            }
        }
        Ok(())
    }

    /// Checks that each of `lines` can be undone and redone, and has the same effect when it is
    /// typed again after an undo. `start` is the same as for [`check_game`](Self::check_game). Each
    /// line must be one command that changes the game and does not end it.
    pub fn check_undo(&self, start: &str, lines: &[&str]) -> Result<(), Problems> {
        undo_check::check_undo(&|args, lines| self.play(args, lines), start, lines)
    }

    /// Checks that the perk called `name` delegates to its inner layers in every method, can be
    /// unwrapped again, and is unchanged after a save and a load.
    pub fn check_perk(&self, name: &str) -> Result<(), Problems> {
        let perks = self.catalogue::<Perk>()?;
        let find = |name: &str| perks.find(name).map(|perk| perk.kind());
        tiltyard_games::check_perk(find(name)?, find)
    }

    /// Checks that the room for `caste` hatches ants of one role, that they are born in a farm, and
    /// that both survive a save and a load.
    pub fn check_room(&self, caste: &str) -> Result<(), Problems> {
        let room = self.catalogue::<RoomKind>()?.find(caste)?.kind();
        tiltyard_games::check_room(room)?;
        let run = &|args: &str| self.pipe(args, b"");
        ant_checks::check_births(run, room.name())?;
        ant_checks::check_wars(run, self.saves(), "--hills 2")
    }

    /// Checks that every caste that the temperament called `name` looks for exists, and that saving
    /// and loading does not change its wars under either rule set.
    ///
    /// It tries common misspellings of the castes, and each quoted word in its source file.
    pub fn check_queen(&self, name: &str) -> Result<(), Problems> {
        let queen = self.catalogue::<TemperamentKind>()?.find(name)?.kind();
        let rooms: Vec<_> = self.catalogue::<RoomKind>()?.iter().collect();
        let plugins = self.registry.iter().flat_map(Registry::plugins);
        let origins: Vec<_> = plugins.flat_map(PluginRecord::origins).collect();
        let (files, name) = (terminal::files_around(&origins), format!("\"{}\"", queen.name()));
        let sources = files.iter().map(SourceFile::text).filter(|source| source.contains(&name));
        let quoted = sources.flat_map(|source| source.split('"'));
        let words =
            quoted.filter(|word| (1..40).contains(&word.len()) && !word.contains(text::is_space));
        tiltyard_games::check_names(queen, &rooms, words.map(String::from))?;
        let flags = format!("--queens {},warlike", queen.name());
        ant_checks::check_wars(&|args| self.pipe(args, b""), self.saves(), &flags)
    }

    /// Returns the folder that holds the named saves.
    pub fn saves(&self) -> &Path {
        self.saves.path()
    }

    fn catalogue<T: Extension>(&self) -> Result<Catalogue<'_, T>, Problems> {
        self.registry.as_ref().map(Registry::catalogue).map_err(Clone::clone)
    }

    fn run(&self, args: &str, input: Vec<u8>, bus: Bus) -> terminal::CapturedRun {
        let args = shlex::split(args).unwrap_or_else(|| vec![args.into()]);
        terminal::run_scripted(self.registry.as_ref(), &args, input, self.saves(), bus)
    }
}

/// The result of one [`play`](Sandbox::play).
#[derive(Debug, Clone)]
pub struct Played {
    pub(super) output: CapturedRun,
    pub(super) events: Vec<Record>,
}

impl Played {
    /// Returns the exit status.
    pub fn status(&self) -> u8 {
        self.output.status
    }

    /// Returns the text written to standard output.
    pub fn text(&self) -> &str {
        &self.output.text
    }

    /// Returns the text written to standard error.
    pub fn errors(&self) -> &str {
        &self.output.errors
    }

    /// Returns the events whose names start with `prefix`, in order, whether shown or not.
    pub fn events(&self, prefix: &str) -> Vec<&Record> {
        self.events.iter().filter(|event| event.name().starts_with(prefix)).collect()
    }
}
