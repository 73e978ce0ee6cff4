//! Plays an experiment's trials on all cores, and delivers them in a fixed order.

use std::collections::{BTreeMap, BTreeSet};
use std::panic;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use rayon::iter::{ParallelBridge, ParallelIterator};
use tiltyard_patterns::engine::{Environment, GameInstance};

use super::design::Design;
use super::trial::{GameConfig, SeriesRecorder, Trial, catch_panic};
use crate::Problems;
use crate::terminal::signals::{GRACE_PERIOD, Signals};

/// The name of the worker threads. Their panics are caught, and reported with the results.
const THREAD_NAME: &str = "trial";

/// How often the finished trials are delivered.
const DELIVERY_INTERVAL: Duration = Duration::from_millis(50);

/// The state that all worker threads share.
pub struct Runner<'a> {
    pub config: GameConfig<'a>,
    pub design: Design,
    pub has_series: bool,
    /// A hash of the program for the rows' checksums, or 0 without `--csv`.
    pub program_hash: u64,
    pub is_stopped: AtomicBool,
}

/// The trials that an earlier command has finished.
#[derive(Default)]
pub struct Finished {
    /// All trials before this number have been delivered.
    pub next: u64,
    /// The finished trials that come after a gap.
    pub later: BTreeMap<u64, Trial>,
}

pub struct RunResult {
    pub problems: Problems,
    /// Whether a game ignored the request to stop. Its thread may never end.
    pub is_stuck: bool,
}

impl Runner<'_> {
    /// Plays one trial. Returns `None` if the experiment is stopped before the trial ends.
    pub fn play(&self, number: u64) -> Result<Option<Trial>, Problems> {
        let GameConfig { kind, registry, mut run, .. } = self.config;
        let values = self.design.values(number);
        let mut series = self.has_series.then(|| SeriesRecorder::new(&self.design, number));
        let mut instance = None;
        let played = catch_panic(|env: &mut Environment| -> Result<_, Problems> {
            let started = instance.insert(GameInstance::start(kind, &values, registry, env)?);
            loop {
                if let Some(series) = &mut series {
                    series.record(&*started.game, run.done())?;
                }
                if !run.next_cycle(&*started.game) {
                    return Ok(Some((started.game.is_over(), started.game.outcome())));
                } else if self.is_stopped.load(Relaxed) {
                    return Ok(None);
                }
                started.step(env);
            }
        });
        let (has_ended, outcome, panic) = match played {
            Ok(played) => match played? {
                Some((has_ended, outcome)) => (has_ended, Some(outcome), None),
                None => return Ok(None),
            },
            // The game may be in an inconsistent state, so even asking for its outcome may panic.
            Err(panic) => {
                let outcome = catch_panic(|_| instance.map(|old: GameInstance| old.game.outcome()));
                (false, outcome.ok().flatten(), Some(panic))
            }
        };
        let series = series.map(SeriesRecorder::finish).transpose()?;
        Ok(Some(Trial { number, cycles: run.done(), has_ended, outcome, panic, series }))
    }

    /// Plays every unfinished trial, until all are done or a signal arrives.
    ///
    /// Calls `deliver` regularly with the next trials in order, and stops if it returns `false`.
    pub fn play_all<'scope>(
        &'scope self,
        scope: &rayon::Scope<'scope>,
        Finished { mut next, later: mut waiting }: Finished,
        signals: &Signals,
        mut deliver: impl FnMut(Vec<Trial>) -> bool,
    ) -> RunResult {
        let (sender, finished) = channel();
        // Nothing is sent on this channel. It closes when the last trial is done.
        let (working, done) = channel::<()>();
        let kept: BTreeSet<_> = waiting.keys().copied().collect();
        let numbers = (next..self.design.trial_count).filter(move |number| !kept.contains(number));
        scope.spawn(move |_| {
            let numbers = numbers.take_while(|_| !self.is_stopped.load(Relaxed)).par_bridge();
            let played = numbers.filter_map(|number| self.play(number).transpose());
            played.for_each(|trial| _ = sender.send(trial));
            drop(working);
        });
        let (mut problems, mut signalled_at) = (Problems::new(), None);
        loop {
            let is_done = done.recv_timeout(DELIVERY_INTERVAL) != Err(RecvTimeoutError::Timeout);
            let is_stuck = !is_done
                && signals.has_any()
                && signalled_at.get_or_insert_with(Instant::now).elapsed() > GRACE_PERIOD;
            let played = finished.try_iter().filter_map(|played| problems.keep(played));
            waiting.extend(played.map(|trial| (trial.number, trial)));
            let mut ready = Vec::new();
            // After a stop, also deliver the trials that come after an unfinished one.
            while let Some(first) =
                waiting.first_entry().filter(|first| is_done || is_stuck || *first.key() == next)
            {
                ready.push(first.remove());
                next += 1;
            }
            if !deliver(ready) || signals.has_any() || !problems.list().is_empty() {
                self.is_stopped.store(true, Relaxed);
            }
            if is_done || is_stuck {
                return RunResult { problems, is_stuck };
            }
        }
    }
}

/// Creates the worker threads. Their panics are not printed, because there may be thousands.
pub fn thread_pool(count: usize) -> Result<rayon::ThreadPool, rayon::ThreadPoolBuildError> {
    static HOOK: std::sync::Once = std::sync::Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if std::thread::current().name() != Some(THREAD_NAME) {
                report(panic);
            }
        }));
    });
    rayon::ThreadPoolBuilder::new().num_threads(count).thread_name(|_| THREAD_NAME.into()).build()
}
