//! Running a stepped game for many cycles, with the text display.

use std::time::{Duration, Instant};

use tiltyard_patterns::observer::Wiring;

use super::display::Progress;
use super::session::{Halt, Session};
use crate::{Cycles, Problem, text};

/// How often a slow run shows what it has, and so finds out if its reader has gone.
const FLUSH_EVERY: Duration = Duration::from_millis(100);

impl Session<'_> {
    pub(super) fn run(&mut self, cycles: Cycles) -> Result<(), Halt> {
        let was_quiet = std::mem::replace(&mut self.displays.is_quiet, self.options.is_quiet);
        self.displays.attach(&mut self.bus);
        let limit = self.options.limit(cycles);
        let done = self.run_up_to(limit, cycles != Cycles::All);

        let is_shown = done > 0 && self.options.show_every.is_some_and(|every| done % every == 0);
        if !is_shown {
            self.with_game(|game, cx| game.show(cx));
        }
        if self.is_over() || self.options.cycles.is_some() || self.options.is_quiet {
            self.with_game(|game, cx| game.summarise(cx));
        }
        self.displays.is_quiet = was_quiet;
        self.displays.attach(&mut self.bus);
        self.check_up()?;

        let is_interrupted = self.console.signals.take_interrupt();
        let reason = match cycles {
            _ if self.is_over() => return Ok(()),
            _ if is_interrupted => "by Ctrl-C",
            Cycles::All => "by --max-cycles",
            _ => return Ok(()),
        };
        let remark = format!(
            "Stopped {reason} after {}; the game has not ended.",
            text::counted(done, "cycle")
        );
        if was_quiet || self.options.has_data_on_stdout() {
            self.warn(&Problem::new(remark));
        } else {
            self.say(remark);
        }
        Ok(())
    }

    pub(super) fn is_over(&self) -> bool {
        self.world.active().is_none_or(|active| active.game.is_over())
    }

    /// Gives the cycles that were run before the limit, the end, a signal or the loss of the output.
    fn run_up_to(&mut self, limit: u64, expects_limit: bool) -> u64 {
        let mut progress = Progress::new(expects_limit.then_some(limit), "cycles");
        let (mut done, mut flushed) = (0, Instant::now());
        while done < limit
            && !self.is_over()
            && !self.console.signals.has_any()
            && self.check_up().is_ok()
        {
            done += 1;
            let is_shown = self.options.show_every.is_some_and(|every| done % every == 0);
            self.with_game(|game, cx| {
                game.step(cx);
                if is_shown {
                    game.show(cx);
                }
            });
            if flushed.elapsed() >= FLUSH_EVERY {
                flushed = Instant::now();
                self.bus.flush();
                if self.displays.wants_progress() {
                    progress.show(done);
                }
            }
        }
        done
    }
}
