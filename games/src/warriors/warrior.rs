//! One warrior, and his strength.

use std::fmt::{self, Display};
use std::num::IntErrorKind;
use std::ops::{Add, Sub};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Problem, as_text, text};

use super::name::Name;

/// A warrior's strength. At 0 he is dead. Saves and events give it as a string.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Strength(#[serde(with = "as_text")] u64);

impl Strength {
    /// The strength of the dead.
    pub const DEAD: Self = Self(0);

    /// That much strength.
    pub const fn new(strength: u64) -> Self {
        Self(strength)
    }

    /// How much strength.
    pub const fn get(self) -> u64 {
        self.0
    }
}

/// Stops at the greatest strength.
impl Add for Strength {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self(self.0.saturating_add(more.0))
    }
}

/// Stops at [`Strength::DEAD`].
impl Sub for Strength {
    type Output = Self;

    fn sub(self, less: Self) -> Self {
        Self(self.0.saturating_sub(less.0))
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
            let (word, most) = (text::quoted(word), u64::MAX);
            Problem::new(format!("the strength {word} {cause}; it must be from 0 to {most}"))
        })
    }
}

impl Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A warrior's place in the roster, in order of creation. It stays his whoever is removed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct WarriorId(pub(super) u32);

impl WarriorId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A warrior, alive or dead.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Warrior {
    pub(super) name: Name,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) weapon: Option<Box<Name>>,
    pub(super) strength: Strength,
}

impl Warrior {
    /// His name, as he was created.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// His weapon, in a game with `--weapons`.
    pub fn weapon(&self) -> Option<&Name> {
        self.weapon.as_deref()
    }

    /// His strength.
    pub fn strength(&self) -> Strength {
        self.strength
    }
}

/// His line in a `Status`.
impl Display for Warrior {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, strength, .. } = self;
        match &self.weapon {
            Some(weapon) => write!(f, "Warrior: {name}, weapon: {weapon}, {strength}"),
            None => write!(f, "Warrior: {name}, strength: {strength}"),
        }
    }
}
