//! Pairs each row of an old table with its lines in the old series, and finds its run's number.

use std::collections::HashMap;
use std::path::Path;

use indexmap::IndexSet;
use tiltyard_patterns::engine::{Outcome, Tally};

use super::records::{Record, Records, refusal};
use crate::Problem;
use crate::terminal::lab::row::{
    CHECKSUM, CYCLES, ENDED, FORFEIT, PANIC, Row, TRIED, WINNER, WON, is_result,
};
use crate::terminal::lab::trial::{Panic, Recording, Trial};
use crate::terminal::lab::trials::Trials;

pub(super) enum OldRun {
    /// Its checksum matches.
    Proven(Box<Trial>),
    /// It has to be played again. Either file may lack it.
    Unproven { number: u64, row: Option<Record>, series: Option<OldSeries> },
}

/// One run's lines of the series.
pub(super) struct OldSeries {
    pub recording: Recording,
    pub file: String,
    pub line: u64,
    pub is_last: bool,
}

/// The runs that are in either file, in order.
pub(super) struct OldRuns<'a> {
    trials: &'a Trials<'a>,
    table: Records,
    series: Option<Records>,
    /// The next row of the table.
    row: Option<Record>,
    /// The next line of the series.
    line: Option<Record>,
    /// The lowest number that the next run can have.
    next: u64,
    /// The outcome of each variant's game as it starts, which has its settings.
    samples: HashMap<usize, Option<Outcome>>,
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
        trials: &'a Trials<'a>,
    ) -> Result<Self, Problem> {
        let mut table = Records::open(table)?;
        let mut series = series.map(Records::open).transpose()?;
        let (row, line) = (table.next()?, next_of(series.as_mut())?);
        let (samples, groups) = Default::default();
        let mut runs = Self { trials, table, series, row, line, next: 0, samples, groups };
        if runs.row.is_none() {
            runs.check_heading()?;
        }
        Ok(runs)
    }

    /// Notes the groups of tallies in `trial`, which are needed to parse later rows.
    pub fn learn_from(&mut self, trial: &Trial) {
        self.groups.extend(trial.outcome.iter().flat_map(|it| &it.tallies).map(|it| it.group));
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
        // The first run is always played again, in case a plugin depends on something outside.
        let is_first = self.next == 0;
        let is_complete = series.is_some() == self.trials.has_series;
        if !is_first
            && is_complete
            && let Some(row) = &row
            && let Some(mut trial) = self.parse(number, row)
        {
            let recording = series.as_ref().map(|it| &it.recording);
            let expected = Row::with_series(&trial, recording, self.trials);
            if row.cell(CHECKSUM).starts_with(expected.checksum()) {
                row.compare(&expected, |_| true)?;
                trial.series = series.map(|it| it.recording);
                return Ok(OldRun::Proven(trial.into()));
            }
        }
        Ok(OldRun::Unproven { number, row, series })
    }

    /// Returns the number of the first remaining run that has the record's seed and `matches`.
    fn find(
        trials: &Trials<'_>,
        next: u64,
        record: &Record,
        mut matches: impl FnMut(u64) -> Result<(), Problem>,
    ) -> Result<u64, Problem> {
        let (design, seed) = (&trials.design, record.seed()?);
        let (on_seed, mut mismatch) = (design.trials_on(seed), None);
        for number in on_seed.start.max(next)..on_seed.end {
            match matches(number) {
                Ok(()) => return Ok(number),
                Err(problem) => _ = mismatch.get_or_insert(problem),
            }
        }
        let (first, last) = (design.first_seed, design.last_seed());
        Err(mismatch.unwrap_or_else(|| {
            record.foreign(if on_seed.is_empty() {
                format!("its seed is {seed}, and here they are {first} to {last}")
            } else {
                format!("this row of seed {seed} is one too many, or out of order")
            })
        }))
    }

    fn number_of_row(&mut self, row: &Record) -> Result<u64, Problem> {
        let trials = self.trials;
        Self::find(trials, self.next, row, |number| {
            // A game that panics as it starts reports no settings, and that may depend on the seed.
            let outcome = match row.cell(PANIC) {
                "" => self.sample(number),
                _ => trials.subject.sample(&trials.design.values(number)),
            };
            row.compare(&Row::of(&Trial::unplayed(number, outcome), trials), |name| {
                !is_result(name)
            })
        })
    }

    fn number_of_line(&self, line: &Record) -> Result<u64, Problem> {
        let mismatch = || line.foreign("it has other values for the varied settings");
        Self::find(self.trials, self.next, line, |number| {
            self.is_line_of(number, line).then_some(()).ok_or_else(mismatch)
        })
    }

    /// A line of the series starts with the seed, and ends with the varied settings.
    fn is_line_of(&self, number: u64, line: &Record) -> bool {
        let design = &self.trials.design;
        line.cells[0] == design.seed(number).to_string()
            && design.variant(number).varied.iter().all(|(name, value)| line.cell(name) == value)
    }

    fn read_series(&mut self, number: u64) -> Result<Option<OldSeries>, Problem> {
        let Some(heading) = self.series.as_ref().map(|it| it.heading.clone()) else {
            return Ok(None);
        };
        let (file, mut sheet) = (heading.file.clone(), Recording::sheet());
        let unread = |error| refusal(error).in_file(&heading.file);
        let line = self.line.as_ref().map_or(2, |first| first.line);
        while let Some(line) = self.line.as_ref().filter(|line| self.is_line_of(number, line)) {
            let cells = line.cells.iter().map(String::as_str).chain(std::iter::repeat(""));
            sheet.row(cells.take(heading.columns.len())).map_err(unread)?;
            self.line = next_of(self.series.as_mut())?;
        }
        let recording = Recording::new(heading.columns.clone(), sheet).map_err(unread)?;
        Ok(Some(OldSeries { recording, file, line, is_last: self.line.is_none() }))
    }

    /// Reads a row back as a trial. Only its checksum can show that this is the original one.
    fn parse(&mut self, number: u64, row: &Record) -> Option<Trial> {
        let text = |name| Some(row.cell(name).to_owned()).filter(|cell| !cell.is_empty());
        let sample = self.sample(number)?;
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
            outcome: Some(Outcome { winner: text(WINNER), tallies, ..sample }),
            panic: text(PANIC).map(|message| Panic { contender: text(FORFEIT), message }),
            series: None,
        })
    }

    fn sample(&mut self, number: u64) -> Option<Outcome> {
        let Trials { design, subject, .. } = self.trials;
        let sample = self.samples.entry(design.variant_index(number)).or_default();
        if sample.is_none() {
            *sample = subject.sample(&design.values(number));
            self.groups.extend(sample.iter().flat_map(|it| &it.tallies).map(|it| it.group));
        }
        sample.clone()
    }

    /// A table without rows can be recognized only by its heading.
    fn check_heading(&mut self) -> Result<(), Problem> {
        let outcome =
            (0..self.trials.design.trials.min(100)).find_map(|number| self.sample(number));
        let row = Row::of(&Trial::unplayed(0, outcome), self.trials);
        let expected =
            row.first.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(",");
        let (heading, found) = (&self.table.heading, self.table.heading.columns.join(","));
        if found.starts_with(&expected) || (heading.is_cut && expected.starts_with(&found)) {
            return Ok(());
        }
        Err(refusal(format!("its heading does not start with '{expected}'")).in_file(&heading.file))
    }
}

/// Returns the next record, or `None` if there is no file.
fn next_of(records: Option<&mut Records>) -> Result<Option<Record>, Problem> {
    records.map_or(Ok(None), Records::next)
}
