//! Pairs each row of an old table with its lines in the old series, and finds its trial number.

use std::collections::HashMap;
use std::path::Path;

use indexmap::IndexSet;
use tiltyard_patterns::engine::{Outcome, Tally};

use super::records::{Record, Records, resume_error};
use crate::Problem;
use crate::terminal::experiments::row::{
    CHECKSUM, CYCLES, ENDED, FORFEIT, PANIC, Row, TRIED, WINNER, WON, is_result,
};
use crate::terminal::experiments::runner::Runner;
use crate::terminal::experiments::trial::{Panic, Trial, TrialSeries};

pub enum OldRun {
    /// Its checksum matches.
    Verified(Box<Trial>),
    /// The run has to be played again. It may be missing from either file.
    Unverified { number: u64, row: Option<Record>, series: Option<OldSeries> },
}

/// One run's lines of the series.
pub struct OldSeries {
    pub figures: TrialSeries,
    pub file: String,
    pub line: u64,
    pub is_last: bool,
}

/// An iterator over the runs that are in either file, in order.
pub struct OldRuns<'a> {
    runner: &'a Runner<'a>,
    table: Records,
    series: Option<Records>,
    /// The next row of the table.
    row: Option<Record>,
    /// The next line of the series.
    line: Option<Record>,
    /// The lowest number that the next run can have.
    next: u64,
    /// The outcome of each variant before its first cycle, which contains its settings.
    initial_outcomes: HashMap<usize, Outcome>,
    /// The groups of tallies that have been seen.
    groups: IndexSet<&'static str>,
}

impl Iterator for OldRuns<'_> {
    type Item = Result<OldRun, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_run().transpose()
    }
}

impl<'a> OldRuns<'a> {
    pub fn open(
        table: &Path,
        series: Option<&Path>,
        runner: &'a Runner<'a>,
    ) -> Result<Self, Problem> {
        let mut table = Records::open(table)?;
        let mut series = series.map(Records::open).transpose()?;
        let (row, line) = (table.next()?, next_of(series.as_mut())?);
        let (initial_outcomes, groups) = Default::default();
        let mut runs = Self { runner, table, series, row, line, next: 0, initial_outcomes, groups };
        if runs.row.is_none() {
            runs.check_heading()?;
        }
        Ok(runs)
    }

    /// Records the groups of tallies in `outcome`, which are needed to parse later rows.
    pub fn record_groups(&mut self, outcome: Option<&Outcome>) {
        let tallies = outcome.into_iter().flat_map(|outcome| &outcome.tallies);
        self.groups.extend(tallies.map(|tally| tally.group));
    }

    fn next_run(&mut self) -> Result<Option<OldRun>, Problem> {
        let row = self.row.take();
        let in_table = row.as_ref().map(|row| self.number_of_row(row)).transpose()?;
        let in_series = match (&self.line, &self.series) {
            (Some(line), _) => Some(self.number_of_line(line)?),
            // A heading without lines is checked as the start of the first run.
            (None, Some(series)) if self.next == 0 && !series.heading.columns.is_empty() => Some(0),
            _ => None,
        };
        let Some(number) = in_table.into_iter().chain(in_series).min() else { return Ok(None) };
        self.row = row;
        let row = self.row.take_if(|_| in_table == Some(number));
        if row.is_some() {
            self.row = self.table.next()?;
        }
        let series = if in_series == Some(number) { self.read_series(number)? } else { None };
        let run = self.check_checksum(number, row, series);
        self.next = number + 1;
        run.map(Some)
    }

    /// Decides whether a run can be kept, or has to be played again.
    fn check_checksum(
        &mut self,
        number: u64,
        row: Option<Record>,
        series: Option<OldSeries>,
    ) -> Result<OldRun, Problem> {
        // The first run is always played again, in case a plugin depends on external data.
        let is_first = self.next == 0;
        let is_complete = series.is_some() == self.runner.has_series;
        if !is_first
            && is_complete
            && let Some(row) = &row
            && let Some(mut trial) = self.parse(number, row)
        {
            let figures = series.as_ref().map(|series| &series.figures);
            let expected = Row::with_series(&trial, figures, self.runner);
            if row.cell(CHECKSUM).starts_with(expected.checksum()) {
                row.compare(&expected, |_| true)?;
                trial.series = series.map(|series| series.figures);
                return Ok(OldRun::Verified(trial.into()));
            }
        }
        Ok(OldRun::Unverified { number, row, series })
    }

    /// Returns the number of the first remaining run that has the record's seed and `matches`.
    fn find(
        runner: &Runner<'_>,
        next: u64,
        record: &Record,
        mut matches: impl FnMut(u64) -> Result<(), Problem>,
    ) -> Result<u64, Problem> {
        let (design, seed) = (&runner.design, record.seed()?);
        let (on_seed, mut mismatch) = (design.trials_on(seed), None);
        for number in on_seed.start.max(next)..on_seed.end {
            match matches(number) {
                Ok(()) => return Ok(number),
                Err(problem) => _ = mismatch.get_or_insert(problem),
            }
        }
        let (first, last) = (design.first_seed, design.last_seed());
        Err(mismatch.unwrap_or_else(|| {
            record.mismatch_error(if on_seed.is_empty() {
                format!("its seed is {seed}, and here they are {first} to {last}")
            } else {
                format!("this row of seed {seed} is a duplicate, or out of order")
            })
        }))
    }

    fn number_of_row(&mut self, row: &Record) -> Result<u64, Problem> {
        let runner = self.runner;
        Self::find(runner, self.next, row, |number| {
            // A game that panics as it starts reports no settings, and that may depend on the seed.
            let outcome = match row.cell(PANIC) {
                "" => self.initial_outcome(number),
                _ => runner.config.initial_outcome(&runner.design.values(number)),
            };
            row.compare(&Row::of(&Trial::unplayed(number, outcome), runner), |name| {
                !is_result(name)
            })
        })
    }

    fn number_of_line(&self, line: &Record) -> Result<u64, Problem> {
        let mismatch = || line.mismatch_error("it has other values for the varied settings");
        Self::find(self.runner, self.next, line, |number| {
            self.is_line_of(number, line).then_some(()).ok_or_else(mismatch)
        })
    }

    /// A line of the series starts with the seed, and ends with the varied settings.
    fn is_line_of(&self, number: u64, line: &Record) -> bool {
        let design = &self.runner.design;
        line.cells[0] == design.seed(number).to_string()
            && design.variant(number).varied.iter().all(|(name, value)| line.cell(name) == value)
    }

    fn read_series(&mut self, number: u64) -> Result<Option<OldSeries>, Problem> {
        let Some(heading) = self.series.as_ref().map(|series| series.heading.clone()) else {
            return Ok(None);
        };
        let (file, mut writer) = (heading.file.clone(), TrialSeries::writer());
        let read_error = |error| resume_error(error).in_file(&heading.file);
        let line = self.line.as_ref().map_or(2, |first| first.line);
        while let Some(line) = self.line.as_ref().filter(|line| self.is_line_of(number, line)) {
            let cells = line.cells.iter().map(String::as_str).chain(std::iter::repeat(""));
            writer.row(cells.take(heading.columns.len())).map_err(read_error)?;
            self.line = next_of(self.series.as_mut())?;
        }
        let figures = TrialSeries::new(heading.columns.clone(), writer).map_err(read_error)?;
        Ok(Some(OldSeries { figures, file, line, is_last: self.line.is_none() }))
    }

    /// Parses a row back into a trial. The caller must verify the result with the checksum.
    fn parse(&mut self, number: u64, row: &Record) -> Option<Trial> {
        let text = |name| Some(row.cell(name).to_owned()).filter(|cell| !cell.is_empty());
        let initial_outcome = self.initial_outcome(number)?;
        let mut tallies = Vec::new();
        for stem in row.heading.columns.iter().filter_map(|column| column.strip_suffix(WON)) {
            let [won, tried] =
                [WON, TRIED].map(|end| row.cell(&format!("{stem}{end}")).parse().ok());
            let split =
                |&group: &&'static str| Some((group, stem.strip_prefix(group)?.strip_prefix('_')?));
            let named = self.groups.iter().filter_map(split).max_by_key(|(group, _)| group.len());
            if let (Some((group, name)), Some(won), Some(tried)) = (named, won, tried) {
                tallies.push(Tally { group, name: name.into(), tried, won });
            }
        }
        Some(Trial {
            number,
            cycles: row.cell(CYCLES).parse().ok()?,
            has_ended: row.cell(ENDED).eq_ignore_ascii_case("true"),
            outcome: Some(Outcome { winner: text(WINNER), tallies, ..initial_outcome }),
            panic: text(PANIC).map(|message| Panic { contender: text(FORFEIT), message }),
            series: None,
        })
    }

    fn initial_outcome(&mut self, number: u64) -> Option<Outcome> {
        let Runner { design, config, .. } = self.runner;
        let variant = design.variant_index(number);
        if !self.initial_outcomes.contains_key(&variant) {
            let outcome = config.initial_outcome(&design.values(number))?;
            self.record_groups(Some(&outcome));
            self.initial_outcomes.insert(variant, outcome);
        }
        self.initial_outcomes.get(&variant).cloned()
    }

    /// Checks that a table without rows belongs to this experiment. Only its heading can show that.
    fn check_heading(&mut self) -> Result<(), Problem> {
        let outcome = (0..self.runner.design.trial_count.min(100))
            .find_map(|number| self.initial_outcome(number));
        let row = Row::of(&Trial::unplayed(0, outcome), self.runner);
        let expected =
            row.first.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(",");
        let (heading, found) = (&self.table.heading, self.table.heading.columns.join(","));
        if found.starts_with(&expected) || (heading.is_truncated && expected.starts_with(&found)) {
            return Ok(());
        }
        Err(resume_error(format!("its heading does not start with '{expected}'"))
            .in_file(&heading.file))
    }
}

/// Returns the next record, or `None` if there is no file.
fn next_of(records: Option<&mut Records>) -> Result<Option<Record>, Problem> {
    records.map_or(Ok(None), Records::next)
}
