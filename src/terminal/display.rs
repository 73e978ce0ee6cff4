//! The terminal's observers, and the code that attaches them to the bus.

mod log;
mod series;
pub mod text;

use std::io::BufWriter;
use std::sync::Arc;

use anstream::ColorChoice;
use tiltyard_patterns::observer::BusControl;
use tiltyard_patterns::trace::PatternSet;
use tiltyard_session::host::{DisplayOptions, Displays, FailedStream};
use tiltyard_session::output::json::JsonLines;

use self::log::Log;
use self::series::Series;
use self::text::Text;
use super::console::Console;
use super::console::pager::Pager;
use super::files::sink::Sink;
#[cfg(feature = "tui")]
use super::signals::alternate_screen::AlternateScreen;
use crate::{Bus, Level, Problem};

const TEXT: &str = "text";
const ERRORS: &str = "errors";
const LOG: &str = "log";
const JSON: &str = "json";
/// The dashes keep this name from clashing with a plugin's observer.
const SERIES: &str = "--series";
pub const SCREEN: &str = "screen";

/// The destination of `--events` or `--series`.
pub struct DataOutput {
    pub sink: Sink,
    /// `None` for standard output.
    pub file: Option<String>,
}

/// Attaches the observers that match what the session wants to show.
pub struct Observers {
    /// Standard output, or `None` after a write to it has failed.
    out: Option<Sink>,
    err: Sink,
    pager: Pager,
    events: Option<(DataOutput, Level)>,
    series: Option<DataOutput>,
    /// The series observer is attached only once, so that the CSV heading is written only once.
    is_series_attached: bool,
    logger: Option<Arc<dyn ::log::Log>>,
    color: ColorChoice,
    is_at_terminal: bool,
    #[cfg(feature = "tui")]
    alternate_screen: Option<AlternateScreen>,
}

impl Observers {
    pub fn new(console: &Console, color: ColorChoice) -> Self {
        Self {
            out: Some(console.out.clone()),
            err: console.err.clone(),
            pager: console.pager.clone(),
            events: None,
            series: None,
            is_series_attached: false,
            logger: console.logger.clone(),
            color,
            is_at_terminal: console.is_at_terminal,
            #[cfg(feature = "tui")]
            alternate_screen: None,
        }
    }

    pub fn with_data(
        self,
        events: Option<(DataOutput, Level)>,
        series: Option<DataOutput>,
    ) -> Self {
        Self { events, series, ..self }
    }

    /// Returns an error if the full screen cannot be used.
    pub fn check_full_screen(&self, options: DisplayOptions) -> Result<(), Problem> {
        let has_terminal = self.is_at_terminal && self.out.as_ref().is_some_and(Sink::is_terminal);
        if cfg!(not(feature = "tui")) {
            Err(Problem::new("this program was built without the full screen (the feature 'tui')"))
        } else if has_terminal && !self.out.as_ref().is_some_and(Sink::supports_escapes) {
            Err(Problem::new(
                "the full screen needs a terminal that can move its cursor, and TERM is 'dumb'",
            ))
        } else if has_terminal && options.text.is_some() {
            Ok(())
        } else {
            Err(Problem::new("the full screen needs a terminal, for both input and output"))
        }
    }

    fn game_text(&self, options: DisplayOptions) -> Option<Text> {
        let (out, max_level) = (self.out.as_ref()?, options.text?);
        // With a logger, write unbuffered, so that log lines and game text appear in order.
        let buffer = if self.logger.is_some() { 0 } else { 1 << 16 };
        let writer = BufWriter::with_capacity(buffer, out.open());
        let (levels, has_color) = (Level::Summary..=max_level, out.has_color(self.color));
        Some(Text::new(writer, levels, options.xray, has_color, self.pager.clone()))
    }

    fn error_text(&self) -> Text {
        let writer = BufWriter::with_capacity(0, self.err.open());
        let (levels, has_color) = (Level::Error..=Level::Warn, self.err.has_color(self.color));
        Text::new(writer, levels, PatternSet::default(), has_color, self.pager.clone())
    }
}

impl Displays for Observers {
    fn attach(&mut self, options: DisplayOptions, bus: &mut Bus) -> Result<(), Problem> {
        if options.is_full_screen {
            self.check_full_screen(options)?;
            self.pager.release();
        }
        bus.flush();
        #[cfg(feature = "tui")]
        if !options.is_full_screen {
            self.alternate_screen = None;
        } else if self.alternate_screen.is_none() {
            let failed = |error| Problem::new(format!("cannot open the full screen: {error}"));
            self.alternate_screen = Some(AlternateScreen::enter().map_err(failed)?);
        }

        for name in [TEXT, ERRORS, LOG] {
            bus.detach(name);
        }
        // The full screen has its own observer, and no other may write to the terminal.
        if !options.is_full_screen {
            bus.detach(SCREEN);
            if let Some(text) = self.game_text(options) {
                // ANCHOR: attach
                bus.attach(TEXT, Box::new(text));
                // ANCHOR_END: attach
            }
            bus.attach(ERRORS, Box::new(self.error_text()));
        }
        if let Some(logger) = &self.logger
            && !(options.is_full_screen && self.err.is_terminal())
        {
            bus.attach(LOG, Box::new(Log { logger: logger.clone() }));
        }
        if let Some((DataOutput { sink, .. }, level)) = &self.events {
            bus.attach(JSON, Box::new(JsonLines::new(sink.open(), *level, options.xray)));
        }
        if let Some(DataOutput { sink, .. }) = &self.series
            && !std::mem::replace(&mut self.is_series_attached, true)
        {
            bus.attach(SERIES, Box::new(Series::new(sink.open())));
        }
        Ok(())
    }

    fn remove_failed(&mut self, observer: &str) -> Option<FailedStream> {
        let output = || FailedStream { stream: "standard output".into(), is_main_output: true };
        let other = |stream| FailedStream { stream, is_main_output: false };
        match observer {
            TEXT => self.out.take().map(|_| output()),
            JSON => Some(self.events.take()?.0.file.map_or_else(output, other)),
            SERIES => Some(self.series.take()?.file.map_or_else(output, other)),
            ERRORS => Some(other("standard error".into())),
            name => Some(other(format!("the observer '{name}'"))),
        }
    }
}
