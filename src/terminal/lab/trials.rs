//! Plays an experiment's trials on all cores, and hands them over in a fixed order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use rayon::iter::{ParallelBridge, ParallelIterator};
use tiltyard_patterns::engine::{InPlay, KindSpec, Run, Stage};
use tiltyard_patterns::plugin::Registry;

use super::design::Design;
use super::trial::Trial;
use crate::Problems;

/// How often the trials so far are handed over.
const TICK: Duration = Duration::from_millis(50);

/// What the threads share.
pub(super) struct Trials<'a> {
    pub kind: &'a KindSpec,
    pub registry: &'a Registry,
    pub design: Design,
    /// How long each may run.
    pub run: Run,
    pub is_stopped: AtomicBool,
}

impl Trials<'_> {
    /// Plays the trial with this number. It gives nothing if the experiment is stopped meanwhile.
    fn play(&self, number: u64) -> Option<Result<Trial, Problems>> {
        let (variant, values) = self.design.trial(number);
        let (stage, mut run) = (&mut Stage::unseen(), self.run);
        let mut started = match InPlay::start(self.kind, &values, self.registry, stage) {
            Ok(started) => started,
            Err(problems) => return Some(Err(problems)),
        };
        while run.next_cycle(&*started.game) {
            if self.is_stopped.load(Relaxed) {
                return None;
            }
            started.step(stage);
        }
        let (has_ended, outcome) = (started.game.is_over(), started.game.outcome().into());
        Some(Ok(Trial { seed: values.seed, variant, run, has_ended, outcome }))
    }

    /// Plays every trial on `pool`. At each tick `take` gets those that are next in order, and says
    /// whether to go on.
    pub fn play_all(
        &self,
        pool: &rayon::ThreadPool,
        mut take: impl FnMut(Vec<Trial>) -> bool,
    ) -> Result<(), Problems> {
        let (sender, finished) = channel();
        // Nothing is ever sent on this one: it closes when the last run is done.
        let (working, done) = channel::<()>();
        let (mut waiting, mut next, mut problems) = (BTreeMap::new(), 0, Problems::new());
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| {
                let numbers = (0..self.design.len()).take_while(|_| !self.is_stopped.load(Relaxed));
                numbers.par_bridge().for_each(|number| {
                    _ = self.play(number).map(|run| sender.send((number, run)).ok());
                });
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
