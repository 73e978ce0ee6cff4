//! Parses numbers that users type, and saves numbers so that JSON tools do not round them.

use std::fmt::Display;
use std::ops::{AddAssign, RangeInclusive};
use std::str::FromStr;

use derive_more::{Display, Into};
use serde::{Deserialize, Serialize};

use crate::support::{Problem, text};

/// A counter that is saved as a JSON number. It saturates at [`Count::MAX`] instead of overflowing.
#[derive(Serialize, Deserialize)]
#[serde(into = "u64", try_from = "u64")]
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Display, Into)]
pub struct Count(u64);

impl Count {
    /// The largest integer that every JSON tool represents exactly: 2^53 - 1.
    pub const MAX: Self = Self((1 << 53) - 1);

    /// Returns the counter's value.
    pub fn get(self) -> u64 {
        self.0
    }
}

impl AddAssign<u64> for Count {
    fn add_assign(&mut self, amount: u64) {
        self.0 = self.0.saturating_add(amount).min(Self::MAX.0);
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

/// Parses an integer that a user typed.
///
/// # Errors
/// If `word` is not a number in `range`. The error states the range.
pub fn number_in<T>(word: &str, range: RangeInclusive<T>) -> Result<T, Problem>
where
    T: FromStr + PartialOrd + Display,
{
    let number = word.trim_matches(text::is_space).parse().ok();
    number.filter(|number| range.contains(number)).ok_or_else(|| out_of_range(word, &range))
}

/// Returns `number` if it is in `range`. This is [`number_in`] for a number that is already parsed.
pub fn within<T: PartialOrd + Display>(number: T, range: RangeInclusive<T>) -> Result<T, Problem> {
    if range.contains(&number) {
        Ok(number)
    } else {
        Err(out_of_range(&number.to_string(), &range))
    }
}

fn out_of_range<T: PartialEq + Display>(word: &str, range: &RangeInclusive<T>) -> Problem {
    let (word, min, max) = (text::quoted(word), range.start(), range.end());
    if min == max {
        return Problem::new(format!("{word} is not allowed: the only possible value is {min}"));
    }
    Problem::new(format!("{word} is not a whole number from {min} to {max}"))
}

/// For `#[serde(with = "as_text")]`: saves a value as a string, so that no tool rounds it.
pub mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    /// Serializes `value` as its `Display` text.
    pub fn serialize<S: Serializer>(
        value: &impl Display,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_str(value)
    }

    /// Parses the value from a string.
    pub fn deserialize<'de, T, D>(deserializer: D) -> Result<T, D::Error>
    where
        T: FromStr<Err: Display>,
        D: Deserializer<'de>,
    {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_saturates_before_json_tools_would_round_it() {
        let mut count: Count = serde_json::from_str("9007199254740990").unwrap();
        count += u64::MAX;
        assert_eq!(count.get(), 9_007_199_254_740_991);
        assert_eq!(Count::try_from(count.get()), Ok(Count::MAX));
        let error = serde_json::from_str::<Count>("9007199254740992").unwrap_err();
        assert!(error.to_string().contains("above the limit of 9007199254740991"));
    }

    #[test]
    fn the_error_for_a_number_out_of_range_states_the_range() {
        assert_eq!(number_in(" 9 ", 1..=9), Ok(9));
        for word in ["0", "10", "x", "1.5"] {
            let expected = format!("'{word}' is not a whole number from 1 to 9");
            assert_eq!(number_in(word, 1..=9).unwrap_err().to_string(), expected);
        }
    }
}
