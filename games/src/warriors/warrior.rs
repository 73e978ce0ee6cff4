//! A warrior, and the types of his id, name and strength.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};
use std::num::IntErrorKind;
use std::ops::{Add, Sub};
use std::str::FromStr;

use compact_str::CompactString;
use derive_more::Display;
use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Problem, as_text, text};
use unicode_normalization::UnicodeNormalization;

/// A warrior, alive or dead.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Warrior {
    pub(super) name: Name,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) weapon: Option<Box<Name>>,
    pub(super) strength: Strength,
}

impl Warrior {
    /// Returns the warrior's name, spelled as it was when he was created.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Returns the warrior's weapon. Warriors have weapons in a game started with `--weapons`.
    pub fn weapon(&self) -> Option<&Name> {
        self.weapon.as_deref()
    }

    /// Returns the warrior's current strength.
    pub fn strength(&self) -> Strength {
        self.strength
    }
}

/// Formats the warrior's line in the output of `Status`.
impl Display for Warrior {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, strength, .. } = self;
        match &self.weapon {
            Some(weapon) => write!(f, "Warrior: {name}, weapon: {weapon}, {strength}"),
            None => write!(f, "Warrior: {name}, strength: {strength}"),
        }
    }
}

/// Identifies a warrior in the roster.
///
/// Ids are assigned in order of creation, and do not change when other warriors are removed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct WarriorId(pub(super) u32);

impl WarriorId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A warrior's strength, where 0 means dead. Saves and events store it as a string.
#[derive(
    Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display, Serialize, Deserialize,
)]
pub struct Strength(#[serde(with = "as_text")] u64);

impl Strength {
    /// The strength of a dead warrior, which is 0.
    pub const DEAD: Self = Self(0);

    /// Creates a strength from a number.
    pub const fn new(strength: u64) -> Self {
        Self(strength)
    }

    /// Returns the strength as a number.
    pub const fn get(self) -> u64 {
        self.0
    }
}

/// Saturating addition: the result is at most `u64::MAX`.
impl Add for Strength {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

/// Saturating subtraction: the result is at least [`Strength::DEAD`].
impl Sub for Strength {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl FromStr for Strength {
    type Err = Problem;

    fn from_str(word: &str) -> Result<Self, Problem> {
        word.parse().map(Self).map_err(|error| {
            let is_number = word.replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite);
            let cause = match error.kind() {
                IntErrorKind::PosOverflow => "is too large",
                _ if is_number && word.starts_with('-') => "is negative",
                _ if is_number => "is not a whole number in plain digits",
                _ => "is not a number",
            };
            let (word, max) = (text::quoted(word), u64::MAX);
            Problem::new(format!("the strength {word} {cause}; it must be from 0 to {max}"))
        })
    }
}

/// The name of a warrior or a weapon: one word in any script, with no control characters.
///
/// Names are compared and hashed in Unicode normalization form C, so `é` equals `e` followed by a
/// combining accent. A `Name` can be the key of a map. Short names do not allocate.
#[derive(Debug, Clone, Eq, Display, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(CompactString);

impl Name {
    /// Creates a name from a word that the caller has checked to be visible ASCII characters.
    pub(super) fn from_ascii_word(word: &str) -> Self {
        Self(word.into())
    }

    /// Returns the name exactly as it was typed.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    #[inline]
    fn normalized(&self) -> Cow<'_, str> {
        #[cold]
        fn normalize(name: &str) -> String {
            name.nfc().collect()
        }
        if self.0.is_ascii() { Cow::Borrowed(&self.0) } else { normalize(&self.0).into() }
    }

    #[cold]
    fn eq_normalized(&self, other: &Self) -> bool {
        self.normalized() == other.normalized()
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 || self.eq_normalized(other)
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.normalized().hash(state);
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.normalized().cmp(&other.normalized())
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl FromStr for Name {
    type Err = Problem;

    fn from_str(word: &str) -> Result<Self, Problem> {
        let cause = if word.is_empty() {
            "is empty"
        } else if word.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Ok(Self::from_ascii_word(word));
        } else if word.contains(text::is_control) {
            "has a control character"
        } else if word.contains(text::is_space) {
            "is more than one word"
        } else {
            return Ok(Self(word.into()));
        };
        Err(Problem::new(format!("the name {} {cause}", text::quoted(word))))
    }
}

impl TryFrom<String> for Name {
    type Error = Problem;

    fn try_from(word: String) -> Result<Self, Problem> {
        word.parse()
    }
}
