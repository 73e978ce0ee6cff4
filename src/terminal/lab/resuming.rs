//! `--resume`: takes over what a stopped experiment has finished. A refusal changes no file.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use super::ledger::Ledger;
use super::reading::{Matcher, Records};
use super::series::{self, Series};
use super::trials::{Kept, Trials};
use crate::terminal::cli::{Experiment, Target};
use crate::terminal::identity::folder_of;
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

/// The table is written afresh beside the old one, which it replaces once all of that has passed.
pub(super) fn take_over<'a>(
    path: &Path,
    trials: &'a Trials<'a>,
    experiment: &'a Experiment,
) -> Result<(Ledger<'a>, Kept), Problem> {
    let unread = |error: io::Error| refusal(error).in_file(path.display());
    let unwritten = |error: io::Error| unwritable(path, error);
    let (mut records, place) =
        (Records::open(path).map_err(unread)?, path.canonicalize().map_err(unread)?);
    let draft = tempfile::NamedTempFile::new_in(folder_of(&place)).map_err(unwritten)?;
    let out = draft.as_file().try_clone().map_err(unwritten)?;
    _ = fs::metadata(&place).and_then(|old| out.set_permissions(old.permissions()));

    let mut ledger = Ledger::new(trials, experiment, Some(Box::new(out)));
    let (mut matcher, mut kept, mut recorded) = (Matcher::new(trials), Kept::default(), Vec::new());
    while let Some(record) = records.next().map_err(unread)? {
        let trial = matcher.trial(&record, &records).map_err(|problem| {
            let cause = format_args!("it is from other settings or another program: {problem}");
            refusal(cause).in_file(format_args!("{}:{}", path.display(), record.line))
        })?;
        if trial.number == kept.next {
            // The cycle in which a game panicked has no figures.
            let last = trial.cycles.saturating_sub(trial.panic.is_some().into());
            recorded.extend(
                trial.outcome.as_ref().filter(|_| trials.has_series).map(|_| (trial.number, last)),
            );
            kept.next += 1;
            ledger.add(trial);
        } else if !trials.has_series {
            kept.later.insert(trial.number, trial);
        }
    }

    let first = matcher.replayed.as_mut().and_then(|trial| trial.series.as_mut());
    let series = experiment.series.as_ref().and_then(Target::file).map(|path| {
        let length = series::kept_length(path, &trials.design, &recorded, first);
        let length = length.map_err(|error| refusal(error).in_file(path.display()))?;
        let file = File::options().create(true).append(true).open(path);
        Ok((path, file.map_err(|error| unwritable(path, error))?, length))
    });
    let series = series.transpose()?;
    if ledger.flush() {
        draft.persist(place).map_err(|error| unwritten(error.error))?;
    }
    if let Some((path, file, length)) = series {
        file.set_len(length).map_err(|error| unwritable(path, error))?;
        ledger.series = Some(Series::new(Box::new(file), length > 0));
    }
    Ok((ledger, kept))
}

fn refusal(cause: impl std::fmt::Display) -> Problem {
    Problem::new(format!("cannot resume: {cause}"))
}
