//! Experiments: many runs of a stepped game, with their statistics and their tables.

mod checksum;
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

use rayon::ThreadPool;
use tiltyard_patterns::engine::Values;

use self::ledger::{Ledger, Unwritten};
use self::results::{Panics, Results};
pub(super) use self::subject::Subject;
use self::subject::for_a_shell;
use self::trials::{Ending, Finished, Trials};
use super::cli::{Experiment, Target};
use super::console::Console;
use super::launch::Refusal;
use super::outputs;
use super::progress::Bar;
use crate::{Problem, Problems, text};
use tiltyard_session::{Status, Voice};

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
                let hash_program = |_| checksum::of_program(subject.registry);
                let trials = Trials {
                    subject,
                    design,
                    has_series: experiment.series.is_some(),
                    program_hash: experiment.csv.as_ref().map_or(0, hash_program),
                    is_stopped: false.into(),
                };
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
        let targets = [&experiment.csv, &experiment.series].map(Option::as_ref);
        outputs::check_all(&targets, inputs).map_err(Refusal::failed)?;
        let _locks = outputs::lock_all(&targets).map_err(Refusal::failed)?;
        let (mut ledger, kept) = self.open(console, &pool).map_err(Refusal::failed)?;
        console.take_over(false);

        let signals = &*console.signals;
        pool.in_place_scope(|scope| {
            let (mut bar, mut latest) =
                (Bar::new(Some(trials.design.trials), "runs"), Some(Instant::now()));
            let Ending { problems, is_stuck } = trials.play_all(scope, kept, signals, |finished| {
                if !finished.is_empty() {
                    latest = Some(Instant::now());
                }
                for trial in finished {
                    ledger.add(trial);
                }
                bar.show(ledger.results.trials);
                if latest
                    .take_if(|it| experiment.is_tournament && it.elapsed() > PATIENCE)
                    .is_some()
                {
                    bar.suspend(|| voice.warn(&self.holdup(ledger.results.trials)));
                }
                ledger.flush()
            });
            drop(bar);
            signals.end_if_interrupted();
            let reported = self.report(ledger, problems, voice);
            // Leaving the scope would wait for the game that is stuck.
            if is_stuck {
                voice.complain(reported.err().unwrap_or_default());
                voice.flush();
                signals.exit();
            }
            reported.map_err(Refusal::failed)
        })
    }

    fn open(
        &self,
        console: &Console,
        pool: &ThreadPool,
    ) -> Result<(Ledger<'_>, Finished), Problem> {
        let Self { experiment, trials, .. } = self;
        if let Some(path) = resuming::table(experiment) {
            return resuming::take_over(path, trials, experiment, pool);
        }
        let create = |target: &Option<Target>| {
            let sink = target.as_ref().map(|target| outputs::create(target, &console.out));
            sink.map(|sink| Ok::<_, Problem>(sink?.open() as Box<dyn Write>)).transpose()
        };
        let (csv, series) = (create(&experiment.csv)?, create(&experiment.series)?);
        Ok((Ledger::new(trials, experiment, csv, series), Finished::default()))
    }

    /// Closes the files and shows the results. `problems` are those that stopped the trials.
    fn report(
        &self,
        ledger: Ledger<'_>,
        problems: Problems,
        voice: &mut Voice,
    ) -> Result<(), Problems> {
        let Trials { design, subject, .. } = &self.trials;
        let (results, written) = ledger.close();
        voice.show(&report::scene(design, *subject, &results));
        self.name_panics(&results, voice);
        match written {
            Err(Unwritten::Unread) => return Ok(()),
            Err(Unwritten::Failed(problem)) => return Err(problem.into()),
            Ok(()) if results.trials < design.trials => voice.warn(&self.stopped(&results)),
            Ok(()) => {}
        }
        problems.finish()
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
             Ctrl-C ends the tournament; --without NAME leaves one out."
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
