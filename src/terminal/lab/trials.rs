//! Plays an experiment's trials on all cores, and hands them over in a fixed order.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use rayon::iter::{ParallelBridge, ParallelIterator};
use tiltyard_patterns::engine::{InPlay, Stage};

use super::design::Design;
use super::series::Recorder;
use super::subject::{Subject, guarded};
use super::trial::Trial;
use crate::Problems;
use crate::terminal::signals::{GRACE_PERIOD, Signals};

/// How often the trials so far are handed over.
const TICK: Duration = Duration::from_millis(50);

/// What the threads share.
pub(super) struct Trials<'a> {
    pub subject: Subject<'a>,
    pub design: Design,
    pub has_series: bool,
    /// A hash of the code that plays them, if a table needs it.
    pub program_hash: u64,
    pub is_stopped: AtomicBool,
}

/// The trials that an earlier run has finished.
#[derive(Default)]
pub(super) struct Finished {
    /// All before this one have been handed over.
    pub next: u64,
    /// Those after a gap.
    pub later: BTreeMap<u64, Trial>,
}

/// How a call of [`Trials::play_all`] ended.
pub(super) struct Ending {
    pub problems: Problems,
    /// Whether a game ignored the stop. Its thread may never end.
    pub is_stuck: bool,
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
                    return Ok(Some((started.game.is_over(), started.game.outcome())));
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
                let outcome = guarded(|_| in_play.map(|it: InPlay| it.game.outcome()));
                (false, outcome.ok().flatten(), Some(panic))
            }
        };
        let series = series.map(Recorder::finish).transpose()?;
        Ok(Some(Trial { number, cycles: run.done(), has_ended, outcome, panic, series }))
    }

    /// Plays every trial that is not finished yet. At each tick `take` gets those that are next in
    /// order, and returns whether to go on. A signal stops the trials too.
    pub fn play_all<'scope>(
        &'scope self,
        scope: &rayon::Scope<'scope>,
        Finished { mut next, later: mut waiting }: Finished,
        signals: &Signals,
        mut take: impl FnMut(Vec<Trial>) -> bool,
    ) -> Ending {
        let (sender, finished) = channel();
        // Nothing is ever sent on this one: it closes when the last run is done.
        let (working, done) = channel::<()>();
        let kept: BTreeSet<_> = waiting.keys().copied().collect();
        let numbers = (next..self.design.trials).filter(move |number| !kept.contains(number));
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
        let (mut problems, mut signalled_at) = (Problems::new(), None);
        loop {
            let is_done = done.recv_timeout(TICK) != Err(RecvTimeoutError::Timeout);
            let is_stuck = !is_done
                && signals.has_any()
                && signalled_at.get_or_insert_with(Instant::now).elapsed() > GRACE_PERIOD;
            let played = finished.try_iter().filter_map(|played| problems.keep(played));
            waiting.extend(played.map(|trial| (trial.number, trial)));
            let mut ready = Vec::new();
            // After a stop, runs that finished behind an unfinished one are kept too.
            while let Some(first) =
                waiting.first_entry().filter(|first| is_done || is_stuck || *first.key() == next)
            {
                ready.push(first.remove());
                next += 1;
            }
            if !take(ready) || signals.has_any() || !problems.list().is_empty() {
                self.is_stopped.store(true, Relaxed);
            }
            if is_done || is_stuck {
                return Ending { problems, is_stuck };
            }
        }
    }
}
