//! X-ray: events that show a pattern at work, each with the line of source that caused it.

use std::fmt::{self, Display};
use std::panic::Location;
use std::path::Path;
use std::str::FromStr;

use serde::Serialize;

use crate::builder::Problem;
use crate::observer::{Bus, ErasedEvent, Level, Topic};

/// A line of source code, as `#[track_caller]` gives it.
pub type Origin = &'static Location<'static>;

const PREFIX: &str = "pattern::";

/// A pattern that the x-ray can show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pattern {
    /// What each plugin registered.
    Plugin,
    /// A builder's steps.
    Builder,
    /// Which factory made what.
    Factory,
    /// A value on its way through the layers.
    Decorator,
    /// Commands executed, undone and redone.
    Command,
    /// Which observers took an event.
    Observer,
    /// What a save captured and a load restored.
    Memento,
    /// A strategy's choice.
    Strategy,
}

impl Pattern {
    /// Every pattern.
    pub const ALL: &[Self] = &[
        Self::Plugin,
        Self::Builder,
        Self::Factory,
        Self::Decorator,
        Self::Command,
        Self::Observer,
        Self::Memento,
        Self::Strategy,
    ];

    /// The topic of this pattern's x-ray events.
    #[inline]
    pub const fn topic(self) -> Topic {
        match self {
            Self::Plugin => const { Topic::new("pattern::plugin", Level::Debug) },
            Self::Builder => const { Topic::new("pattern::builder", Level::Debug) },
            Self::Factory => const { Topic::new("pattern::factory", Level::Debug) },
            Self::Decorator => const { Topic::new("pattern::decorator", Level::Debug) },
            Self::Command => const { Topic::new("pattern::command", Level::Debug) },
            Self::Observer => const { Topic::new("pattern::observer", Level::Debug) },
            Self::Memento => const { Topic::new("pattern::memento", Level::Debug) },
            Self::Strategy => const { Topic::new("pattern::strategy", Level::Debug) },
        }
    }

    /// The name, as typed after `xray`.
    pub fn name(self) -> &'static str {
        self.topic().name().trim_start_matches(PREFIX)
    }
}

impl FromStr for Pattern {
    type Err = Problem;

    fn from_str(word: &str) -> Result<Self, Problem> {
        let all = Self::ALL.iter().copied();
        let found = all.clone().find(|pattern| pattern.name().eq_ignore_ascii_case(word));
        found.ok_or_else(|| Problem::unknown("pattern", word, all.map(Self::name)))
    }
}

/// Whether `topic` is that of an x-ray event.
pub fn is_xray_topic(topic: Topic) -> bool {
    topic.name().starts_with(PREFIX)
}

impl Bus {
    /// Whether anyone watches `pattern`.
    #[inline]
    pub fn is_xrayed(&mut self, pattern: Pattern) -> bool {
        self.is_wanted(pattern.topic())
    }

    /// Shows `pattern` at work on the caller's line. `text` is called only if anyone watches.
    #[inline]
    #[track_caller]
    pub fn xray(&mut self, pattern: Pattern, text: impl FnOnce() -> String) {
        self.xray_at(pattern, Location::caller(), text);
    }

    /// As [`Bus::xray`], for work that was done at `origin`.
    #[inline]
    pub fn xray_at(&mut self, pattern: Pattern, origin: Origin, text: impl FnOnce() -> String) {
        if self.is_xrayed(pattern) {
            let (file, line) = (shorten(origin.file()), origin.line());
            let event = Glimpse { pattern: pattern.name(), text: text(), file, line };
            self.deliver(pattern.topic(), &event, origin);
        }
    }
}

/// A dependency's files have absolute paths. This keeps the part from its crate's folder on.
fn shorten(file: &str) -> &str {
    let crate_folder = file.rfind("/src/").and_then(|src| file[..src].rfind('/'));
    match crate_folder {
        Some(slash) if Path::new(file).has_root() => &file[slash + 1..],
        _ => file,
    }
}

#[derive(Serialize)]
struct Glimpse {
    pattern: &'static str,
    text: String,
    file: &'static str,
    line: u32,
}

impl ErasedEvent for Glimpse {}

impl Display for Glimpse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pattern, text, file, line } = self;
        write!(f, "{:<44}  {file}:{line}", format!("  [{pattern}] {text}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::observer::Recorder;

    #[test]
    fn a_glimpse_has_the_callers_file_and_line() {
        let mut bus = Bus::new();
        bus.xray(Pattern::Builder, || panic!("nobody watches"));
        let recorder = Recorder::attach(&mut bus);
        let line = line!() + 1;
        bus.xray(Pattern::Builder, || "a step".into());
        let record = &recorder.take()[0];
        assert_eq!((record.name(), record.field("line")), ("pattern::builder", Some(line)));
        let glimpse = Glimpse { pattern: "", text: String::new(), file: "", line };
        assert_eq!(glimpse.tint(), crate::scene::Tint::Faint);
        assert!(record.text().starts_with("  [builder] a step "));
    }

    #[test]
    fn patterns_are_found_by_name() {
        assert!(Pattern::ALL.iter().all(|p| p.name().to_uppercase().parse() == Ok(*p)));
        assert!("decorater".parse::<Pattern>().unwrap_err().cause().contains("mean 'decorator'"));
    }

    #[test]
    fn only_absolute_paths_are_shortened() {
        assert_eq!(shorten("/a/src/index/tiltyard/src/games/x.rs"), "tiltyard/src/games/x.rs");
        assert_eq!(shorten("crates/mine/src/x.rs"), "crates/mine/src/x.rs");
    }

    #[test]
    fn the_shell_is_no_game() {
        let is_game = |name| Topic::new(name, Level::Info).is_of_a_game();
        assert_eq!(
            ["ants::duel", "shell::prompt", "pattern::x"].map(is_game),
            [true, false, false]
        );
    }
}
