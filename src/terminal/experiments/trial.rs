//! A trial, which is one run of an experiment: the game that it plays, its result, and its figures
//! for `--series`.

use std::any::Any;
use std::io::{self, Seek};
use std::panic::{self, AssertUnwindSafe};

use tempfile::SpooledTempFile;
use tiltyard_patterns::engine::{
    CycleCounter, Environment, FlagArgument, GameInstance, GameKind, Outcome, SettingValues,
};
use tiltyard_patterns::plugin::Registry;
use tiltyard_session::commands::flags::WITHOUT;
use tiltyard_session::output::events::Figures;

use super::design::Design;
use super::row::hash_stream;
use crate::terminal::files::spreadsheet::CsvWriter;
use crate::{Game, Problem, Problems, Seed, text};

/// A series larger than this is moved to a temporary file.
const MAX_BYTES_IN_MEMORY: usize = 1 << 20;
const MAX_MESSAGE_CHARS: usize = 200;

/// What all trials of an experiment have in common.
#[derive(Clone, Copy)]
pub struct GameConfig<'a> {
    pub kind: &'a GameKind,
    pub registry: &'a Registry,
    /// How long each game may run.
    pub run: CycleCounter,
    /// The program's name as it was typed.
    pub program: &'a str,
}

impl GameConfig<'_> {
    /// Returns whether a built-in `flag` is available. A game's setting of that name replaces it.
    pub fn has_built_in(&self, flag: &str) -> bool {
        !self.kind.has_setting(flag)
    }

    pub fn check(&self, values: &SettingValues) -> Result<(), Problems> {
        GameInstance::check(self.kind, values, self.registry).map(drop)
    }

    /// Returns the outcome of a game before its first cycle, or `None` if the game cannot start.
    pub fn initial_outcome(&self, values: &SettingValues) -> Option<Outcome> {
        let start =
            |env: &mut Environment| GameInstance::start(self.kind, values, self.registry, env).ok();
        catch_panic(|env| start(env).map(|started| started.game.outcome())).ok()?
    }

    /// Returns the shell command that plays one game again and prints its summary.
    pub fn replay_command(&self, values: &SettingValues) -> String {
        let mut words = vec![self.program.to_owned(), self.kind.name.into()];
        for setting in &self.kind.settings {
            if let Some(value) = values.given.get(setting.name) {
                words.push(format!("--{}", setting.name));
                words.extend((setting.argument != FlagArgument::Nothing).then(|| value.clone()));
            }
        }
        if !values.without.is_empty() {
            words.extend([format!("--{WITHOUT}"), values.without.join("+")]);
        }
        words.extend(["--seed".into(), values.seed.to_string()]);
        if self.has_built_in("cycles") {
            words.extend(["--cycles".into(), self.run.limit().to_string()]);
        }
        if self.has_built_in("quiet") {
            words.push("--quiet".into());
        }
        shell_command(&words)
    }
}

/// Joins `words` into a shell command, with quotes where they are needed.
pub fn shell_command(words: &[String]) -> String {
    let quote = |word: &String| {
        // Shlex would quote some of these too, which only makes the command harder to read.
        let is_plain = |c: char| c.is_alphanumeric() || "-_+=,.:/".contains(c);
        match shlex::try_quote(word) {
            Ok(quoted) if word.is_empty() || !word.chars().all(is_plain) => quoted.into_owned(),
            _ => word.clone(),
        }
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// Calls `work` with an environment that has no observers, and catches any panic.
pub fn catch_panic<T>(work: impl FnOnce(&mut Environment) -> T) -> Result<T, Panic> {
    let env = &mut Environment::silent();
    panic::catch_unwind(AssertUnwindSafe(|| work(env))).map_err(|payload| Panic {
        contender: env.contender.map(String::from),
        message: panic_message(&*payload),
    })
}

fn panic_message(payload: &(dyn Any + Send)) -> String {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    let whole = owned.or_else(|| payload.downcast_ref().copied()).unwrap_or_default();
    let words: Vec<_> = whole.split(text::is_control).flat_map(str::split_whitespace).collect();
    let line: String = words.join(" ").chars().take(MAX_MESSAGE_CHARS).collect();
    if line.is_empty() { "a panic with no message".into() } else { line }
}

pub struct Trial {
    /// The trial's number in the design.
    pub number: u64,
    pub cycles: u64,
    pub has_ended: bool,
    /// The outcome, which may be missing after a panic.
    pub outcome: Option<Outcome>,
    pub panic: Option<Panic>,
    pub series: Option<TrialSeries>,
}

impl Trial {
    pub fn unplayed(number: u64, outcome: Option<Outcome>) -> Self {
        Self { number, cycles: 0, has_ended: false, outcome, panic: None, series: None }
    }
}

pub struct Panic {
    /// The contender that caused the panic and forfeits the game, if any.
    pub contender: Option<String>,
    /// The panic's message, on one line.
    pub message: String,
}

/// A trial's figures in each cycle, as CSV.
pub struct TrialSeries {
    pub heading: Vec<String>,
    pub rows: SpooledTempFile,
    pub hash: u64,
}

impl TrialSeries {
    pub fn new(heading: Vec<String>, rows: CsvWriter<SpooledTempFile>) -> io::Result<Self> {
        let mut rows = rows.finish()?;
        rows.rewind()?;
        let hash = hash_stream(&mut rows)?;
        rows.rewind()?;
        Ok(Self { heading, rows, hash })
    }

    pub fn writer() -> CsvWriter<SpooledTempFile> {
        CsvWriter::new(SpooledTempFile::new(MAX_BYTES_IN_MEMORY))
    }
}

/// Records one trial's figures in each cycle, followed by the values of the varied flags.
pub struct SeriesRecorder<'a> {
    seed: Seed,
    varied: &'a [(&'static str, String)],
    heading: Vec<String>,
    rows: CsvWriter<SpooledTempFile>,
}

impl<'a> SeriesRecorder<'a> {
    pub fn new(design: &'a Design, trial: u64) -> Self {
        let (seed, varied) = (design.seed(trial), &design.variant(trial).varied);
        Self { seed, varied, heading: Vec::new(), rows: TrialSeries::writer() }
    }

    pub fn record(&mut self, game: &dyn Game, cycle: u64) -> Result<(), Problem> {
        let table = Figures { game, seed: Some(self.seed), cycle }.table();
        if self.heading.is_empty() {
            self.heading.extend_from_slice(table.heading());
            self.heading.extend(self.varied.iter().map(|(name, _)| (*name).into()));
        }
        let varied = self.varied.iter().map(|(_, value)| value);
        let mut rows = table.rows().map(|row| row.iter().chain(varied.clone()));
        rows.try_for_each(|row| self.rows.row(row)).map_err(|error| temporary_file_error(&error))
    }

    pub fn finish(self) -> Result<TrialSeries, Problem> {
        TrialSeries::new(self.heading, self.rows).map_err(|error| temporary_file_error(&error))
    }
}

fn temporary_file_error(error: &io::Error) -> Problem {
    Problem::new(format!("cannot write to a temporary file: {error}")).at("--series")
}
