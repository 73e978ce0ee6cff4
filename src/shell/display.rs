//! The shell's observers, and which of them are on the bus just now.

mod json;
mod log;
mod progress;
mod text;

use std::fmt::{self, Display};
use std::io::{BufWriter, Write};

use anstream::ColorChoice;
use tiltyard_patterns::observer::Wiring;
use tiltyard_patterns::plugin::Registry;

use self::json::JsonLines;
use self::log::Log;
pub(super) use self::progress::Progress;
use self::text::Text;
#[cfg(feature = "tui")]
pub(super) use self::text::color_of;
use super::console::{Console, Sink};
use super::options::{Options, is_dash};
use crate::{Bus, Extension, GameKind, Level, Pattern};

const TEXT: &str = "text";
const ERRORS: &str = "errors";
const LOG: &str = "log";
const JSON: &str = "json";
pub(super) const SCREEN: &str = "screen";

/// The names that the shell's observers have on the bus.
pub(super) const NAMES: [&str; 6] = [TEXT, ERRORS, LOG, JSON, SCREEN, "recorder"];

/// Where an observer wrote to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Stream {
    StandardOutput,
    Other(String),
}

impl Display for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StandardOutput => f.write_str("standard output"),
            Self::Other(name) => f.write_str(name),
        }
    }
}

pub(super) struct Displays {
    /// `None` while standard output carries data, and once it has failed.
    out: Option<Sink>,
    err: Sink,
    log_filter: Option<String>,
    color: ColorChoice,
    json_stream: Stream,
    pub xray: Vec<Pattern>,
    pub is_quiet: bool,
}

impl Displays {
    pub fn new(console: &Console, registry: &Registry) -> Self {
        let games: Vec<_> = registry.catalogue::<GameKind>().iter().map(Extension::name).collect();
        Self {
            out: Some(console.out.clone()),
            err: console.err.clone(),
            log_filter: console.log_filter.as_ref().map(|filter| log::expand(filter, &games)),
            color: ColorChoice::Auto,
            json_stream: Stream::StandardOutput,
            xray: Vec::new(),
            is_quiet: false,
        }
    }

    pub fn configure(&mut self, options: &Options) {
        self.out.take_if(|_| options.has_data_on_stdout());
        self.color = options.color;
        self.xray.clone_from(&options.xray);
        self.is_quiet = options.is_quiet && options.cycles.is_some() && options.runs.is_none();
    }

    /// Puts the observers that write text on the bus, in place of any that were there.
    pub fn attach(&self, bus: &mut Bus) {
        bus.detach(TEXT);
        if let Some(out) = &self.out {
            bus.attach(TEXT, Box::new(self.game_text(out)));
        }
        bus.attach(ERRORS, Box::new(self.error_text()));
        if let Some(filter) = &self.log_filter {
            bus.attach(LOG, Box::new(Log::new(filter, self.err.has_color(self.color))));
        }
    }

    pub fn attach_json(&mut self, options: &Options, out: Box<dyn Write>, bus: &mut Bus) {
        let file = options.events.as_deref().filter(|path| !is_dash(path));
        self.json_stream =
            file.map_or(Stream::StandardOutput, |path| Stream::Other(path.display().to_string()));
        let level = options.events_level.unwrap_or(Level::Debug);
        bus.attach(JSON, Box::new(JsonLines::new(out, level, self.xray.clone())));
    }

    /// Takes off the bus all that would write over a full screen.
    #[cfg(feature = "tui")]
    pub fn leave_the_terminal(&self, bus: &mut Bus) {
        bus.detach(TEXT);
        bus.detach(ERRORS);
        if self.err.is_terminal() {
            bus.detach(LOG);
        }
    }

    #[cfg(feature = "tui")]
    pub fn has_color(&self) -> bool {
        self.out.as_ref().is_some_and(|out| out.has_color(self.color))
    }

    /// Whether a run would otherwise leave the person at the terminal with nothing to look at.
    pub fn wants_progress(&self) -> bool {
        self.is_quiet || !self.out.as_ref().is_some_and(Sink::is_terminal)
    }

    /// Notes that an observer has failed, and says where it wrote to.
    pub fn lose(&mut self, observer: &str) -> Stream {
        match observer {
            TEXT => {
                self.out = None;
                Stream::StandardOutput
            }
            ERRORS => Stream::Other("standard error".into()),
            JSON => self.json_stream.clone(),
            plugins => Stream::Other(format!("the observer '{plugins}'")),
        }
    }

    fn game_text(&self, out: &Sink) -> Text {
        // A log's lines come between the game's own only if those are not held back.
        let buffer = if self.log_filter.is_some() { 0 } else { 1 << 16 };
        let most = if self.is_quiet { Level::Summary } else { Level::Info };
        let writer = BufWriter::with_capacity(buffer, out.open());
        Text::new(writer, Level::Summary..=most, self.xray.clone(), out.has_color(self.color))
    }

    fn error_text(&self) -> Text {
        let writer = BufWriter::with_capacity(0, self.err.open());
        Text::new(writer, Level::Error..=Level::Warn, Vec::new(), self.err.has_color(self.color))
    }
}
