//! The terminal's observers, and which of them are on the bus just now.

mod json;
mod log;
mod series;
mod text;

use std::io::BufWriter;
use std::sync::Arc;

use anstream::ColorChoice;
use tiltyard_patterns::observer::Wiring;
use tiltyard_patterns::trace::Patterns;

use self::json::JsonLines;
use self::log::Log;
use self::series::Series;
use self::text::Text;
#[cfg(feature = "tui")]
pub(super) use self::text::color_of;
use super::console::Console;
#[cfg(feature = "tui")]
use super::full_screen;
use super::pager::Pager;
use super::sink::Sink;
use crate::{Bus, Level, Problem};
use tiltyard_session::host::{Displays, Loss, Showing};

const TEXT: &str = "text";
const ERRORS: &str = "errors";
const LOG: &str = "log";
const JSON: &str = "json";
/// No plugin's observer can have this name.
const SERIES: &str = "--series";
pub(super) const SCREEN: &str = "screen";

/// Where `--events` or `--series` go.
pub(super) struct DataOutput {
    pub sink: Sink,
    /// `None` for standard output.
    pub file: Option<String>,
}

pub(super) struct Observers {
    /// `None` once it has failed.
    out: Option<Sink>,
    err: Sink,
    pager: Pager,
    events: Option<(DataOutput, Level)>,
    series: Option<DataOutput>,
    /// The series has one heading, and so one observer from first to last.
    is_series_attached: bool,
    logger: Option<Arc<dyn ::log::Log>>,
    color: ColorChoice,
    is_at_terminal: bool,
    #[cfg(feature = "tui")]
    full_screen: Option<full_screen::FullScreen>,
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
            full_screen: None,
        }
    }

    pub fn with_data(
        self,
        events: Option<(DataOutput, Level)>,
        series: Option<DataOutput>,
    ) -> Self {
        Self { events, series, ..self }
    }

    /// Whether there can be a full screen in place of what is `showing`.
    pub fn allow_full_screen(&self, showing: Showing) -> Result<(), Problem> {
        let has_terminal = self.is_at_terminal && self.out.as_ref().is_some_and(Sink::is_terminal);
        if cfg!(not(feature = "tui")) {
            Err(Problem::new("this program was built without the full screen (the feature 'tui')"))
        } else if has_terminal && !self.out.as_ref().is_some_and(Sink::is_capable) {
            Err(Problem::new(
                "the full screen needs a terminal that can move its cursor, and TERM is 'dumb'",
            ))
        } else if has_terminal && showing.text.is_some() {
            Ok(())
        } else {
            Err(Problem::new("the full screen needs a terminal, for both input and output"))
        }
    }

    fn game_text(&self, showing: Showing) -> Option<Text> {
        let (out, most) = (self.out.as_ref()?, showing.text?);
        // A log's lines come between the game's own only if those are not held back.
        let buffer = if self.logger.is_some() { 0 } else { 1 << 16 };
        let writer = BufWriter::with_capacity(buffer, out.open());
        Some(Text::new(
            writer,
            Level::Summary..=most,
            showing.xray,
            out.has_color(self.color),
            self.pager.clone(),
        ))
    }

    fn error_text(&self) -> Text {
        let writer = BufWriter::with_capacity(0, self.err.open());
        Text::new(
            writer,
            Level::Error..=Level::Warn,
            Patterns::default(),
            self.err.has_color(self.color),
            self.pager.clone(),
        )
    }
}

impl Displays for Observers {
    fn attach(&mut self, showing: Showing, bus: &mut Bus) -> Result<(), Problem> {
        if showing.is_full_screen {
            self.allow_full_screen(showing)?;
            self.pager.release();
        }
        bus.flush();
        #[cfg(feature = "tui")]
        full_screen::switch(&mut self.full_screen, showing.is_full_screen)?;

        for name in [TEXT, ERRORS, LOG] {
            bus.detach(name);
        }
        // The full screen has an observer of its own, and nothing else may write over it.
        if !showing.is_full_screen {
            bus.detach(SCREEN);
            if let Some(text) = self.game_text(showing) {
                bus.attach(TEXT, Box::new(text));
            }
            bus.attach(ERRORS, Box::new(self.error_text()));
        }
        if let Some(logger) = &self.logger
            && !(showing.is_full_screen && self.err.is_terminal())
        {
            bus.attach(LOG, Box::new(Log { logger: logger.clone() }));
        }
        if let Some((DataOutput { sink, .. }, level)) = &self.events {
            bus.attach(JSON, Box::new(JsonLines::new(sink.open(), *level, showing.xray)));
        }
        if let Some(DataOutput { sink, .. }) = &self.series
            && !std::mem::replace(&mut self.is_series_attached, true)
        {
            bus.attach(SERIES, Box::new(Series::new(sink.open())));
        }
        Ok(())
    }

    fn lose(&mut self, observer: &str) -> Option<Loss> {
        let output = || Loss { stream: "standard output".into(), is_vital: true };
        let other = |stream| Loss { stream, is_vital: false };
        match observer {
            TEXT => self.out.take().map(|_| output()),
            JSON => Some(self.events.take()?.0.file.map_or_else(output, other)),
            SERIES => Some(self.series.take()?.file.map_or_else(output, other)),
            ERRORS => Some(other("standard error".into())),
            plugins => Some(other(format!("the observer '{plugins}'"))),
        }
    }
}
