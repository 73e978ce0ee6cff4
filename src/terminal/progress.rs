//! A progress bar on standard error, which appears only once work has taken a while.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const DELAY: Duration = Duration::from_millis(400);

pub(super) struct Bar {
    started: Instant,
    /// `None` if the end is not known.
    total: Option<u64>,
    unit: &'static str,
    drawn: Option<ProgressBar>,
}

impl Bar {
    pub fn new(total: Option<u64>, unit: &'static str) -> Self {
        Self { started: Instant::now(), total, unit, drawn: None }
    }

    /// Lets `print` write to the terminal, with the bar out of its way.
    pub fn suspend(&self, print: impl FnOnce()) {
        match &self.drawn {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// Draws nothing unless standard error is a terminal.
    pub fn show(&mut self, done: u64) {
        if self.started.elapsed() < DELAY {
            return;
        }
        let bar = self.drawn.get_or_insert_with(|| {
            let (bar, template) = match self.total {
                Some(total) => (
                    ProgressBar::new(total),
                    "{bar:30} {pos}/{len} {msg}, {eta} left; Ctrl-C stops",
                ),
                None => (ProgressBar::no_length(), "{spinner} {pos} {msg}; Ctrl-C stops"),
            };
            let style = ProgressStyle::with_template(template)
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            bar.with_style(style).with_message(self.unit).with_finish(ProgressFinish::AndClear)
        });
        bar.set_position(done);
    }
}
