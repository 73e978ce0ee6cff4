//! Tracing: records the calls that the patterns make, so that the x-ray can show them.
//!
//! The caller describes each call as a [`Call`], so the callee needs no tracing code. A call
//! becomes two [`Step`]s, its start and its return. They are emitted as events, or stored in a
//! [`StepLog`]. [`Sources`] finds the source code of the method that ran.

mod call;
mod focus;
mod log;
#[allow(missing_docs, reason = "not part of the plugin API")]
mod sources;
mod step;
mod syntax;
mod tracer;
mod type_name;

use std::str::FromStr;

pub(crate) use call::fields_of;
pub use call::{Call, CallEnd, CallStart, NamedValues, Origin};
pub use focus::CauseKey;
pub(crate) use focus::Focus;
pub use log::StepLog;
pub use sources::{
    CrateSource, EmbeddedSource, Excerpt, SourceFile, SourceLine, Sources, src_folder_of,
};
pub use step::{CallStack, OpenCall, Step};
pub(crate) use tracer::{StepEvent, Tracer};
pub use type_name::{Traceable, TypeName, strip_generics};

use crate::support::topic::{Level, NonGamePrefix, Topic};
use crate::support::{Problem, choose};

const PREFIX: &str = "pattern::";

inventory::submit!(NonGamePrefix(PREFIX));

/// A pattern that the x-ray can show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pattern {
    /// Each plugin's `register`, and what it added.
    Plugin,
    /// A builder's steps, and its type after each.
    Builder,
    /// Which factory created which product.
    Factory,
    /// A value as it passes through the layers.
    Decorator,
    /// Commands that are executed, undone and redone.
    Command,
    /// Which observers received an event.
    Observer,
    /// What a save, a load or the timeline captured and restored.
    Memento,
    /// A strategy's choice.
    Strategy,
    /// A transition from one state to another, and its cause.
    State,
    /// Chain of Responsibility: which handlers passed a line on, and which one handled it.
    Chain,
    /// A group of commands that plays its parts.
    Composite,
    /// A game's result for a line, and how it is translated for the chain.
    Adapter,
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
        Self::State,
        Self::Chain,
        Self::Composite,
        Self::Adapter,
    ];

    /// Returns the topic of this pattern's x-ray events.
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
            Self::State => const { Topic::new("pattern::state", Level::Debug) },
            Self::Chain => const { Topic::new("pattern::chain", Level::Debug) },
            Self::Composite => const { Topic::new("pattern::composite", Level::Debug) },
            Self::Adapter => const { Topic::new("pattern::adapter", Level::Debug) },
        }
    }

    /// Returns the name that the user types after `xray`.
    pub fn name(self) -> &'static str {
        self.topic().name().trim_start_matches(PREFIX)
    }
}

impl FromStr for Pattern {
    type Err = Problem;

    fn from_str(word: &str) -> Result<Self, Problem> {
        choose("pattern", word, Self::ALL.iter().map(|&pattern| (pattern.name(), pattern)))
    }
}

/// Returns whether `topic` belongs to an x-ray event.
pub fn is_xray_topic(topic: Topic) -> bool {
    topic.name().starts_with(PREFIX)
}

/// A set of patterns, stored as bits so that a test takes one instruction.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct PatternSet(u32);

impl PatternSet {
    /// Every pattern.
    pub const ALL: Self = Self((1 << Pattern::ALL.len()) - 1);

    /// Returns whether `topic` belongs to the x-ray events of a pattern in the set.
    pub fn contains_topic(self, topic: Topic) -> bool {
        self.iter().any(|pattern| pattern.topic() == topic)
    }

    /// Returns whether the set contains `pattern`.
    pub fn contains(self, pattern: Pattern) -> bool {
        self.0 & (1 << pattern as u32) != 0
    }

    /// Returns whether the set is empty.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Returns the patterns in the order of [`Pattern::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Pattern> {
        Pattern::ALL.iter().copied().filter(move |&pattern| self.contains(pattern))
    }
}

impl FromIterator<Pattern> for PatternSet {
    fn from_iter<I: IntoIterator<Item = Pattern>>(patterns: I) -> Self {
        Self(patterns.into_iter().fold(0, |bits, pattern| bits | (1 << pattern as u32)))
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
    fn only_the_topics_of_patterns_are_xray_topics() {
        assert!(Pattern::ALL.iter().all(|pattern| is_xray_topic(pattern.topic())));
        assert!(!is_xray_topic(Topic::new("ants::born", Level::Debug)));
    }

    #[test]
    fn a_set_contains_the_patterns_that_it_was_built_from() {
        let set: PatternSet =
            [Pattern::Chain, Pattern::Plugin, Pattern::Chain].into_iter().collect();
        assert!(set.iter().eq([Pattern::Plugin, Pattern::Chain]));
        assert!(PatternSet::ALL.iter().eq(Pattern::ALL.iter().copied()));
        assert!(
            set.contains_topic(Pattern::Chain.topic())
                && !set.contains_topic(Pattern::State.topic())
        );
        assert!(!set.is_empty() && PatternSet::default().is_empty());
    }
}
