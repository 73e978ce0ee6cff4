//! Names: one word in any script, safe to print.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Problem, text};
use unicode_normalization::UnicodeNormalization;

/// The name of a warrior or a weapon, as it was typed. Short ones need no allocation.
///
/// Composed and decomposed accents are equal, as they are in the roster, so it can key a map.
#[derive(Debug, Clone, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(CompactString);

impl Name {
    /// The name as it was typed.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The form in which composed and decomposed accents are equal.
    #[inline]
    fn composed(&self) -> Cow<'_, str> {
        #[cold]
        fn compose(name: &str) -> String {
            name.nfc().collect()
        }
        if self.0.is_ascii() { Cow::Borrowed(&self.0) } else { compose(&self.0).into() }
    }

    #[cold]
    fn composes_like(&self, other: &Self) -> bool {
        self.composed() == other.composed()
    }
}

impl PartialEq for Name {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 || self.composes_like(other)
    }
}

impl Hash for Name {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.composed().hash(state);
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.composed().cmp(&other.composed())
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl FromStr for Name {
    type Err = Problem;

    #[inline]
    fn from_str(word: &str) -> Result<Self, Problem> {
        let cause = if word.is_empty() {
            "is empty"
        } else if word.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Ok(Self(word.into()));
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

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
