//! Experiments: many runs of a stepped game on all cores, reported in a fixed order.

mod design;
mod report;
mod rows;
mod statistics;

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use rayon::iter::{ParallelBridge, ParallelIterator};
use tiltyard_patterns::game::{OutcomeSpec, Values};
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::world::InPlay;

use self::design::Design;
use self::rows::Rows;
use self::statistics::Statistics;
use super::display::Progress;
use super::session::{Halt, Session};
use crate::{Bus, Cycles, GameKind, Problem, Problems, Seed, text};

/// How often the rows so far are written out.
const TICK: Duration = Duration::from_millis(50);

/// One finished run.
struct Run {
    seed: Seed,
    variant: usize,
    limit: u64,
    cycles: u64,
    has_ended: bool,
    outcome: OutcomeSpec,
}

/// What the threads share.
struct Experiment<'a> {
    kind: &'a GameKind,
    registry: &'a Registry,
    design: Design,
    limit: u64,
    is_stopped: AtomicBool,
}

impl Experiment<'_> {
    /// Plays the run with this number. It gives nothing if the experiment is stopped meanwhile.
    fn play(&self, number: u64) -> Option<Result<Run, Problems>> {
        let (variant, values) = self.design.run(number);
        let mut bus = Bus::new();
        let mut started = match InPlay::start(self.kind, &values, self.registry, &mut bus) {
            Ok(started) => started,
            Err(problems) => return Some(Err(problems)),
        };
        started.with(&mut bus, |game, cx| {
            let mut cycles = 0;
            while cycles < self.limit && !game.is_over() {
                if self.is_stopped.load(Relaxed) {
                    return None;
                }
                game.step(cx);
                cycles += 1;
            }
            let (has_ended, outcome) = (game.is_over(), game.outcome().into());
            Some(Ok(Run {
                seed: values.seed,
                variant,
                limit: self.limit,
                cycles,
                has_ended,
                outcome,
            }))
        })
    }

    /// Plays every run on `pool`. At each tick `take` gets those that are next in order, and says
    /// whether to go on.
    fn conduct(
        &self,
        pool: &rayon::ThreadPool,
        mut take: impl FnMut(Vec<Run>) -> bool,
    ) -> Result<(), Problems> {
        let (sender, finished) = channel();
        // Nothing is ever sent on this one: it closes when the last run is done.
        let (working, done) = channel::<()>();
        let (mut waiting, mut next, mut problems) = (BTreeMap::new(), 0, Problems::new());
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| {
                let numbers = (0..self.design.len()).take_while(|_| !self.is_stopped.load(Relaxed));
                numbers
                    .par_bridge()
                    .for_each(|number| _ = self.play(number).map(|run| sender.send((number, run))));
                drop(working);
            });
            let mut is_last = false;
            while !is_last {
                is_last = done.recv_timeout(TICK) != Err(RecvTimeoutError::Timeout);
                waiting.extend(finished.try_iter());
                let mut ready = Vec::new();
                // After a stop, runs that finished behind an unfinished one are kept too.
                while let Some(first) =
                    waiting.first_entry().filter(|first| is_last || *first.key() == next)
                {
                    ready.extend(problems.keep(first.remove()));
                    next += 1;
                }
                if !take(ready) || !problems.list().is_empty() {
                    self.is_stopped.store(true, Relaxed);
                }
            }
        });
        problems.finish()
    }
}

impl Session<'_> {
    /// Performs `--runs`. `problems` are those of the shell's own flags.
    pub(super) fn experiment(
        &mut self,
        kind: &GameKind,
        values: &Values,
        mut problems: Problems,
    ) -> Result<(), Halt> {
        let design = problems.keep(Design::new(kind, values, &self.options, |values| {
            self.try_start(kind, values).map(drop)
        }));
        problems.clone().finish().map_err(Halt::Usage)?;
        let design = design.ok_or(Halt::Usage(problems))?;
        let csv = self.options.csv.clone();
        let mut rows = csv
            .as_ref()
            .map(|path| self.create_output(path).map(Rows::new))
            .transpose()
            .map_err(Halt::failed)?;
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(self.options.jobs.unwrap_or(0)).build();
        let pool = pool.map_err(|error| Halt::failed(Problem::new(error).at("--jobs")))?;
        self.take_over_console(false);

        let mut statistics = vec![Statistics::default(); design.labels().len()];
        let (total, limit) =
            (design.len(), self.options.limit(self.options.cycles.unwrap_or(Cycles::All)));
        let experiment =
            Experiment { kind, registry: self.registry, design, limit, is_stopped: false.into() };
        let (mut progress, mut done, mut written) = (Progress::new(Some(total), "runs"), 0, Ok(()));
        let conducted = experiment.conduct(&pool, |runs| {
            if let (Some(rows), Ok(())) = (&mut rows, &written) {
                written = rows.write(&runs);
            }
            for run in &runs {
                statistics[run.variant].add(run);
            }
            done += runs.len() as u64;
            progress.show(done);
            written.is_ok() && !self.console.signals.has_any()
        });
        drop(progress);

        self.show(&report::scene(&experiment.design, limit, &statistics));
        match (written, csv) {
            (Err(error), _) if error.kind() == ErrorKind::BrokenPipe => return Ok(()),
            (Err(error), Some(path)) => {
                return Err(Halt::failed(
                    Problem::new(format!("cannot write: {error}")).in_file(path.display()),
                ));
            }
            _ if done < total => self.warn(&Problem::new(format!(
                "stopped after {done} of {}",
                text::counted(total, "run")
            ))),
            _ => {}
        }
        conducted.map_err(Halt::Failed)
    }
}
