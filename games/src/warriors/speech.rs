//! The dialects that one game is played in.

use std::any::type_name;

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Bus, Call, Context, Creator, Extension, Pattern, Problem, Scene, text};

use super::dialect::Dialect;
use super::verb::{Order, Verb, Words};

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Speech {
    dialects: Vec<String>,
    /// Their verbs, which come before the registered ones.
    #[serde(skip)]
    pub verbs: Vec<Verb>,
}

impl Speech {
    /// That of the dialects in a `list`, where commas part their names.
    pub fn parse(list: &str, cx: &Context<'_>) -> Result<Self, Problem> {
        let mut chosen = Vec::new();
        for name in list.split(',').map(str::trim) {
            chosen.push(cx.catalogue::<Dialect>().find(name)?.kind());
        }
        chosen.sort_by_key(|dialect| dialect.name());
        chosen.dedup_by_key(|dialect| dialect.name());
        for dialect in &chosen {
            for verb in dialect.replacements() {
                cx.catalogue::<Verb>().find(verb.name()).map_err(|unknown| {
                    Problem::new(format!("'{}' replaces an {unknown}", dialect.name()))
                })?;
            }
        }
        Ok(Self {
            dialects: chosen.iter().map(|dialect| dialect.name().into()).collect(),
            verbs: chosen.into_iter().flat_map(Dialect::verbs).cloned().collect(),
        })
    }

    pub fn is_plain(&self) -> bool {
        self.dialects.is_empty()
    }

    /// Which dialects these are, unless there are none.
    pub fn introduction(&self) -> Scene {
        let verbs = self.verbs.iter().map(Verb::name).collect::<Vec<_>>().join(", ");
        let line = format!(
            "In this dialect ({}), these have their own meaning: {verbs}.",
            self.dialects.join(", ")
        );
        if self.is_plain() { Scene::new() } else { Scene::new().line(line) }
    }

    /// Finds the verbs again after a load.
    pub fn resume(&mut self, cx: &Context<'_>) -> Result<(), Problem> {
        if !self.is_plain() {
            *self = Self::parse(&self.dialects.join(","), cx)?;
        }
        Ok(())
    }

    /// The order that `word` begins, if that is a verb of these dialects.
    #[inline]
    pub fn create(
        &self,
        word: &str,
        words: &mut Words<'_>,
        bus: &mut Bus,
    ) -> Option<Result<Box<dyn Order>, Problem>> {
        let verb = self.verbs.iter().find(|verb| verb.name().eq_ignore_ascii_case(word))?;
        let order = verb.create(words);
        bus.xray_call(Pattern::Factory, || {
            let call = Call::new(type_name::<Verb>(), "Creator::create").state("name", verb.name());
            call.returns(Verb::describe(&order)).remark("a dialect's verb")
        });
        Some(order)
    }

    /// Why `word` is no verb. It may be one in a dialect that was not chosen.
    pub fn unknown(&self, word: &str, cx: &Context<'_>) -> Problem {
        let has_it =
            |dialect: &&Dialect| dialect.verbs().any(|it| it.name().eq_ignore_ascii_case(word));
        if let Some(dialect) = cx.catalogue::<Dialect>().iter().find(has_it) {
            let (word, dialect) = (text::quoted(word), dialect.name());
            return Problem::new(format!("the verb {word} needs --dialect {dialect}"));
        }
        let mut known: Vec<_> =
            cx.catalogue::<Verb>().iter().chain(&self.verbs).map(Verb::name).collect();
        known.sort_unstable();
        known.dedup();
        Problem::unknown(Verb::POINT, word, known)
    }
}
