//! Topics: the name and the level that all events of one type share.

/// How much an event matters, from most to least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// Something failed. Shown on standard error.
    Error,
    /// Something deserves a second look. Shown on standard error.
    Warn,
    /// A result. Shown even in a quiet run.
    Summary,
    /// The game as a player reads it.
    Info,
    /// Detail for logs and event files. Not shown as text.
    Debug,
    /// Detail that comes in floods, such as every step of every ant.
    Trace,
}

/// A kind of event: its name and its level.
#[derive(Debug, Clone, Copy, Eq)]
pub struct Topic {
    name: &'static str,
    level: Level,
    key: u64,
    is_routine: bool,
}

impl PartialEq for Topic {
    fn eq(&self, other: &Self) -> bool {
        (self.key, self.level, self.name) == (other.key, other.level, other.name)
    }
}

impl Topic {
    /// A topic. Name it `game::what`: the name is also its log target.
    pub const fn new(name: &'static str, level: Level) -> Self {
        Self { name, level, key: hash(name, level), is_routine: false }
    }

    /// Says that none of its events is ever news, so that a feed does not have them built.
    #[must_use]
    pub const fn routine(self) -> Self {
        Self { is_routine: true, ..self }
    }

    /// Whether it is [`routine`](Self::routine).
    pub const fn is_routine(self) -> bool {
        self.is_routine
    }

    /// The name, such as `ants::duel`.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// The level.
    pub const fn level(self) -> Level {
        self.level
    }

    /// Whether it tells of a game, and not of the program around it or of a pattern at work.
    pub fn is_of_a_game(self) -> bool {
        !inventory::iter::<Aside>().any(|Aside(prefix)| self.name.starts_with(prefix))
    }

    /// A hash of name and level, by which the bus remembers who wants the topic. It is never 0.
    pub(crate) const fn key(self) -> u64 {
        self.key
    }
}

/// A prefix of topics that tell of no game. Its owner declares it with `inventory::submit!`.
///
/// The list is made at link time, as typetag's is, because a topic is judged by its name alone,
/// whoever made it.
pub struct Aside(pub &'static str);

inventory::collect!(Aside);

/// A hash in the manner of FNV, by hand because it has to run at compile time.
const fn hash(name: &str, level: Level) -> u64 {
    let mut key = 0xcbf2_9ce4_8422_2325 ^ level as u64;
    let mut rest = name.as_bytes();
    while let [byte, tail @ ..] = rest {
        key = (key.rotate_left(8) ^ *byte as u64).wrapping_mul(0x0100_0000_01b3);
        rest = tail;
    }
    key | 1
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    inventory::submit!(Aside("usher::"));

    #[test]
    fn a_declared_prefix_is_no_games() {
        let is_game = |name| Topic::new(name, Level::Info).is_of_a_game();
        assert_eq!(["ants::duel", "usher::seat", "pattern::x"].map(is_game), [true, false, false]);
    }

    #[test]
    fn a_routine_topic_is_the_one_that_a_plugin_names() {
        let topic = |name| Topic::new(name, Level::Info);
        assert_eq!(topic("a::b").routine(), topic("a::b"));
        assert_ne!(topic("a::b").routine(), topic("a::c").routine());
    }

    #[test]
    fn topics_differ_by_name_and_by_level() {
        let names = ["a::b", "a::c", "b::a", "a::bb"];
        let keys = names.map(|name| [Level::Info, Level::Debug].map(|level| hash(name, level)));
        assert_eq!(keys.as_flattened().iter().collect::<BTreeSet<_>>().len(), 8);
    }
}
