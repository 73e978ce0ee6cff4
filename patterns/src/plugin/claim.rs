//! Claims: the names, words, letters and save tags that only one plugin may have.

use serde::Serialize;
use serde_json::Value;

use crate::support::Problem;
use crate::support::text;

/// Something that only one plugin may have. Two equal claims stop start-up.
#[derive(Debug, Clone)]
pub struct Claim {
    noun: &'static str,
    key: String,
    /// The game in which the claim holds; `None` is everywhere.
    game: Option<&'static str>,
    fault: Option<String>,
}

const SAVE_TAG: &str = "save tag";

impl Claim {
    /// A claim to `key` as the name of a `noun`, in any letter case.
    pub fn name(noun: &'static str, key: &str) -> Self {
        let is_word = key.starts_with(char::is_alphanumeric)
            && key.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
        let fault = (!is_word).then(|| "is not one word of letters, digits, '-' and '_'".into());
        Self { noun, key: key.to_lowercase(), game: None, fault }
    }

    /// A claim to a word at the start of a line typed at a prompt.
    pub fn word(word: &str) -> Self {
        Self::name("word", word)
    }

    /// A claim to the tag under which `sample`, a `typetag` trait object, is saved.
    ///
    /// Two types with one tag would compile and save, and then fail to load.
    pub fn save_tag(sample: &(impl Serialize + ?Sized)) -> Self {
        let tag = match serde_json::to_value(sample) {
            Ok(Value::Object(tagged)) => tagged.into_iter().next().map(|(tag, _)| tag),
            Ok(_) => None,
            Err(error) => return Self::faulty(SAVE_TAG, "", format!("cannot be saved: {error}")),
        };
        tag.map_or_else(
            || Self::faulty(SAVE_TAG, "", "comes from a value that has no tag"),
            |key| Self { noun: SAVE_TAG, key, game: None, fault: None },
        )
    }

    /// A claim that always stops start-up: the `noun` called `key` has this `fault`.
    pub fn faulty(noun: &'static str, key: &str, fault: impl Into<String>) -> Self {
        Self { noun, key: key.into(), game: None, fault: Some(fault.into()) }
    }

    /// Limits the claim to one game. With `None` it holds everywhere, as it does at first.
    #[must_use]
    pub fn within(self, game: Option<&'static str>) -> Self {
        Self { game, ..self }
    }

    pub(super) fn clashes_with(&self, other: &Self) -> bool {
        let meet = self.game.zip(other.game).is_none_or(|(mine, theirs)| mine == theirs);
        meet && self.noun == other.noun && self.key == other.key
    }
}

/// Every fault and every clash among the claims, each of which comes with its plugin's name.
pub(super) fn disputes(claims: &[(&'static str, Claim)]) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (index, (plugin, claim)) in claims.iter().enumerate() {
        let what = || format!("the {} {}", claim.noun, text::quoted(&claim.key));
        let rival = claims[..index].iter().find(|(_, earlier)| earlier.clashes_with(claim));
        problems.push(Problem::new(match (&claim.fault, rival) {
            (Some(fault), _) => format!("plugin '{plugin}': {} {fault}", what()),
            (_, Some((rival, _))) if rival == plugin => {
                format!("plugin '{plugin}' claims {} twice", what())
            }
            (_, Some((rival, _))) => {
                format!("plugins '{rival}' and '{plugin}' both claim {}", what())
            }
            (None, None) => continue,
        }));
    }
    problems
}
