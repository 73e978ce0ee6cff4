//! The names of the copies that are kept of a challenge's program, at each stage of each attempt.

use std::fmt;

/// Identifies a copy of a challenge's program. Attempts are counted from 1, and stages from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CopyId {
    pub attempt: usize,
    pub stage: usize,
}

impl CopyId {
    /// Returns the name of the copy's file, without `.rs`. The name is complete in itself, because
    /// some course sites drop the folders.
    pub fn file_stem(self, challenge: &str) -> String {
        format!("{challenge}{self}")
    }

    /// Reads the start of `text`, which follows a challenge's name. Also returns the rest.
    pub fn parse(text: &str) -> Option<(Self, &str)> {
        let (attempt, rest) = number_after("_attempt", text)?;
        let (stage, rest) = number_after("_stage", rest)?;
        Some((Self { attempt, stage }, rest))
    }
}

impl fmt::Display for CopyId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "_attempt{}_stage{}", self.attempt, self.stage)
    }
}

fn number_after<'a>(word: &str, text: &'a str) -> Option<(usize, &'a str)> {
    let (start, text) = text.split_at_checked(word.len())?;
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let number: u16 = text[..text.len() - rest.len()].parse().ok()?;
    start.eq_ignore_ascii_case(word).then_some((number.into(), rest))
}
