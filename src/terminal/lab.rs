//! Experiments: many runs of a stepped game, with their statistics and their tables.

mod columns;
mod design;
mod ledger;
mod planning;
mod ranges;
mod repeats;
mod report;
mod results;
mod resuming;
mod row;
mod rows;
mod series;
mod standings;
mod statistics;
mod subject;
mod trial;
mod trials;

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use tiltyard_patterns::engine::Values;

use self::ledger::{Ledger, Unwritten};
use self::results::{Panics, Results};
use self::series::Series;
pub(super) use self::subject::Subject;
use self::subject::for_a_shell;
use self::trials::{Finished, Trials};
use super::cli::{Experiment, Target};
use super::console::Console;
use super::launch::Refusal;
use super::outputs;
use super::progress::Bar;
use crate::session::{Status, Voice};
use crate::{Problem, Problems, text};

/// How long a tournament waits for one game before it says which that is.
const PATIENCE: Duration = Duration::from_secs(10);

/// An experiment whose every variant is known to start.
pub(super) struct Lab<'a> {
    experiment: &'a Experiment,
    trials: Trials<'a>,
    warnings: Vec<Problem>,
}

impl<'a> Lab<'a> {
    /// `problems` are those of the command line so far.
    pub fn plan(
        subject: Subject<'a>,
        mut values: Values,
        experiment: &'a Experiment,
        mut problems: Problems,
    ) -> Result<Self, Refusal> {
        let table = resuming::table(experiment).filter(|_| !experiment.has_seed);
        values.seed = table.and_then(resuming::first_seed).unwrap_or(values.seed);
        match problems.keep(planning::design(subject, values, experiment)) {
            Some((design, warnings)) if problems.list().is_empty() => {
                let has_series = experiment.series.is_some();
                let trials = Trials { subject, design, has_series, is_stopped: false.into() };
                Ok(Self { experiment, trials, warnings })
            }
            _ => Err(Refusal::usage(problems)),
        }
    }

    /// Performs `--runs`. `inputs` are files that no table must replace.
    pub fn conduct(
        &self,
        console: &mut Console,
        inputs: &[PathBuf],
        voice: &mut Voice,
    ) -> Result<(), Refusal> {
        let Self { experiment, trials, warnings } = self;
        for warning in warnings {
            voice.warn(warning);
        }
        let pool = subject::threads(experiment.jobs.unwrap_or(0));
        let pool = pool.map_err(|error| Refusal::failed(Problem::new(error).at("--jobs")))?;
        let (mut ledger, kept) = self.open(console, inputs).map_err(Refusal::failed)?;
        console.take_over(false);

        let (mut bar, mut latest) =
            (Bar::new(Some(trials.design.trials), "runs"), Some(Instant::now()));
        let played = trials.play_all(&pool, kept, |finished| {
            if !finished.is_empty() {
                latest = Some(Instant::now());
            }
            for trial in finished {
                ledger.add(trial);
            }
            bar.show(ledger.results.trials);
            if latest.take_if(|it| experiment.is_tournament && it.elapsed() > PATIENCE).is_some() {
                bar.suspend(|| voice.warn(&self.holdup(ledger.results.trials)));
            }
            ledger.flush() && !console.signals.has_any()
        });
        drop(bar);
        console.signals.end_if_interrupted();

        let (results, written) = ledger.close();
        voice.show(&report::scene(&trials.design, trials.subject, &results));
        self.name_panics(&results, voice);
        match written {
            Err(Unwritten::Unread) => return Ok(()),
            Err(Unwritten::Failed(problem)) => return Err(Refusal::failed(problem)),
            Ok(()) if results.trials < trials.design.trials => voice.warn(&self.stopped(&results)),
            Ok(()) => {}
        }
        played.map_err(Refusal::failed)
    }

    fn open(
        &self,
        console: &Console,
        inputs: &[PathBuf],
    ) -> Result<(Ledger<'_>, Finished), Problem> {
        let [csv, series] = [&self.experiment.csv, &self.experiment.series].map(Option::as_ref);
        outputs::check_all(&[csv, series], inputs)?;
        if let Some(path) = resuming::table(self.experiment) {
            return resuming::take_over(path, &self.trials, self.experiment);
        }
        let create = |target: &Target| {
            outputs::create(target, &console.out).map(|sink| sink.open() as Box<dyn Write>)
        };
        let mut ledger = Ledger::new(&self.trials, self.experiment, csv.map(create).transpose()?);
        ledger.series = series.map(create).transpose()?.map(|out| Series::new(out, false));
        Ok((ledger, Finished::default()))
    }

    fn replay(&self, trial: u64) -> String {
        self.trials.subject.replay(&self.trials.design.values(trial))
    }

    /// A contender's panic is one of the results. Any other is a fault of the program.
    fn name_panics(&self, results: &Results, voice: &mut Voice) {
        for (contender, Panics { games, first: (trial, message) }) in &results.panics {
            let games = text::counted(games, "game");
            let first = format!("{message}\n  The first is: {}", self.replay(*trial));
            match contender {
                Some(name) => voice
                    .warn(&Problem::new(format!("{name} forfeited {games} by a panic: {first}"))),
                None => {
                    voice.fail(Status::Failed, Problem::new(format!("{games} panicked: {first}")));
                }
            }
        }
    }

    fn holdup(&self, trial: u64) -> Problem {
        let (seconds, game) = (PATIENCE.as_secs(), self.replay(trial));
        Problem::new(format!(
            "this game has taken over {seconds} s, so one of the two may never answer:\n  {game}\n  \
             Ctrl-C, and again after 5 s, ends the tournament; --without NAME leaves one out."
        ))
    }

    fn stopped(&self, results: &Results) -> Problem {
        let Self { experiment, trials: Trials { design, subject, .. }, .. } = self;
        let stopped =
            format!("stopped after {} of {}", results.trials, text::counted(design.trials, "run"));
        if !experiment.can_resume() {
            return Problem::new(format!(
                "{stopped}; with --csv FILE, --resume could have gone on"
            ));
        }
        let mut words = [&[subject.program.to_owned()], &experiment.args[..]].concat();
        if !experiment.has_seed {
            words.extend(["--seed".into(), design.first_seed.to_string()]);
        }
        words.extend((!experiment.resumes).then(|| "--resume".into()));
        Problem::new(format!("{stopped}; to go on:\n  {}", for_a_shell(&words)))
    }
}
