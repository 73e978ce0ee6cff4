//! Dialects: verbs that hold only if the player chooses them, and may then replace others.

use std::collections::HashSet;

use tiltyard_patterns::{Claim, Extension};

use super::verb::Verb;

/// The extension point for dialects, which `--dialect` selects.
///
/// Several of its verbs may make one type of order, such as an enum.
pub struct Dialect {
    name: &'static str,
    about: &'static str,
    added: Vec<Verb>,
    replacements: Vec<Verb>,
}

impl Dialect {
    /// A dialect with no verbs yet.
    pub fn new(name: &'static str, about: &'static str) -> Self {
        Self { name, about, added: Vec::new(), replacements: Vec::new() }
    }

    /// Adds a verb of its own. As any verb does, it clashes with another of that name.
    #[must_use]
    pub fn adding(mut self, verb: Verb) -> Self {
        self.added.push(verb);
        self
    }

    /// Puts `verb` in the place of the registered one of that name. Two dialects that replace the
    /// same verb clash.
    #[must_use]
    pub fn replacing(mut self, verb: Verb) -> Self {
        self.replacements.push(verb);
        self
    }

    pub(super) fn replacements(&self) -> &[Verb] {
        &self.replacements
    }

    pub(super) fn verbs(&self) -> impl Iterator<Item = &Verb> {
        self.added.iter().chain(&self.replacements)
    }
}

impl Extension for Dialect {
    const POINT: &'static str = "dialect";
    const GAME: Option<&'static str> = Some(super::GAME);

    fn name(&self) -> &str {
        self.name
    }

    fn about(&self) -> &str {
        self.about
    }

    fn claims(&self) -> Vec<Claim> {
        let replacing = |verb: &Verb| Claim::name("right to replace the verb", verb.name());
        let words =
            self.added.iter().map(Verb::word).chain(self.replacements.iter().map(replacing));
        let mut types = HashSet::new();
        let tags = self.verbs().map(Verb::save_tag);
        let tags = tags.filter(|(_, kind)| kind.is_none_or(|kind| types.insert(kind)));
        let ledgers = self.verbs().flat_map(|verb| verb.ledgers.clone());
        words.chain(tags.map(|(tag, _)| tag)).chain(ledgers).collect()
    }
}
