//! One trial as a row of `--csv`. Columns are only ever added at the end.

use std::collections::{BTreeSet, VecDeque};

use tiltyard_patterns::engine::{Outcome, Takes};
use tiltyard_session::flags::WITHOUT;

use super::checksum;
use super::standings::victor;
use super::trial::{Recording, Trial};
use super::trials::Trials;

pub(super) const SEED: &str = "seed";
pub(super) const CYCLES: &str = "cycles";
pub(super) const ENDED: &str = "ended";
pub(super) const WINNER: &str = "winner";
pub(super) const FORFEIT: &str = "forfeit";
pub(super) const PANIC: &str = "panic";
pub(super) const VICTOR: &str = "victor";
pub(super) const REPLAY: &str = "replay";
pub(super) const CHECKSUM: &str = "checksum";
/// How the two columns of a tally end.
pub(super) const WON: &str = "_won";
pub(super) const TRIED: &str = "_tried";

/// A column's name, with a trial's value.
pub(super) type Cell = (String, String);

/// Its three parts are kept apart, since trials without some content have fewer tallies.
pub(super) struct Row {
    pub first: Vec<Cell>,
    pub tallies: Vec<Cell>,
    pub last: Vec<Cell>,
    /// Whether it has the game's own columns. A panic may have left none.
    pub is_whole: bool,
}

impl Row {
    pub fn of(trial: &Trial, trials: &Trials<'_>) -> Self {
        Self::with_series(trial, trial.series.as_ref(), trials)
    }

    /// The row that `trial` would have if this were its `series`.
    pub fn with_series(trial: &Trial, series: Option<&Recording>, trials: &Trials<'_>) -> Self {
        let Trials { design, subject, program_hash, .. } = trials;
        let (none, values) = (Outcome::default(), design.values(trial.number));
        let outcome = trial.outcome.as_ref().unwrap_or(&none);
        let results = [
            ("max-cycles", subject.run.limit().to_string()),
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

        // A row must say how it was played, even if the game does not.
        let mut last = outcome.added_settings.clone();
        for setting in &subject.kind.settings {
            let is_told = first.iter().chain(&last).any(|(name, _)| *name == setting.name);
            if let Some(given) = values.given.get(setting.name).filter(|_| !is_told) {
                let is_switch = setting.takes == Takes::Nothing;
                last.push((setting.name, if is_switch { "true".into() } else { given.clone() }));
            }
        }
        if subject.kind.settings.iter().all(|setting| setting.name != WITHOUT) {
            last.push((WITHOUT, plainly(values.without.iter().cloned())));
        }
        let panic = trial.panic.as_ref();
        last.push((FORFEIT, panic.and_then(|it| it.contender.clone()).unwrap_or_default()));
        last.push((PANIC, panic.map(|it| it.message.clone()).unwrap_or_default()));
        if let Some(field) = &design.field {
            let victor = victor(trial, design).map(|it| field.names[it].clone());
            last.extend([(VICTOR, victor.unwrap_or_default()), (REPLAY, subject.replay(&values))]);
        }
        let owned =
            |cells: Vec<(&str, _)>| cells.into_iter().map(|(name, it)| (name.into(), it)).collect();
        let mut row = Self {
            first: owned(first),
            tallies: tallies.collect(),
            last: owned(last),
            is_whole: trial.outcome.is_some(),
        };
        // The command to replay has the program's name as it was typed, which may vary.
        let cells: BTreeSet<_> = row.cells().filter(|(name, _)| name != REPLAY).collect();
        let series = series.map(|recording| recording.hash);
        let checksum =
            checksum::cell((program_hash, subject.kind.name, &values.files, cells), series);
        row.last.push((CHECKSUM.into(), checksum));
        row
    }

    pub fn checksum(&self) -> &str {
        self.last.last().map_or("", |(_, checksum)| checksum)
    }

    pub fn cells(&self) -> impl Iterator<Item = &Cell> + Clone {
        self.first.iter().chain(&self.tallies).chain(&self.last)
    }

    /// Its values under `heading`. Of several columns with one name, each gets the next such cell.
    pub fn under<'a>(&'a self, heading: &[String]) -> Vec<&'a str> {
        let mut cells: VecDeque<_> = self.cells().collect();
        let mut take =
            |column: &String| cells.remove(cells.iter().position(|(name, _)| name == column)?);
        heading.iter().map(|column| take(column).map_or("", |(_, value)| value.as_str())).collect()
    }
}

pub(super) fn is_tally(column: &str) -> bool {
    column.ends_with(WON) || column.ends_with(TRIED)
}

/// Whether `column` says how a game went, and not how it was set up.
pub(super) fn is_result(column: &str) -> bool {
    is_tally(column) || [CYCLES, ENDED, WINNER, FORFEIT, PANIC, VICTOR].contains(&column)
}

/// One spelling for a set of `names`, in whatever order or letter case they come.
pub(super) fn plainly(names: impl Iterator<Item = String>) -> String {
    let names: BTreeSet<_> = names.map(|name| name.to_lowercase()).collect();
    names.into_iter().collect::<Vec<_>>().join("+")
}
