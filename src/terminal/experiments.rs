//! Experiments (`--runs`): play a stepped game many times, and report statistics.
//!
//! `planning` turns the flags into a `design`, which numbers the trials. The `runner` plays them on
//! all cores, the `collector` writes their rows and adds them to the `statistics`, and `report`
//! formats the result.

mod collector;
mod design;
mod planning;
mod report;
mod resume;
mod row;
mod runner;
mod standings;
mod statistics;
mod trial;

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use rayon::ThreadPool;
use tiltyard_patterns::engine::SettingValues;
use tiltyard_session::commands::flags::WITHOUT;
use tiltyard_session::{ExitStatus, Output};

use self::collector::{Collector, WriteError};
use self::runner::{Finished, RunResult, Runner};
use self::statistics::{Panics, Results};
use self::trial::{Trial, shell_command};
use super::cli::{CommandError, Experiment, Target};
use super::console::Console;
use super::console::progress::ProgressIndicator;
use super::files::outputs;
use crate::{Problem, Problems, text};

pub use self::trial::GameConfig;

/// How long a tournament waits for one game before it warns about that game.
const SLOW_GAME: Duration = Duration::from_secs(10);

/// An experiment whose settings have all been validated.
pub struct PlannedExperiment<'a> {
    experiment: &'a Experiment,
    runner: Runner<'a>,
    warnings: Vec<Problem>,
}

impl<'a> PlannedExperiment<'a> {
    /// Validates the experiment. `problems` are the errors already found in the command line.
    pub fn plan(
        config: GameConfig<'a>,
        mut values: SettingValues,
        experiment: &'a Experiment,
        mut problems: Problems,
    ) -> Result<Self, CommandError> {
        let table = resume::table(experiment).filter(|_| !experiment.has_seed);
        values.seed = table.and_then(resume::first_seed).unwrap_or(values.seed);
        match problems.keep(planning::design(config, values, experiment)) {
            Some((design, warnings)) if problems.list().is_empty() => {
                let hash = |_| row::hash_program(config.registry);
                let runner = Runner {
                    config,
                    design,
                    has_series: experiment.series.is_some(),
                    program_hash: experiment.csv.as_ref().map_or(0, hash),
                    is_stopped: false.into(),
                };
                Ok(Self { experiment, runner, warnings })
            }
            _ => Err(CommandError::usage(problems)),
        }
    }

    /// Plays all trials and shows the report. No output file may replace one of the `inputs`.
    pub fn run(
        &self,
        console: &mut Console,
        inputs: &[PathBuf],
        output: &mut Output,
    ) -> Result<(), CommandError> {
        let Self { experiment, runner, warnings } = self;
        for warning in warnings {
            output.warn(warning);
        }
        let pool = self::runner::thread_pool(experiment.jobs.unwrap_or(0));
        let pool = pool.map_err(|error| Problem::new(error).at("--jobs"))?;
        let targets = [&experiment.csv, &experiment.series].map(Option::as_ref);
        outputs::check_all(&targets, inputs)?;
        let _locks = outputs::lock_all(&targets)?;
        let (mut collector, kept) = self.open(console, &pool)?;
        console.start_listening(false);

        let signals = &*console.signals;
        pool.in_place_scope(|scope| {
            let mut bar = ProgressIndicator::new(Some(runner.design.trial_count), "runs");
            let (mut last_result_at, mut has_warned) = (Instant::now(), false);
            let collect = |finished: Vec<Trial>| {
                for trial in finished {
                    collector.add(trial);
                    (last_result_at, has_warned) = (Instant::now(), false);
                }
                let done = collector.results.trial_count;
                bar.show(done);
                if experiment.is_tournament && !has_warned && last_result_at.elapsed() > SLOW_GAME {
                    has_warned = true;
                    bar.suspend(|| output.warn(&self.slow_game_warning(done)));
                }
                collector.flush()
            };
            let RunResult { problems, is_stuck } = runner.play_all(scope, kept, signals, collect);
            drop(bar);
            signals.end_if_interrupted();
            let reported = self.report(collector, problems, output);
            // Leaving the scope would wait for the stuck game, so exit here.
            if is_stuck {
                output.error(reported.err().unwrap_or_default());
                output.flush();
                signals.exit();
            }
            Ok(reported?)
        })
    }

    /// Opens the output files. With `--resume`, also reads the trials that are already finished.
    fn open(
        &self,
        console: &Console,
        pool: &ThreadPool,
    ) -> Result<(Collector<'_>, Finished), Problem> {
        let Self { experiment, runner, .. } = self;
        if let Some(path) = resume::table(experiment) {
            return resume::load_finished(path, runner, experiment, pool);
        }
        let create = |target: &Option<Target>| {
            let sink = target.as_ref().map(|target| outputs::create(target, &console.out));
            sink.map(|sink| Ok::<_, Problem>(sink?.open() as Box<dyn Write>)).transpose()
        };
        let (csv, series) = (create(&experiment.csv)?, create(&experiment.series)?);
        Ok((Collector::new(runner, experiment, csv, series), Finished::default()))
    }

    /// Closes the files and shows the results. `problems` are the errors that stopped the trials.
    fn report(
        &self,
        collector: Collector<'_>,
        problems: Problems,
        output: &mut Output,
    ) -> Result<(), Problems> {
        let Runner { design, config, .. } = &self.runner;
        let (results, written) = collector.close();
        output.show(&report::scene(design, *config, &results));
        self.report_panics(&results, output);
        match written {
            Err(WriteError::PipeClosed) => return Ok(()),
            Err(WriteError::Failed(problem)) => return Err(problem.into()),
            Ok(()) if results.trial_count < design.trial_count => {
                output.warn(&self.stopped_warning(results.trial_count));
            }
            Ok(()) => {}
        }
        problems.finish()
    }

    fn replay_command(&self, trial: u64) -> String {
        self.runner.config.replay_command(&self.runner.design.values(trial))
    }

    /// Reports a contender's panics as forfeits, and any other panic as an error.
    fn report_panics(&self, results: &Results, output: &mut Output) {
        for (contender, Panics { games, first: (trial, message) }) in &results.panics {
            let games = text::counted(games, "game");
            let first = format!("{message}\n  The first is: {}", self.replay_command(*trial));
            if let Some(name) = contender {
                output.warn(&Problem::new(format!("{name} forfeited {games} by a panic: {first}")));
            } else {
                output.fail(ExitStatus::Failed, Problem::new(format!("{games} panicked: {first}")));
            }
        }
    }

    fn slow_game_warning(&self, trial: u64) -> Problem {
        let (seconds, game) = (SLOW_GAME.as_secs(), self.replay_command(trial));
        let can_leave_out = self.runner.config.has_built_in(WITHOUT);
        let hint = if can_leave_out { "; --without NAME leaves one out" } else { "" };
        Problem::new(format!(
            "this game has taken over {seconds} s, so a contender may be stuck:\n  {game}\n  \
             Ctrl-C ends the tournament{hint}."
        ))
    }

    fn stopped_warning(&self, done: u64) -> Problem {
        let Self { experiment, runner: Runner { design, config, .. }, .. } = self;
        let stopped =
            format!("stopped after {done} of {}", text::counted(design.trial_count, "run"));
        if !config.has_built_in("csv") || !config.has_built_in("resume") {
            return Problem::new(stopped);
        }
        if !experiment.can_resume() {
            return Problem::new(format!("{stopped}; to be able to resume, use --csv FILE"));
        }
        let mut words = [&[config.program.to_owned()], &experiment.args[..]].concat();
        if !experiment.has_seed {
            words.extend(["--seed".into(), design.first_seed.to_string()]);
        }
        words.extend((!experiment.resumes).then(|| "--resume".into()));
        Problem::new(format!("{stopped}; to continue:\n  {}", shell_command(&words)))
    }
}
