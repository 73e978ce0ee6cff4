//! A game's answer to a line: what is to come next.

use std::path::PathBuf;
use std::str::FromStr;

use crate::support::Problem;
use crate::support::number::number_in;

/// What a game wants the session to do after a line.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Next {
    /// Prompt for another line.
    Ready,
    /// Ask this question. The game then gets the same line again, with the answer at its end.
    Ask(String),
    /// Call [`step`](super::Game::step) this often.
    Run(Cycles),
    /// Call [`feed`](super::Game::feed) with each line of this file.
    Feed(PathBuf),
    /// Leave the prompt: the game has ended.
    Over,
}

/// How long to run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cycles {
    /// This many cycles, unless the game ends first.
    UpTo(u64),
    /// To the end.
    All,
}

impl FromStr for Cycles {
    type Err = Problem;

    fn from_str(word: &str) -> Result<Self, Problem> {
        if word.eq_ignore_ascii_case("all") {
            return Ok(Self::All);
        }
        let number = number_in(word, 0..=u64::MAX);
        number.map(Self::UpTo).map_err(|problem| Problem::new(format!("{problem}, or 'all'")))
    }
}
