//! Random numbers that are the same on every machine, from a generator that can be saved.

use std::str::FromStr;

use derive_more::{Display, Into};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt, SeedableRng};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::support::Problem;
use crate::support::number::{as_text, number_in, within};

/// The number that determines all of a game's random choices.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Display, Serialize, Deserialize)]
pub struct Seed(#[serde(with = "as_text")] u64);

impl Seed {
    /// Creates a seed.
    pub const fn new(number: u64) -> Self {
        Self(number)
    }

    /// Returns the seed's number.
    pub const fn get(self) -> u64 {
        self.0
    }
}

impl FromStr for Seed {
    type Err = Problem;

    fn from_str(word: &str) -> Result<Self, Problem> {
        number_in(word, 0..=u64::MAX).map(Self)
    }
}

/// A probability from 0 to 100 percent.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Into)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[derive(Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct Percent(u32);

impl Percent {
    /// Creates a percentage. Values above 100 become 100.
    pub const fn new(percent: u32) -> Self {
        Self(if percent < 100 { percent } else { 100 })
    }

    /// Returns the percentage, from 0 to 100.
    pub const fn get(self) -> u32 {
        self.0
    }
}

impl TryFrom<u32> for Percent {
    type Error = Problem;

    fn try_from(number: u32) -> Result<Self, Problem> {
        within(number, 0..=100).map(Self)
    }
}

impl FromStr for Percent {
    type Err = Problem;

    fn from_str(word: &str) -> Result<Self, Problem> {
        number_in(word.strip_suffix('%').unwrap_or(word), 0..=100).map(Self)
    }
}

/// A seeded random number generator. Store it in the game's state, so that a loaded game continues
/// with the same numbers.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// Creates a generator from `seed`.
    pub fn new(seed: Seed) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed.0))
    }

    /// Creates a generator from `seed` that is independent of those for any other `purpose`.
    pub fn for_purpose(seed: Seed, purpose: u64) -> Self {
        Self::new(Seed(Self::new(seed).0.next_u64().wrapping_add(purpose)))
    }

    /// Returns a number in `0..limit`, or 0 if `limit` is 0.
    #[inline]
    pub fn below(&mut self, limit: u32) -> u32 {
        self.0.random_range(0..limit.max(1))
    }

    /// Returns true with the probability `odds`.
    #[inline]
    pub fn chance(&mut self, odds: Percent) -> bool {
        self.below(100) < odds.0
    }

    /// Returns true half of the time.
    #[inline]
    pub fn toss(&mut self) -> bool {
        self.0.random()
    }

    /// Returns a random item, or `None` if `items` is empty.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.choose(&mut self.0)
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }
}

/// The generator's state as `rand` serializes it, which is the only way to read it.
#[derive(Deserialize)]
struct State {
    s: [u64; 4],
}

impl Serialize for Dice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let state = serde_json::to_value(&self.0).and_then(State::deserialize);
        state.map_err(ser::Error::custom)?.s.map(Seed).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Dice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let words = <[Seed; 4]>::deserialize(deserializer)?.map(Seed::get);
        if words == [0; 4] {
            return Err(de::Error::custom(
                "the random number generator's state must not be all zeros",
            ));
        }
        let bytes = words.map(u64::to_le_bytes);
        Ok(Self(Xoshiro256PlusPlus::from_seed(std::array::from_fn(|i| bytes[i / 8][i % 8]))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rolls(dice: &mut Dice) -> [u32; 5] {
        [(); 5].map(|()| dice.below(100))
    }

    /// Saved games continue from these rolls, so an upgrade of `rand` must not change them.
    #[test]
    fn a_seed_always_produces_the_same_rolls() {
        let mut dice = Dice::new(Seed::new(1));
        let mut cards = [1, 2, 3, 4, 5];
        dice.shuffle(&mut cards);
        let rest = (dice.pick(&cards).copied(), [(); 4].map(|()| dice.toss()));
        assert_eq!((cards, rest), ([5, 3, 1, 2, 4], (Some(2), [false, true, false, true])));
        assert_eq!(rolls(&mut dice), [98, 52, 9, 13, 92]);
    }

    #[test]
    fn loaded_dice_continue_with_the_same_rolls() {
        let mut dice = Dice::new(Seed::new(u64::MAX));
        rolls(&mut dice);
        let saved = serde_json::to_value(&dice).unwrap();
        assert!(saved[0].is_string());
        assert_eq!(rolls(&mut Dice::deserialize(saved).unwrap()), rolls(&mut dice));
    }

    #[test]
    fn an_all_zero_state_is_rejected() {
        assert!(serde_json::from_str::<Dice>(r#"["0","0","0","0"]"#).is_err());
    }

    #[test]
    fn purposes_and_seeds_do_not_share_rolls() {
        let roll = |seed, purpose| rolls(&mut Dice::for_purpose(Seed::new(seed), purpose));
        assert_ne!(roll(1, 2), roll(2, 1));
        assert_ne!(roll(1, 2), roll(1, 3));
    }

    #[test]
    fn odds_of_0_and_100_are_exact() {
        let mut dice = Dice::new(Seed::new(2));
        let mut hits = |odds| (0..2000).filter(|_| dice.chance(Percent::new(odds))).count();
        assert_eq!((hits(0), hits(100)), (0, 2000));
        assert!((440..560).contains(&hits(25)));
        assert_eq!(dice.below(0), 0);
    }

    #[test]
    fn percents_and_seeds_are_limited_to_their_range() {
        assert_eq!(Percent::new(250).get(), 100);
        assert_eq!("20%".parse(), Ok(Percent::new(20)));
        assert!(serde_json::from_str::<Percent>("101").is_err());
        assert_eq!("17".parse::<Seed>().unwrap().to_string(), "17");
        assert!("-1".parse::<Seed>().is_err());
    }
}
