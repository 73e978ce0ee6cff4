//! A progress bar on standard error. It appears only if the work takes a while.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const DELAY: Duration = Duration::from_millis(400);

pub struct ProgressIndicator {
    started: Instant,
    /// `None` if the end is not known.
    total: Option<u64>,
    unit: &'static str,
    drawn: Option<ProgressBar>,
}

impl ProgressIndicator {
    pub fn new(total: Option<u64>, unit: &'static str) -> Self {
        Self { started: Instant::now(), total, unit, drawn: None }
    }

    /// Hides the bar while `print` writes to the terminal.
    pub fn suspend(&self, print: impl FnOnce()) {
        match &self.drawn {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// Updates the bar. It is drawn only if standard error is a terminal.
    pub fn show(&mut self, done: u64) {
        if self.started.elapsed() < DELAY {
            return;
        }
        let bar = self.drawn.get_or_insert_with(|| {
            let template = match self.total {
                Some(_) => "{bar:30} {pos}/{len} {msg}, {eta} left; Ctrl-C stops",
                None => "{spinner} {pos} {msg}; Ctrl-C stops",
            };
            let bar = self.total.map_or_else(ProgressBar::no_length, ProgressBar::new);
            let style = ProgressStyle::with_template(template)
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            bar.with_style(style).with_message(self.unit).with_finish(ProgressFinish::AndClear)
        });
        bar.set_position(done);
    }
}
