//! Reads a stopped experiment's rows back as trials, and refuses those of any other experiment.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::str::FromStr;

use indexmap::IndexSet;
use tiltyard_patterns::engine::{OutcomeSpec, Tally};

use super::row::{CYCLES, ENDED, FORFEIT, PANIC, REPLAY, Row, WINNER};
use super::trial::{Panic, Trial};
use super::trials::Trials;
use crate::terminal::spreadsheet::as_written;
use crate::{Problem, Seed, text};

/// The finished rows of a file. A last line that was cut short is not among them.
pub(super) struct Records {
    reader: csv::Reader<File>,
    heading: Vec<String>,
    /// The file's length, unless it ends with a whole line.
    cut_at: Option<u64>,
}

pub(super) struct Record {
    pub line: u64,
    cells: Vec<String>,
}

impl Records {
    pub fn open(path: &Path) -> io::Result<Self> {
        let (mut file, mut last) = (File::open(path)?, [b'\n']);
        let length = file.seek(SeekFrom::End(0))?;
        if length > 0 {
            file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last))?;
            file.rewind()?;
        }
        let mut reader =
            csv::ReaderBuilder::new().flexible(true).trim(csv::Trim::All).from_reader(file);
        let heading: Vec<_> =
            reader.headers()?.iter().map(|it| as_written(it).to_owned()).collect();
        if length > 0 && heading.first().is_none_or(|first| first != "seed") {
            return Err(io::Error::other(
                "it does not start with 'seed,', as a table of --csv does",
            ));
        }
        Ok(Self { reader, heading, cut_at: (!matches!(last, [b'\n' | b'\r'])).then_some(length) })
    }

    pub fn next(&mut self) -> io::Result<Option<Record>> {
        let mut row = csv::StringRecord::new();
        while self.reader.read_record(&mut row)?
            && Some(self.reader.position().byte()) != self.cut_at
        {
            if row.iter().any(|cell| !cell.is_empty()) {
                let cells = row.iter().map(|cell| as_written(cell).to_owned()).collect();
                return Ok(Some(Record {
                    line: row.position().map_or(0, csv::Position::line),
                    cells,
                }));
            }
        }
        Ok(None)
    }

    pub fn seed(&self, record: &Record) -> Result<Seed, Problem> {
        record.cells[0].parse().map_err(|problem: Problem| problem.at(&self.heading[0]))
    }

    /// The last column of that name, since a game's own settings come first and may share it.
    fn cell<'a>(&self, record: &'a Record, name: &str) -> &'a str {
        let column = self.heading.iter().rposition(|other| other == name);
        column.and_then(|column| record.cells.get(column)).map_or("", String::as_str)
    }

    fn parsed<T: FromStr>(&self, record: &Record, name: &str) -> Result<T, Problem> {
        let cell = self.cell(record, name);
        let wrong =
            |_| Problem::new(format!("{} cannot be in the column '{name}'", text::quoted(cell)));
        cell.to_lowercase().parse().map_err(wrong)
    }

    /// Refuses `record` unless it is the `row` that this experiment would write.
    fn compare(&self, record: &Record, row: &Row) -> Result<(), Problem> {
        let lacking =
            row.cells().find(|(name, value)| !value.is_empty() && !self.heading.contains(name));
        if let Some((name, _)) = lacking {
            return Err(Problem::new(format!("it has no column '{name}'")));
        }
        let found = record.cells.iter().map(String::as_str).chain(std::iter::repeat(""));
        let mut columns = self.heading.iter().zip(found).zip(row.under(&self.heading));
        match columns.find(|((name, a), b)| *name != REPLAY && !a.eq_ignore_ascii_case(b.trim())) {
            None => Ok(()),
            Some(((name, found), expected)) => {
                let [found, expected] = [found, expected].map(text::quoted);
                Err(Problem::new(format!(
                    "its '{name}' is {found}, and here it would be {expected}"
                )))
            }
        }
    }
}

/// Finds the trial that each record stands for.
pub(super) struct Matcher<'a> {
    trials: &'a Trials<'a>,
    /// The outcome of each variant's game as it starts, which has its settings.
    samples: HashMap<usize, OutcomeSpec>,
    groups: IndexSet<&'static str>,
    /// No earlier trial can follow.
    next: u64,
    /// The first trial that had an outcome, played again.
    pub replayed: Option<Trial>,
}

impl<'a> Matcher<'a> {
    pub fn new(trials: &'a Trials<'a>) -> Self {
        Self { trials, samples: HashMap::new(), groups: IndexSet::new(), next: 0, replayed: None }
    }

    pub fn trial(&mut self, record: &Record, records: &Records) -> Result<Trial, Problem> {
        let (design, seed) = (&self.trials.design, records.seed(record)?);
        let (first, last) = (design.first_seed, design.last_seed());
        let (on_seed, mut refusal) = (design.trials_on(seed), None);
        if on_seed.is_empty() {
            return Err(Problem::new(format!(
                "its seed is {seed}, and here they are {first} to {last}"
            )));
        }
        for number in on_seed.start.max(self.next)..on_seed.end {
            match self.read_as(number, record, records) {
                Ok(trial) => {
                    self.next = number + 1;
                    return Ok(trial);
                }
                Err(problem) => _ = refusal.get_or_insert(problem),
            }
        }
        Err(refusal.unwrap_or_else(|| {
            Problem::new(format!("this row of seed {seed} is one too many, or out of order"))
        }))
    }

    fn read_as(
        &mut self,
        number: u64,
        record: &Record,
        records: &Records,
    ) -> Result<Trial, Problem> {
        let Trials { design, subject, .. } = self.trials;
        let text = |name| Some(records.cell(record, name).to_owned()).filter(|it| !it.is_empty());
        let panic = text(PANIC).map(|message| Panic { contender: text(FORFEIT), message });
        let cycles = records.parsed(record, CYCLES)?;
        // A game that panicked as it started has no outcome.
        let sample = match self.samples.get(&design.variant_index(number)) {
            Some(sample) if panic.is_none() || cycles > 0 => Some(sample.clone()),
            _ => subject.sample(&design.values(number)),
        };
        let mut trial = Trial {
            number,
            cycles,
            has_ended: records.parsed(record, ENDED)?,
            outcome: None,
            panic,
            series: None,
        };
        if let Some(sample) = sample {
            self.groups.extend(sample.tallies.iter().map(|tally| tally.group));
            self.samples.entry(design.variant_index(number)).or_insert_with(|| sample.clone());
            if self.replayed.is_none() {
                self.replay(number, record, records)?;
            }
            let tallies = self.tallies(record, records)?;
            trial.outcome = Some(OutcomeSpec { winner: text(WINNER), tallies, ..sample });
        }
        records.compare(record, &Row::of(&trial, design, *subject)).map(|()| trial)
    }

    /// The same settings give another game if a plugin's code has changed. Only playing shows that.
    fn replay(&mut self, number: u64, record: &Record, records: &Records) -> Result<(), Problem> {
        let Trials { design, subject, .. } = self.trials;
        let trial = self.trials.play(number).map_err(Problem::new)?;
        let trial = trial.ok_or_else(|| Problem::new("the experiment was stopped"))?;
        records.compare(record, &Row::of(&trial, design, *subject))?;
        self.groups
            .extend(trial.outcome.iter().flat_map(|it| &it.tallies).map(|tally| tally.group));
        self.replayed = Some(trial);
        Ok(())
    }

    fn tallies(&self, record: &Record, records: &Records) -> Result<Vec<Tally>, Problem> {
        let columns =
            records.heading.iter().zip(&record.cells).filter(|(_, cell)| !cell.is_empty());
        let stems = columns.filter_map(|(column, _)| column.strip_suffix("_won"));
        let tallies = stems.filter_map(|stem| {
            let name_in =
                |group: &&'static str| Some((*group, stem.strip_prefix(group)?.strip_prefix('_')?));
            let (group, name) =
                self.groups.iter().filter_map(name_in).max_by_key(|(it, _)| it.len())?;
            let [won, tried] =
                ["won", "tried"].map(|it| records.parsed(record, &format!("{stem}_{it}")));
            Some(won.and_then(|won| Ok(Tally { group, name: name.into(), tried: tried?, won })))
        });
        tallies.collect()
    }
}
