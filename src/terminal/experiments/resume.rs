//! `--resume`: reuses the runs that an earlier command has finished.
//!
//! A run is kept if its checksum matches. Any other run is played again, and its result must match
//! the files. If it does not, the command fails and the files are left unchanged.

mod old_runs;
mod records;

use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::Path;

use rayon::iter::{IntoParallelIterator, ParallelIterator};

use self::old_runs::{OldRun, OldRuns, OldSeries};
use self::records::{Records, resume_error};
use super::collector::Collector;
use super::row::Row;
use super::runner::{Finished, Runner};
use super::trial::{Trial, TrialSeries};
use crate::terminal::cli::{Experiment, Target};
use crate::terminal::files::draft::Draft;
use crate::terminal::files::outputs::write_error;
use crate::terminal::files::paths::resolve;
use crate::{Problem, Seed};

/// How many old runs each thread checks at a time.
const BATCH_PER_THREAD: usize = 16;

/// Returns the path of the table to resume, if there is one. The file may not exist yet.
pub fn table(experiment: &Experiment) -> Option<&Path> {
    let path = experiment.csv.as_ref().filter(|_| experiment.resumes)?.file()?;
    path.metadata().ok().is_none_or(|file| file.is_file()).then_some(path)
}

pub fn first_seed(path: &Path) -> Option<Seed> {
    Records::open(path).ok()?.next().ok()??.seed().ok()
}

/// Verifies the old runs, and copies them into new files. The new files replace the old ones once
/// they contain all the old runs.
pub fn load_finished<'a>(
    table: &Path,
    runner: &'a Runner<'a>,
    experiment: &'a Experiment,
    pool: &rayon::ThreadPool,
) -> Result<(Collector<'a>, Finished), Problem> {
    let series = experiment.series.as_ref().and_then(Target::file);
    let (mut old_runs, mut drafts) = (OldRuns::open(table, series, runner)?, Vec::new());
    let mut begin = |path: &Path| {
        let (draft, out) = Draft::begin(resolve(path)).map_err(|error| write_error(path, error))?;
        drafts.push(draft);
        Ok::<Box<dyn Write>, Problem>(Box::new(out))
    };
    let series = series.map(&mut begin).transpose()?;
    let mut collector = Collector::new(runner, experiment, Some(begin(table)?), series);

    let (mut kept, batch_size) =
        (Finished::default(), BATCH_PER_THREAD * pool.current_num_threads());
    loop {
        let batch: Vec<_> = old_runs.by_ref().take(batch_size).collect();
        if batch.is_empty() {
            break;
        }
        let verified = batch.into_par_iter().map(|old| verify(old?, runner));
        for trial in pool.install(|| verified.collect::<Vec<_>>()) {
            let trial = trial?;
            old_runs.record_groups(trial.outcome.as_ref());
            if trial.number == kept.next {
                kept.next += 1;
                collector.add(trial);
            } else {
                kept.later.insert(trial.number, trial);
            }
        }
    }
    collector.replace_with(drafts, kept.later.keys().last().map_or(0, |last| last + 1));
    Ok((collector, kept))
}

/// Returns the trial of an old run. If its checksum did not match, plays it again and compares.
fn verify(old: OldRun, runner: &Runner<'_>) -> Result<Trial, Problem> {
    let (number, row, series) = match old {
        OldRun::Verified(trial) => return Ok(*trial),
        OldRun::Unverified { number, row, series } => (number, row, series),
    };
    let played = runner.play(number).map_err(Problem::new)?;
    let mut trial = played.ok_or_else(|| Problem::new("the experiment was stopped"))?;
    if let Some(row) = row {
        row.compare(&Row::of(&trial, runner), |_| true)?;
    }
    if let Some((mut old, new)) = series.zip(trial.series.as_mut()) {
        let difference = first_difference(&mut old, new);
        if let Some(line) = difference.map_err(|error| resume_error(error).in_file(&old.file))? {
            let cause = "this experiment writes a different line here; the file is from other \
                         settings or other code, or has been changed";
            return Err(resume_error(cause).in_file(format_args!("{}:{line}", old.file)));
        }
    }
    Ok(trial)
}

/// Returns the number of the first line at which `old` differs from `new`. The last run in a file
/// may be incomplete, because the program may have been killed.
fn first_difference(old: &mut OldSeries, new: &mut TrialSeries) -> io::Result<Option<u64>> {
    let [old_heading, new_heading] = [&old.figures, &*new].map(|figures| figures.heading.join(","));
    if old_heading != new_heading && !(old.is_last && new_heading.starts_with(&old_heading)) {
        return Ok(Some(1));
    }
    let mut found = BufReader::new(&mut old.figures.rows).lines();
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
