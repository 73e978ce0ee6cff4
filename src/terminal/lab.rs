//! Experiments: many runs of a stepped game, with their statistics and their table.

mod design;
mod repeats;
mod report;
mod rows;
mod statistics;
mod trial;
mod trials;

use std::io::ErrorKind;
use std::path::PathBuf;

use tiltyard_patterns::engine::{InPlay, KindSpec, OutcomeSpec, Run, Stage, Values};
use tiltyard_patterns::plugin::Registry;

use self::design::Design;
use self::rows::Rows;
use self::statistics::Statistics;
use self::trials::Trials;
use super::cli::{Experiment, Target};
use super::console::Console;
use super::launch::Refusal;
use super::outputs;
use super::progress::Bar;
use crate::session::Voice;
use crate::{Problem, Problems, text};

/// An experiment whose every variant is known to start.
pub(super) struct Lab<'a> {
    experiment: &'a Experiment,
    trials: Trials<'a>,
    warnings: Vec<Problem>,
}

impl<'a> Lab<'a> {
    /// `problems` are those of the command line so far.
    pub fn plan(
        kind: &'a KindSpec,
        values: &Values,
        experiment: &'a Experiment,
        run: Run,
        registry: &'a Registry,
        mut problems: Problems,
    ) -> Result<Self, Refusal> {
        let check = |values: &Values| InPlay::check(kind, values, registry);
        let (mut varied, mut warnings) = (experiment.vary.clone(), Vec::new());
        for vary in &mut varied {
            let setting = vary.setting;
            let in_force =
                |value: &str| settings_in_force(kind, values, (setting, value), registry);
            warnings.extend(repeats::drop_from(vary, |a, b| {
                in_force(a).is_some_and(|a| Some(a) == in_force(b))
            }));
        }
        match problems.keep(Design::new(values, experiment.runs, &varied, check)) {
            Some(design) if problems.list().is_empty() => {
                let trials = Trials { kind, registry, design, run, is_stopped: false.into() };
                Ok(Self { experiment, trials, warnings })
            }
            _ => Err(Refusal::usage(problems)),
        }
    }

    /// Performs `--runs`. `inputs` are files that the table must not replace.
    pub fn conduct(
        self,
        console: &mut Console,
        inputs: &[PathBuf],
        voice: &mut Voice,
    ) -> Result<(), Refusal> {
        let Self { experiment: Experiment { csv, jobs, .. }, trials, warnings } = self;
        for warning in &warnings {
            voice.warn(warning);
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.unwrap_or(0)).build();
        let pool = pool.map_err(|error| Refusal::failed(Problem::new(error).at("--jobs")))?;
        let sink = csv.as_ref().map(|target| {
            outputs::check(target, inputs).and_then(|()| outputs::create(target, &console.out))
        });
        let mut rows =
            sink.transpose().map_err(Refusal::failed)?.map(|sink| Rows::new(sink.open()));
        console.take_over(false);

        let mut statistics = vec![Statistics::default(); trials.design.labels().len()];
        let total = trials.design.len();
        let (mut bar, mut done, mut written) = (Bar::new(Some(total), "runs"), 0, Ok(()));
        let played = trials.play_all(&pool, |finished| {
            if let (Some(rows), Ok(())) = (&mut rows, &written) {
                written = rows.write(&finished);
            }
            for trial in &finished {
                statistics[trial.variant].add(trial);
            }
            done += finished.len() as u64;
            bar.show(done);
            written.is_ok() && !console.signals.has_any()
        });
        drop(bar);
        console.signals.end_if_interrupted();

        voice.show(&report::scene(&trials.design, trials.run.limit(), &statistics));
        match written {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => return Ok(()),
            Err(error) => {
                let problem = Problem::new(format!("cannot write: {error}"));
                return Err(Refusal::failed(match csv {
                    Some(Target::File(path)) => problem.in_file(path.display()),
                    _ => problem.in_file("-"),
                }));
            }
            Ok(()) if done < total => {
                let total = text::counted(total, "run");
                voice.warn(&Problem::new(format!("stopped after {done} of {total}")));
            }
            Ok(()) => {}
        }
        played.map_err(Refusal::failed)
    }
}

/// The settings that the game reports when it is started with one more `given`, if it reports any.
fn settings_in_force(
    kind: &KindSpec,
    values: &Values,
    given: (&'static str, &str),
    registry: &Registry,
) -> Option<Vec<(&'static str, String)>> {
    let mut values = values.clone();
    values.given.insert(given.0, given.1.into());
    let started = InPlay::start(kind, &values, registry, &mut Stage::unseen()).ok()?;
    let settings = OutcomeSpec::from(started.game.outcome()).settings;
    settings.iter().any(|(name, _)| *name == given.0).then_some(settings)
}
