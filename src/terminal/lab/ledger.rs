//! Where finished trials go: into the results, and into the files that were asked for.

use std::io::{self, ErrorKind, Write};

use super::results::Results;
use super::row::Row;
use super::rows::Rows;
use super::series::Series;
use super::trial::Trial;
use super::trials::Trials;
use crate::Problem;
use crate::terminal::cli::{Experiment, Knob, Target};
use crate::terminal::draft::Draft;
use crate::terminal::outputs::unwritable;

pub(super) struct Ledger<'a> {
    trials: &'a Trials<'a>,
    experiment: &'a Experiment,
    rows: Option<Rows>,
    series: Option<Series>,
    pub results: Results,
    /// All trials before this one have had their turn.
    next: u64,
    /// Files that replace older ones, once the trials before this number are in them.
    drafts: Option<(Vec<Draft>, u64)>,
    /// The first write that failed, and its file.
    failure: Option<(io::Error, &'a Option<Target>)>,
}

/// Why the files are not whole.
pub(super) enum Unwritten {
    /// Their reader has had enough, as `head` has.
    Unread,
    Failed(Problem),
}

impl<'a> Ledger<'a> {
    pub fn new(
        trials: &'a Trials<'a>,
        experiment: &'a Experiment,
        csv: Option<Box<dyn Write>>,
        series: Option<Box<dyn Write>>,
    ) -> Self {
        let design = &trials.design;
        // What a game does without, it does not tally.
        let needed = if design.knobs.contains(&Knob::Without) { design.variants.len() } else { 1 };
        let rows = csv.map(|out| Rows::new(out, needed));
        Self {
            trials,
            experiment,
            rows,
            series: series.map(Series::new),
            results: Results::new(design),
            next: 0,
            drafts: None,
            failure: None,
        }
    }

    /// Puts the `drafts` in place once they have the trials before `next`.
    pub fn replace_with(&mut self, drafts: Vec<Draft>, next: u64) {
        self.drafts = Some((drafts, next));
    }

    pub fn add(&mut self, mut trial: Trial) {
        let trials = self.trials;
        self.results.add(&trial, &trials.design);
        self.next = trial.number + 1;
        if let (Some(series), Some(recording), None) =
            (&mut self.series, &mut trial.series, &self.failure)
        {
            self.failure =
                series.write(recording).err().map(|error| (error, &self.experiment.series));
        }
        self.with_rows(|rows| rows.write(Row::of(&trial, trials)));
    }

    /// Says whether all has been written so far.
    pub fn flush(&mut self) -> bool {
        self.with_rows(Rows::flush);
        let has_heading = self.rows.as_ref().is_some_and(Rows::has_heading);
        if let Some((drafts, _)) =
            self.drafts.take_if(|(_, next)| has_heading && self.next >= *next)
        {
            self.with_rows(|_| drafts.into_iter().try_for_each(Draft::sync_and_commit));
        }
        self.failure.is_none()
    }

    pub fn close(mut self) -> (Results, Result<(), Unwritten>) {
        self.with_rows(Rows::write_waiting);
        self.flush();
        let written = match self.failure {
            None => Ok(()),
            Some((error, _)) if error.kind() == ErrorKind::BrokenPipe => Err(Unwritten::Unread),
            Some((error, target)) => {
                let file = target.as_ref().and_then(Target::file).unwrap_or("-".as_ref());
                Err(Unwritten::Failed(unwritable(file, error)))
            }
        };
        (self.results, written)
    }

    fn with_rows(&mut self, write: impl FnOnce(&mut Rows) -> io::Result<()>) {
        if let (Some(rows), None) = (&mut self.rows, &self.failure) {
            self.failure = write(rows).err().map(|error| (error, &self.experiment.csv));
        }
    }
}
