//! Experiments: many runs of a stepped game, with their statistics and their table.

mod design;
mod report;
mod rows;
mod statistics;
mod trial;
mod trials;

use std::io::ErrorKind;
use std::path::PathBuf;

use tiltyard_patterns::engine::{InPlay, KindSpec, Run, Values};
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
        match problems.keep(Design::new(values, experiment, check)) {
            Some(design) if problems.list().is_empty() => {
                let trials = Trials { kind, registry, design, run, is_stopped: false.into() };
                Ok(Self { experiment, trials })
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
        let Self { experiment: Experiment { csv, jobs, .. }, trials } = self;
        let sink = csv.as_ref().map(|target| outputs::create(target, &console.out, inputs));
        let mut rows =
            sink.transpose().map_err(Refusal::failed)?.map(|sink| Rows::new(sink.open()));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.unwrap_or(0)).build();
        let pool = pool.map_err(|error| Refusal::failed(Problem::new(error).at("--jobs")))?;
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
