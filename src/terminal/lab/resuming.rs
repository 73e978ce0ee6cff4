//! `--resume`: takes over the runs that an earlier command has finished.
//!
//! There is one rule. A run is kept if its checksum matches. Any other run is played again, and
//! must come out as the files say, or else the files are refused and left unchanged.

mod old_runs;
mod records;

use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::Path;

use rayon::iter::{IntoParallelIterator, ParallelIterator};

use self::old_runs::{OldRun, OldRuns, OldSeries};
use self::records::{Records, refusal};
use super::ledger::Ledger;
use super::row::Row;
use super::trial::{Recording, Trial};
use super::trials::{Finished, Trials};
use crate::terminal::cli::{Experiment, Target};
use crate::terminal::draft::Draft;
use crate::terminal::identity::resolve;
use crate::terminal::outputs::unwritable;
use crate::{Problem, Seed};

/// How many old runs each thread checks at a time.
const BATCH_PER_THREAD: usize = 16;

/// The table that `experiment` is to go on with. It may not exist yet.
pub(super) fn table(experiment: &Experiment) -> Option<&Path> {
    let path = experiment.csv.as_ref().filter(|_| experiment.resumes)?.file()?;
    path.metadata().ok().is_none_or(|file| file.is_file()).then_some(path)
}

/// The seed of the first row of the table at `path`.
pub(super) fn first_seed(path: &Path) -> Option<Seed> {
    Records::open(path).ok()?.next().ok()??.seed().ok()
}

/// Writes new files beside the old ones. They replace those once they have all the old runs.
pub(super) fn take_over<'a>(
    table: &Path,
    trials: &'a Trials<'a>,
    experiment: &'a Experiment,
    pool: &rayon::ThreadPool,
) -> Result<(Ledger<'a>, Finished), Problem> {
    let series = experiment.series.as_ref().and_then(Target::file);
    let (mut old_runs, mut drafts) = (OldRuns::open(table, series, trials)?, Vec::new());
    let mut begin = |path: &Path| {
        let (draft, out) = Draft::begin(resolve(path)).map_err(|error| unwritable(path, error))?;
        drafts.push(draft);
        Ok::<Box<dyn Write>, Problem>(Box::new(out))
    };
    let series = series.map(&mut begin).transpose()?;
    let mut ledger = Ledger::new(trials, experiment, Some(begin(table)?), series);

    let (mut kept, batch_size) =
        (Finished::default(), BATCH_PER_THREAD * pool.current_num_threads());
    loop {
        let batch: Vec<_> = old_runs.by_ref().take(batch_size).collect();
        if batch.is_empty() {
            break;
        }
        let verified = batch.into_par_iter().map(|old| verify(old?, trials));
        for trial in pool.install(|| verified.collect::<Vec<_>>()) {
            let trial = trial?;
            old_runs.learn_from(&trial);
            if trial.number == kept.next {
                kept.next += 1;
                ledger.add(trial);
            } else {
                kept.later.insert(trial.number, trial);
            }
        }
    }
    ledger.replace_with(drafts, kept.later.keys().last().map_or(0, |last| last + 1));
    Ok((ledger, kept))
}

/// Applies the rule to one run.
fn verify(old: OldRun, trials: &Trials<'_>) -> Result<Trial, Problem> {
    let (number, row, series) = match old {
        OldRun::Proven(trial) => return Ok(*trial),
        OldRun::Unproven { number, row, series } => (number, row, series),
    };
    let played = trials.play(number).map_err(Problem::new)?;
    let mut trial = played.ok_or_else(|| Problem::new("the experiment was stopped"))?;
    if let Some(row) = row {
        row.compare(&Row::of(&trial, trials), |_| true)?;
    }
    if let Some((mut old, new)) = series.zip(trial.series.as_mut()) {
        let difference = first_difference(&mut old, new);
        if let Some(line) = difference.map_err(|error| refusal(error).in_file(&old.file))? {
            let cause = "this experiment writes another line here; the file is from other \
                         settings or other code, or has been changed";
            return Err(refusal(cause).in_file(format_args!("{}:{line}", old.file)));
        }
    }
    Ok(trial)
}

/// The number of the first line at which `old` differs from `new`. The last run of a file may end
/// early, as it does when the program is killed.
fn first_difference(old: &mut OldSeries, new: &mut Recording) -> io::Result<Option<u64>> {
    let [old_heading, new_heading] = [&old.recording, &*new].map(|it| it.heading.join(","));
    if old_heading != new_heading && !(old.is_last && new_heading.starts_with(&old_heading)) {
        return Ok(Some(1));
    }
    let mut found = BufReader::new(&mut old.recording.rows).lines();
    let mut expected = BufReader::new(&mut new.rows).lines();
    let mut line = old.line;
    let difference = loop {
        match (found.next().transpose()?, expected.next().transpose()?) {
            (Some(found), Some(expected)) if found.eq_ignore_ascii_case(&expected) => line += 1,
            (None, rest) if rest.is_none() || old.is_last => break None,
            _ => break Some(line),
        }
    };
    new.rows.rewind()?;
    Ok(difference)
}
