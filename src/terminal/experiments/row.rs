//! One trial as a row of `--csv`, with its checksum. New columns may only be added at the end.

use std::collections::{BTreeSet, VecDeque};
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, Read};
use std::sync::LazyLock;

use tiltyard_patterns::engine::{FlagArgument, Outcome};
use tiltyard_patterns::plugin::Registry;
use tiltyard_session::commands::flags::WITHOUT;

use super::runner::Runner;
use super::standings::victor;
use super::trial::{Trial, TrialSeries};

pub const SEED: &str = "seed";
pub const CYCLES: &str = "cycles";
pub const ENDED: &str = "ended";
pub const WINNER: &str = "winner";
pub const FORFEIT: &str = "forfeit";
pub const PANIC: &str = "panic";
pub const VICTOR: &str = "victor";
pub const REPLAY: &str = "replay";
pub const CHECKSUM: &str = "checksum";
/// The suffixes of a tally's two columns.
pub const WON: &str = "_won";
pub const TRIED: &str = "_tried";

/// A column's name, and a trial's value in that column.
pub type Cell = (String, String);

/// The cells of a trial. The tallies are separate, because their number can vary.
pub struct Row {
    pub first: Vec<Cell>,
    pub tallies: Vec<Cell>,
    pub last: Vec<Cell>,
    /// Whether the row has the game's own columns. They may be missing after a panic.
    pub is_complete: bool,
}

impl Row {
    pub fn of(trial: &Trial, runner: &Runner<'_>) -> Self {
        Self::with_series(trial, trial.series.as_ref(), runner)
    }

    /// Returns the row that `trial` would have with this `series`.
    pub fn with_series(trial: &Trial, series: Option<&TrialSeries>, runner: &Runner<'_>) -> Self {
        let Runner { design, config, program_hash, .. } = runner;
        let (none, values) = (Outcome::default(), design.values(trial.number));
        let outcome = trial.outcome.as_ref().unwrap_or(&none);
        let results = [
            ("max-cycles", config.run.limit().to_string()),
            (CYCLES, trial.cycles.to_string()),
            (ENDED, trial.has_ended.to_string()),
            (WINNER, outcome.winner.clone().unwrap_or_default()),
        ];
        let first = [&[(SEED, values.seed.to_string())], &outcome.settings[..], &results].concat();
        let tallies = outcome.tallies.iter().flat_map(|tally| {
            let cell = |(what, count): (&str, u64)| {
                (format!("{}_{}{what}", tally.group, tally.name), count.to_string())
            };
            [(WON, tally.won), (TRIED, tally.tried)].map(cell)
        });

        // Record every setting that was given, even if the game does not report it.
        let mut last = outcome.trailing_settings.clone();
        for setting in &config.kind.settings {
            let is_reported =
                outcome.settings.iter().chain(&last).any(|(name, _)| *name == setting.name);
            if let Some(given) = values.given.get(setting.name).filter(|_| !is_reported) {
                let is_switch = setting.argument == FlagArgument::Nothing;
                last.push((setting.name, if is_switch { "true".into() } else { given.clone() }));
            }
        }
        if config.has_built_in(WITHOUT) {
            last.push((WITHOUT, canonical_names(values.without.iter().cloned())));
        }
        let panic = trial.panic.as_ref();
        last.push((FORFEIT, panic.and_then(|panic| panic.contender.clone()).unwrap_or_default()));
        last.push((PANIC, panic.map(|panic| panic.message.clone()).unwrap_or_default()));
        if let Some(entrants) = &design.entrants {
            let victor = victor(trial, design).map(|index| entrants.names[index].clone());
            last.push((VICTOR, victor.unwrap_or_default()));
            last.push((REPLAY, config.replay_command(&values)));
        }
        let owned = |cells: Vec<(&str, _)>| {
            cells.into_iter().map(|(name, value)| (name.into(), value)).collect()
        };
        let mut row = Self {
            first: owned(first),
            tallies: tallies.collect(),
            last: owned(last),
            is_complete: trial.outcome.is_some(),
        };
        // Leave out the replay command, because it contains the program's name, which may vary.
        let cells: BTreeSet<_> = row.cells().filter(|(name, _)| name != REPLAY).collect();
        let series = series.map(|figures| figures.hash);
        let checksum =
            checksum_cell((program_hash, config.kind.name, &values.files, cells), series);
        row.last.push((CHECKSUM.into(), checksum));
        row
    }

    pub fn checksum(&self) -> &str {
        self.last.last().map_or("", |(_, checksum)| checksum)
    }

    pub fn cells(&self) -> impl Iterator<Item = &Cell> + Clone {
        self.first.iter().chain(&self.tallies).chain(&self.last)
    }

    /// Returns the values in the order of `heading`. If several columns have the same name, they
    /// take the cells of that name in order.
    pub fn values_for<'a>(&'a self, heading: &[String]) -> Vec<&'a str> {
        let mut cells: VecDeque<_> = self.cells().collect();
        let mut take =
            |column: &String| cells.remove(cells.iter().position(|(name, _)| name == column)?);
        heading.iter().map(|column| take(column).map_or("", |(_, value)| value.as_str())).collect()
    }
}

pub fn is_tally(column: &str) -> bool {
    column.ends_with(WON) || column.ends_with(TRIED)
}

/// Returns whether `column` holds a result of the game, as opposed to a setting.
pub fn is_result(column: &str) -> bool {
    is_tally(column) || [CYCLES, ENDED, WINNER, FORFEIT, PANIC, VICTOR].contains(&column)
}

/// Joins `names` in a canonical form: lower case, sorted, and separated by `+`.
pub fn canonical_names(names: impl Iterator<Item = String>) -> String {
    let names: BTreeSet<_> = names.map(|name| name.to_lowercase()).collect();
    names.into_iter().collect::<Vec<_>>().join("+")
}

/// A hash of this executable. If the file cannot be read, a random number is used, so that no
/// stored checksum matches.
static PROGRAM: LazyLock<u64> = LazyLock::new(|| {
    let hash = std::env::current_exe().and_then(File::open).and_then(hash_stream);
    hash.unwrap_or_else(|_| rand::random())
});

/// Returns a hash of the executable and of everything that its plugins registered.
pub fn hash_program(registry: &Registry) -> u64 {
    let mut hasher = DefaultHasher::new();
    PROGRAM.hash(&mut hasher);
    for entry in registry.entries() {
        (entry.plugin, entry.point, &entry.name).hash(&mut hasher);
    }
    hasher.finish()
}

pub fn hash_stream(stream: impl Read) -> io::Result<u64> {
    let (mut stream, mut hasher) = (BufReader::new(stream), DefaultHasher::new());
    while let bytes @ [_, ..] = stream.fill_buf()? {
        let length = bytes.len();
        hasher.write(bytes);
        stream.consume(length);
    }
    Ok(hasher.finish())
}

/// Returns the text of the checksum cell. It shows that this same program wrote the row with these
/// settings, and that the row has not been edited since.
///
/// The text starts with a letter, so that a spreadsheet does not read it as a number. The series
/// has a separate hash, so that a table can also be resumed without its series.
fn checksum_cell(row: impl Hash, series: Option<u64>) -> String {
    let mut hasher = DefaultHasher::new();
    row.hash(&mut hasher);
    let series = series.map(|hash| format!("{hash:016x}")).unwrap_or_default();
    format!("c{:016x}{series}", hasher.finish())
}

pub fn could_be_checksum(cell: &str) -> bool {
    cell.bytes().all(|byte| byte.is_ascii_hexdigit())
}
