//! Numbers that survive typing, editing and JSON tools that round above 2^53.

use std::fmt::{self, Display};
use std::ops::{AddAssign, RangeInclusive};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::support::Problem;
use crate::support::text;

/// A counter that is saved as a JSON number. It stops at [`Count::MAX`] and never overflows.
#[derive(
    Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(into = "u64", try_from = "u64")]
pub struct Count(u64);

impl Count {
    /// The largest whole number that every JSON tool keeps exact.
    pub const MAX: Self = Self((1 << 53) - 1);

    /// The counter's value.
    pub fn get(self) -> u64 {
        self.0
    }
}

impl AddAssign<u64> for Count {
    #[inline]
    fn add_assign(&mut self, more: u64) {
        self.0 = self.0.saturating_add(more).min(Self::MAX.0);
    }
}

impl From<Count> for u64 {
    fn from(count: Count) -> Self {
        count.0
    }
}

impl TryFrom<u64> for Count {
    type Error = Problem;

    fn try_from(number: u64) -> Result<Self, Problem> {
        if number > Self::MAX.0 {
            return Err(Problem::new(format!("{number} is above the limit of {}", Self::MAX)));
        }
        Ok(Self(number))
    }
}

impl Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Reads a whole number that a user typed.
///
/// # Errors
/// If `word` is not a number in `range`. The problem gives the range.
pub fn number_in<T>(word: &str, range: RangeInclusive<T>) -> Result<T, Problem>
where
    T: FromStr + PartialOrd + Display,
{
    let number = word.trim_matches(text::is_space).parse().ok();
    number.filter(|number| range.contains(number)).ok_or_else(|| not_in(word, &range))
}

/// As [`number_in`], for a number that has been read already.
///
/// # Errors
/// If it is not in `range`.
pub fn within<T: PartialOrd + Display>(number: T, range: RangeInclusive<T>) -> Result<T, Problem> {
    if range.contains(&number) { Ok(number) } else { Err(not_in(&number.to_string(), &range)) }
}

fn not_in<T: Display>(word: &str, range: &RangeInclusive<T>) -> Problem {
    let (word, least, most) = (text::quoted(word), range.start(), range.end());
    Problem::new(format!("{word} is not a whole number from {least} to {most}"))
}

/// For `#[serde(with = "as_text")]`: saves a value as a string, so that no tool rounds it.
pub mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    /// Writes `value` as it is displayed.
    ///
    /// # Errors
    /// Those of the serializer.
    pub fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(value)
    }

    /// Parses the value from a string.
    ///
    /// # Errors
    /// If there is no string, or it does not parse.
    pub fn deserialize<'de, T, D>(from: D) -> Result<T, D::Error>
    where
        T: FromStr<Err: Display>,
        D: Deserializer<'de>,
    {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_stops_where_json_tools_would_round_it() {
        let mut count: Count = serde_json::from_str("9007199254740990").unwrap();
        count += u64::MAX;
        assert_eq!(count.get(), 9_007_199_254_740_991);
        assert_eq!(Count::try_from(count.get()), Ok(Count::MAX));
        let error = serde_json::from_str::<Count>("9007199254740992").unwrap_err();
        assert!(error.to_string().contains("above the limit of 9007199254740991"));
    }

    #[test]
    fn a_number_out_of_range_is_told_the_range() {
        assert_eq!(number_in(" 9 ", 1..=9), Ok(9));
        for word in ["0", "10", "x", "1.5"] {
            let expected = format!("'{word}' is not a whole number from 1 to 9");
            assert_eq!(number_in(word, 1..=9).unwrap_err().to_string(), expected);
        }
    }
}
