//! `--resume`: takes over what a stopped experiment has finished. A refusal changes no file.

mod matcher;
mod records;
mod series;

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use self::matcher::Matcher;
use self::records::Records;
use super::ledger::Ledger;
use super::series::Series;
use super::trials::{Finished, Trials};
use crate::terminal::cli::{Experiment, Target};
use crate::terminal::draft::Draft;
use crate::terminal::outputs::unwritable;
use crate::{Problem, Seed};

/// The table that `experiment` is to go on with, if there is one yet.
pub(super) fn table(experiment: &Experiment) -> Option<&Path> {
    let path = experiment.csv.as_ref().filter(|_| experiment.resumes)?.file()?;
    fs::metadata(path)
        .map_or_else(|error| error.kind() != ErrorKind::NotFound, |it| it.is_file())
        .then_some(path)
}

/// The seed of the first row of the table at `path`.
pub(super) fn first_seed(path: &Path) -> Option<Seed> {
    let mut records = Records::open(path).ok()?;
    let first = records.next().ok()??;
    records.seed(&first).ok()
}

/// The table is written afresh beside the old one, which stays until the new one has all its rows.
pub(super) fn take_over<'a>(
    path: &Path,
    trials: &'a Trials<'a>,
    experiment: &'a Experiment,
) -> Result<(Ledger<'a>, Finished), Problem> {
    let series = experiment.series.as_ref().and_then(Target::file);
    let ends = series.map(|path| series::whole_trials(path, trials).map_err(unread(path)));
    let ends = ends.transpose()?;
    let place = path.canonicalize().map_err(unread(path))?;
    let (draft, out) = Draft::begin(place).map_err(|error| unwritable(path, error))?;
    let mut ledger = Ledger::new(trials, experiment, Some(Box::new(out)));
    let most = ends.as_ref().map_or(u64::MAX, |ends| ends.len() as u64);
    let kept = read(path, trials, most, &mut ledger)?;

    if let Some((path, ends)) = series.zip(ends) {
        let length = (1..=kept.next).zip(ends).last().map_or(0, |(_, end)| end);
        let file = File::options().create(true).append(true).open(path);
        let file = file.and_then(|file| file.set_len(length).map(|()| file));
        let file = file.map_err(|error| unwritable(path, error))?;
        ledger.series = Some(Series::new(Box::new(file), length > 0));
    }
    ledger.replace_with(draft, kept.later.keys().last().map_or(0, |last| last + 1));
    Ok((ledger, kept))
}

/// Gives `ledger` the trials of the table at `path` up to its first gap, but at `most` that many.
fn read(
    path: &Path,
    trials: &Trials<'_>,
    most: u64,
    ledger: &mut Ledger<'_>,
) -> Result<Finished, Problem> {
    let foreign = |problem, line| {
        let cause = format_args!("it is from other settings or another program: {problem}");
        refusal(cause).in_file(format_args!("{}:{line}", path.display()))
    };
    let mut records = Records::open(path).map_err(unread(path))?;
    let (mut matcher, mut kept) = (Matcher::new(trials), Finished::default());
    while let Some(record) = records.next().map_err(unread(path))? {
        let trial = matcher.trial(&record, &records).map_err(|it| foreign(it, record.line))?;
        if trial.number == kept.next && kept.next < most {
            kept.next += 1;
            ledger.add(trial);
        } else {
            kept.later.insert(trial.number, trial);
        }
    }
    if kept.next == 0 && kept.later.is_empty() {
        matcher.check_heading(&records).map_err(|problem| foreign(problem, 1))?;
    }
    Ok(kept)
}

fn unread(path: &Path) -> impl Fn(io::Error) -> Problem {
    move |error| refusal(error).in_file(path.display())
}

fn refusal(cause: impl Display) -> Problem {
    Problem::new(format!("cannot resume: {cause}"))
}
