//! Dialects: optional sets of verbs, which apply only when the player selects them.

use std::any::type_name;

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{
    Bus, Call, Claim, Context, Creator, Extension, Pattern, Problem, Scene, text,
};

use super::verb::{Order, Verb, Words};

/// A set of verbs that the player can select with `--dialect`.
///
/// Several verbs may create the same type of order, such as an enum.
#[must_use]
pub struct Dialect {
    name: &'static str,
    about: &'static str,
    added: Vec<Verb>,
    replacements: Vec<Verb>,
}

impl Dialect {
    /// Creates a dialect with no verbs.
    pub fn new(name: &'static str, about: &'static str) -> Self {
        Self { name, about, added: Vec::new(), replacements: Vec::new() }
    }

    /// Adds a new verb. Start-up fails if another verb has the same name.
    pub fn adding(mut self, verb: Verb) -> Self {
        self.added.push(verb);
        self
    }

    /// Replaces the registered verb that has the same name as `verb`.
    ///
    /// Start-up fails if two dialects replace the same verb.
    pub fn replacing(mut self, verb: Verb) -> Self {
        self.replacements.push(verb);
        self
    }

    fn verbs(&self) -> impl Iterator<Item = &Verb> {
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
        let mut claims: Vec<_> = self.added.iter().map(Verb::claim_name).collect();
        for verb in &self.replacements {
            claims.push(Claim::name("replacement for the verb", verb.name()));
        }
        claims.extend(self.verbs().flat_map(Verb::claim_save_tags));
        claims
    }
}

/// The dialects that were selected for one game.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct ActiveDialects {
    names: Vec<String>,
    /// The verbs of these dialects. They take priority over the registered verbs.
    #[serde(skip)]
    pub verbs: Vec<Verb>,
}

impl ActiveDialects {
    /// Selects the dialects in a comma-separated `list` of names.
    pub fn parse(list: &str, cx: &Context<'_>) -> Result<Self, Problem> {
        let mut chosen = Vec::new();
        for name in list.split(',').map(str::trim) {
            chosen.push(cx.catalogue::<Dialect>().find(name)?.kind());
        }
        chosen.sort_by_key(|dialect| dialect.name());
        chosen.dedup_by_key(|dialect| dialect.name());
        for dialect in &chosen {
            for verb in &dialect.replacements {
                cx.catalogue::<Verb>().find(verb.name()).map_err(|unknown| {
                    Problem::new(format!("'{}' replaces an {unknown}", dialect.name()))
                })?;
            }
        }
        Ok(Self {
            names: chosen.iter().map(|dialect| dialect.name().into()).collect(),
            verbs: chosen.into_iter().flat_map(Dialect::verbs).cloned().collect(),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// Returns a note for `help` that lists the dialects and their verbs, if there are any.
    pub fn help_note(&self) -> Scene {
        if self.is_empty() {
            return Scene::new();
        }
        let names = self.names.join(", ");
        let verbs = self.verbs.iter().map(Verb::name).collect::<Vec<_>>().join(", ");
        Scene::new().line(format_args!("This dialect ({names}) defines these verbs: {verbs}."))
    }

    /// Looks up the verbs again after a load, because a save stores only the dialects' names.
    pub fn resume(&mut self, cx: &Context<'_>) -> Result<(), Problem> {
        if !self.is_empty() {
            *self = Self::parse(&self.names.join(","), cx)?;
        }
        Ok(())
    }

    /// Parses the order that starts with `word`. Returns `None` if no active dialect has that verb.
    pub fn create(
        &self,
        word: &str,
        words: &mut Words<'_>,
        bus: &mut Bus,
    ) -> Option<Result<Box<dyn Order>, Problem>> {
        let verb = self.verbs.iter().find(|verb| verb.has_name(word))?;
        let order = verb.create(words);
        bus.xray_call(Pattern::Factory, || {
            let call = Call::new(type_name::<Verb>(), "Creator::create").state("name", verb.name());
            call.returns(Verb::describe(&order)).remark("a dialect's verb")
        });
        Some(order)
    }

    /// Returns the error for a `word` that is not a verb in this game. If a dialect that was not
    /// selected has the verb, the error names that dialect.
    pub fn unknown_verb(&self, word: &str, cx: &Context<'_>) -> Problem {
        for dialect in cx.catalogue::<Dialect>().iter() {
            if dialect.verbs().any(|verb| verb.has_name(word)) {
                let (word, dialect) = (text::quoted(word), dialect.name());
                return Problem::new(format!("the verb {word} needs --dialect {dialect}"));
            }
        }
        let mut known: Vec<_> =
            cx.catalogue::<Verb>().iter().chain(&self.verbs).map(Verb::name).collect();
        known.sort_unstable();
        known.dedup();
        Problem::unknown(Verb::POINT, word, known)
    }
}
