//! Claims: the names, words, letters and save tags that only one plugin may use.

use serde::Serialize;
use serde_json::Value;

use crate::support::{Problem, Problems, text};

/// Something that only one plugin may use. If two claims conflict, the program does not start.
#[derive(Debug, Clone)]
pub struct Claim {
    noun: &'static str,
    key: String,
    /// The game to which the claim applies. `None` means all games.
    game: Option<&'static str>,
    /// The type that uses a save tag, if it is known.
    owner: Option<&'static str>,
    fault: Option<String>,
}

const SAVE_TAG: &str = "save tag";

impl Claim {
    /// Claims `key` as the name of a `noun`, such as a perk. Case is ignored.
    pub fn name(noun: &'static str, key: &str) -> Self {
        let is_word = key.starts_with(char::is_alphanumeric)
            && key.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
        let fault = (!is_word).then(|| "is not one word of letters, digits, '-' and '_'".into());
        Self { noun, key: key.to_lowercase(), game: None, owner: None, fault }
    }

    /// Claims a word as the first word of a line that is typed at a prompt.
    pub fn word(word: &str) -> Self {
        Self::name("word", word)
    }

    /// Claims the tag under which `sample`, a `typetag` trait object, is saved.
    ///
    /// Two types with the same tag would compile and save, but then fail to load.
    pub fn save_tag(sample: &(impl Serialize + ?Sized)) -> Self {
        let tag = match serde_json::to_value(sample) {
            Ok(Value::Object(tagged)) => tagged.into_iter().next().map(|(tag, _)| tag),
            Ok(_) => None,
            Err(error) => return Self::invalid(SAVE_TAG, "", format!("cannot be saved: {error}")),
        };
        tag.map_or_else(
            || Self::invalid(SAVE_TAG, "", "comes from a value that has no tag"),
            |key| Self { noun: SAVE_TAG, key, game: None, owner: None, fault: None },
        )
    }

    /// Creates a claim that always stops start-up, with the error "the `noun` `key` `fault`".
    pub fn invalid(noun: &'static str, key: &str, fault: impl Into<String>) -> Self {
        Self { noun, key: key.into(), game: None, owner: None, fault: Some(fault.into()) }
    }

    /// Limits the claim to one game. With `None`, which is the default, it applies to all games.
    #[must_use]
    pub fn within(self, game: Option<&'static str>) -> Self {
        Self { game, ..self }
    }

    /// Names the type that uses a save tag. That type may then claim the tag more than once.
    #[must_use]
    pub fn owned_by(self, type_name: &'static str) -> Self {
        Self { owner: Some(type_name), ..self }
    }

    pub(super) fn conflicts_with(&self, other: &Self) -> bool {
        let games_overlap = self.game.is_none() || other.game.is_none() || self.game == other.game;
        let is_same_owner = self.owner.is_some() && self.owner == other.owner;
        games_overlap && !is_same_owner && self.noun == other.noun && self.key == other.key
    }
}

/// Returns an error for each invalid or conflicting claim. Each claim has its plugin's name.
pub(super) fn check_claims(claims: &[(&'static str, Claim)]) -> Result<(), Problems> {
    let mut problems = Problems::new();
    for (index, (plugin, claim)) in claims.iter().enumerate() {
        let what = || format!("the {} {}", claim.noun, text::quoted(&claim.key));
        let conflict = claims[..index].iter().find(|(_, earlier)| earlier.conflicts_with(claim));
        problems.push(Problem::new(match (&claim.fault, conflict) {
            (Some(fault), _) => format!("plugin '{plugin}': {} {fault}", what()),
            (_, Some((other, _))) if other == plugin => {
                format!("plugin '{plugin}' claims {} twice", what())
            }
            (_, Some((other, _))) => {
                format!("plugins '{other}' and '{plugin}' both claim {}", what())
            }
            (None, None) => continue,
        }));
    }
    problems.finish()
}
