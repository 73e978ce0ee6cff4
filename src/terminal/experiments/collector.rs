//! Collects finished trials: adds them to the results, and writes `--csv` and `--series`.

use std::io::{self, ErrorKind, Write};

use indexmap::IndexSet;

use super::row::{Cell, Row};
use super::runner::Runner;
use super::statistics::Results;
use super::trial::{Trial, TrialSeries};
use crate::terminal::cli::{Experiment, Parameter, Target};
use crate::terminal::files::draft::Draft;
use crate::terminal::files::outputs::write_error;
use crate::terminal::files::spreadsheet::CsvWriter;
use crate::{Problem, Setting};

pub struct Collector<'a> {
    runner: &'a Runner<'a>,
    experiment: &'a Experiment,
    rows: Option<TableWriter>,
    series: Option<SeriesWriter>,
    pub results: Results,
    /// The number after that of the last trial added.
    next: u64,
    /// With `--resume`: the new files, which replace the old ones once they contain all trials
    /// before this number.
    drafts: Option<(Vec<Draft>, u64)>,
    /// The first write that failed, and its file.
    failure: Option<(io::Error, &'a Option<Target>)>,
}

/// The reason why the output files are incomplete.
pub enum WriteError {
    /// The reader closed the pipe, as `head` does.
    PipeClosed,
    Failed(Problem),
}

impl<'a> Collector<'a> {
    pub fn new(
        runner: &'a Runner<'a>,
        experiment: &'a Experiment,
        csv: Option<Box<dyn Write>>,
        series: Option<Box<dyn Write>>,
    ) -> Self {
        let design = &runner.design;
        // Each variant may have different tally columns, if it leaves out or names other content.
        let may_name_content = |setting: &Setting| {
            !setting.extra_choices.is_empty()
                && design.variant(0).varied.iter().any(|(name, _)| *name == setting.name)
        };
        let may_differ = design.parameters.contains(&Parameter::Without)
            || runner.config.kind.settings.iter().any(may_name_content);
        let needed = if may_differ { design.variants.len() } else { 1 };
        let rows = csv.map(|out| TableWriter {
            out: CsvWriter::new(out),
            heading: None,
            needed,
            waiting: Vec::new(),
        });
        Self {
            runner,
            experiment,
            rows,
            series: series.map(|out| SeriesWriter { out, has_heading: false }),
            results: Results::new(design),
            next: 0,
            drafts: None,
            failure: None,
        }
    }

    /// Commits the `drafts` as soon as they contain all trials before `next`.
    pub fn replace_with(&mut self, drafts: Vec<Draft>, next: u64) {
        self.drafts = Some((drafts, next));
    }

    pub fn add(&mut self, mut trial: Trial) {
        let runner = self.runner;
        self.results.add(&trial, &runner.design);
        self.next = trial.number + 1;
        if let (Some(series), Some(figures), None) =
            (&mut self.series, &mut trial.series, &self.failure)
        {
            self.failure =
                series.write(figures).err().map(|error| (error, &self.experiment.series));
        }
        self.with_rows(|rows| rows.write(Row::of(&trial, runner)));
    }

    /// Flushes the rows, so that they survive if the process is killed. Returns `false` if any
    /// write has failed.
    pub fn flush(&mut self) -> bool {
        self.with_rows(|rows| rows.out.flush());
        let has_heading = self.rows.as_ref().is_some_and(|rows| rows.heading.is_some());
        if let Some((drafts, _)) =
            self.drafts.take_if(|(_, next)| has_heading && self.next >= *next)
        {
            self.with_rows(|_| drafts.into_iter().try_for_each(Draft::sync_and_commit));
        }
        self.failure.is_none()
    }

    pub fn close(mut self) -> (Results, Result<(), WriteError>) {
        self.with_rows(TableWriter::write_buffered);
        self.flush();
        let written = match self.failure {
            None => Ok(()),
            Some((error, _)) if error.kind() == ErrorKind::BrokenPipe => {
                Err(WriteError::PipeClosed)
            }
            Some((error, target)) => {
                let file = target.as_ref().and_then(Target::file).unwrap_or("-".as_ref());
                Err(WriteError::Failed(write_error(file, error)))
            }
        };
        (self.results, written)
    }

    /// Calls `write` with the table, unless there is none or an earlier write has failed.
    fn with_rows(&mut self, write: impl FnOnce(&mut TableWriter) -> io::Result<()>) {
        if let (Some(rows), None) = (&mut self.rows, &self.failure) {
            self.failure = write(rows).err().map(|error| (error, &self.experiment.csv));
        }
    }
}

/// Writes `--csv`, with one row for each run.
struct TableWriter {
    out: CsvWriter<Box<dyn Write>>,
    heading: Option<Vec<String>>,
    /// The number of rows after which every column is known.
    needed: usize,
    /// The rows that are buffered until the heading is known.
    waiting: Vec<Row>,
}

impl TableWriter {
    fn write(&mut self, row: Row) -> io::Result<()> {
        if let Some(heading) = &self.heading {
            return self.out.row(row.values_for(heading));
        }
        let are_all_seen = row.is_complete && self.waiting.len() + 1 >= self.needed;
        self.waiting.push(row);
        if are_all_seen { self.write_buffered() } else { Ok(()) }
    }

    /// Writes a heading that covers all buffered rows, and then the rows.
    fn write_buffered(&mut self) -> io::Result<()> {
        let rows = std::mem::take(&mut self.waiting);
        let Some(heading) = heading_of(&rows) else { return Ok(()) };
        self.out.row(heading.iter())?;
        self.heading = Some(heading);
        rows.into_iter().try_for_each(|row| self.write(row))
    }
}

fn heading_of(rows: &[Row]) -> Option<Vec<String>> {
    let model = rows.iter().find(|row| row.is_complete).or(rows.first())?;
    let name = |(name, _): &Cell| name.clone();
    let tallies: IndexSet<_> = rows.iter().flat_map(|row| &row.tallies).map(name).collect();
    Some(model.first.iter().map(name).chain(tallies).chain(model.last.iter().map(name)).collect())
}

/// Writes `--series`, with the figures of every trial under one heading.
struct SeriesWriter {
    out: Box<dyn Write>,
    has_heading: bool,
}

impl SeriesWriter {
    /// Writes a trial's rows, and flushes them.
    fn write(&mut self, TrialSeries { heading, rows, .. }: &mut TrialSeries) -> io::Result<()> {
        if !heading.is_empty() && !std::mem::replace(&mut self.has_heading, true) {
            let mut writer = CsvWriter::new(&mut self.out);
            writer.row(heading.iter())?;
            writer.flush()?;
        }
        io::copy(rows, &mut self.out)?;
        self.out.flush()
    }
}
