//! The trace: notes of a pattern at work, each with its line of source. The x-ray shows them.

use std::fmt::{self, Display};
use std::panic::Location;
use std::path::Path;
use std::str::FromStr;

use serde::Serialize;

use crate::support::Problem;
use crate::support::topic::{Aside, Level, Topic};

/// A line of source code, as `#[track_caller]` gives it.
pub type Origin = &'static Location<'static>;

const PREFIX: &str = "pattern::";

inventory::submit!(Aside(PREFIX));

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
    /// What a save, a load or the timeline captured and restored.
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

/// A dependency's files have absolute paths. This keeps the part from its crate's folder on.
fn shorten(file: &str) -> &str {
    let crate_folder = file.rfind("/src/").and_then(|src| file[..src].rfind('/'));
    match crate_folder {
        Some(slash) if Path::new(file).has_root() => &file[slash + 1..],
        _ => file,
    }
}

/// One line of the trace.
#[derive(Serialize)]
pub(crate) struct Note {
    pattern: &'static str,
    text: String,
    file: &'static str,
    line: u32,
}

impl Note {
    pub fn new(pattern: Pattern, text: String, origin: Origin) -> Self {
        Self { pattern: pattern.name(), text, file: shorten(origin.file()), line: origin.line() }
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pattern, text, file, line } = self;
        write!(f, "{:<44}  {file}:{line}", format!("  [{pattern}] {text}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
}
