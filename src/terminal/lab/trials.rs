//! Plays an experiment's trials on all cores, and hands them over in a fixed order.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use rayon::iter::{ParallelBridge, ParallelIterator};
use tiltyard_patterns::engine::{InPlay, Stage};

use super::design::Design;
use super::series::Recorder;
use super::subject::{Subject, guarded};
use super::trial::Trial;
use crate::Problems;

/// How often the trials so far are handed over.
const TICK: Duration = Duration::from_millis(50);

/// What the threads share.
pub(super) struct Trials<'a> {
    pub subject: Subject<'a>,
    pub design: Design,
    pub has_series: bool,
    pub is_stopped: AtomicBool,
}

/// The trials that an earlier run has finished.
#[derive(Default)]
pub(super) struct Finished {
    /// All before this one have been handed over.
    pub next: u64,
    /// If there is a series, these lack theirs. They are played again, unless a stop comes first.
    pub later: BTreeMap<u64, Trial>,
}

impl Trials<'_> {
    /// Plays the trial with this number. It gives nothing if the experiment is stopped meanwhile.
    pub fn play(&self, number: u64) -> Result<Option<Trial>, Problems> {
        let (Subject { kind, registry, mut run, .. }, values) =
            (self.subject, self.design.values(number));
        let mut series = self.has_series.then(|| Recorder::new(&self.design, number));
        let mut in_play = None;
        let played = guarded(|stage: &mut Stage| -> Result<_, Problems> {
            let started = in_play.insert(InPlay::start(kind, &values, registry, stage)?);
            loop {
                series.iter_mut().try_for_each(|it| it.record(&*started.game, run.done()))?;
                if !run.next_cycle(&*started.game) {
                    return Ok(Some((started.game.is_over(), started.game.outcome().into())));
                } else if self.is_stopped.load(Relaxed) {
                    return Ok(None);
                }
                started.step(stage);
            }
        });
        let (has_ended, outcome, panic) = match played {
            Ok(played) => match played? {
                Some((has_ended, outcome)) => (has_ended, Some(outcome), None),
                None => return Ok(None),
            },
            // The game is half changed, so even asking it for its settings may panic.
            Err(panic) => {
                let outcome = guarded(|_| in_play.map(|it: InPlay| it.game.outcome().into()));
                (false, outcome.ok().flatten(), Some(panic))
            }
        };
        let series = series.map(Recorder::finish).transpose()?;
        Ok(Some(Trial { number, cycles: run.done(), has_ended, outcome, panic, series }))
    }

    /// Plays every trial that is not `kept` on `pool`. At each tick `take` gets those that are next
    /// in order, and says whether to go on.
    pub fn play_all(
        &self,
        pool: &rayon::ThreadPool,
        Finished { mut next, later }: Finished,
        mut take: impl FnMut(Vec<Trial>) -> bool,
    ) -> Result<(), Problems> {
        let (mut waiting, mut spare) =
            if self.has_series { (BTreeMap::new(), later) } else { (later, BTreeMap::new()) };
        let (sender, finished) = channel();
        // Nothing is ever sent on this one: it closes when the last run is done.
        let (working, done) = channel::<()>();
        let (kept, mut problems) =
            (waiting.keys().copied().collect::<BTreeSet<_>>(), Problems::new());
        let numbers = (next..self.design.trials).filter(|number| !kept.contains(number));
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| {
                numbers.take_while(|_| !self.is_stopped.load(Relaxed)).par_bridge().for_each(
                    |number| {
                        if let Some(played) = self.play(number).transpose() {
                            _ = sender.send(played);
                        }
                    },
                );
                drop(working);
            });
            let mut is_last = false;
            while !is_last {
                is_last = done.recv_timeout(TICK) != Err(RecvTimeoutError::Timeout);
                let played = finished.try_iter().filter_map(|played| problems.keep(played));
                waiting.extend(played.map(|trial| (trial.number, trial)));
                if is_last {
                    for (number, trial) in spare.split_off(&next) {
                        waiting.entry(number).or_insert(trial);
                    }
                }
                let mut ready = Vec::new();
                // After a stop, runs that finished behind an unfinished one are kept too.
                while let Some(first) =
                    waiting.first_entry().filter(|first| is_last || *first.key() == next)
                {
                    ready.push(first.remove());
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
