//! The results that games report: the outcome of one run, and the player's best scores.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use crate::support::text;

/// The result of one run of a stepped game, from which an experiment builds its tables.
///
/// Report the same settings and tallies in every run.
#[derive(Debug, Default, Clone)]
#[must_use]
pub struct Outcome {
    /// Each setting's name, and the value that was used.
    pub settings: Vec<(&'static str, String)>,
    /// Further settings, whose columns come last.
    pub trailing_settings: Vec<(&'static str, String)>,
    /// The winner, if there is one.
    pub winner: Option<String>,
    /// The attempts and wins of each contender.
    pub tallies: Vec<Tally>,
    /// The name of a group of tallies, and a description of what it counts.
    pub captions: Vec<(&'static str, &'static str)>,
    /// The groups whose tallies are valid only when the game has ended.
    pub decided_at_end: Vec<&'static str>,
}

/// The attempts and wins of one contender.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tally {
    /// The kind of contender, such as `temperament`.
    pub group: &'static str,
    /// The contender's name.
    pub name: String,
    /// The number of attempts.
    pub tried: u64,
    /// The number of wins.
    pub won: u64,
}

impl Outcome {
    /// Creates an empty outcome.
    pub fn new() -> Self {
        Self::default()
    }

    /// Records the value of a setting, whether it was given or is the default.
    pub fn setting(mut self, name: &'static str, value: impl Display) -> Self {
        self.settings.push((name, value.to_string()));
        self
    }

    /// Like [`setting`](Self::setting), but its column comes last. Use it for a setting that was
    /// added in a later release, so that existing columns keep their positions.
    pub fn trailing_setting(mut self, name: &'static str, value: impl Display) -> Self {
        self.trailing_settings.push((name, value.to_string()));
        self
    }

    /// Records the winner, if there is one.
    pub fn winner(mut self, winner: Option<&str>) -> Self {
        self.winner = winner.map(str::to_owned);
        self
    }

    /// Records that `name`, a member of `group`, won `won` times in `tried` attempts.
    pub fn tally(mut self, group: &'static str, name: &str, won: u64, tried: u64) -> Self {
        self.tallies.push(Tally { group, name: name.into(), tried, won });
        self
    }

    /// Sets the heading of the table for `group`. It says what is counted, as in `hills that won`.
    pub fn caption(mut self, group: &'static str, what: &'static str) -> Self {
        self.captions.push((group, what));
        self
    }

    /// Declares that members of `group` win or lose only when the game ends. Their win rates then
    /// exclude unfinished games.
    pub fn decided_at_end(mut self, group: &'static str) -> Self {
        self.decided_at_end.push(group);
        self
    }
}

/// The player's best score under each name. Lower is better. See
/// [`Game::best_scores`](super::Game::best_scores).
#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct PersonalBests {
    scores: BTreeMap<String, u64>,
    /// Whether new scores will be discarded, because the moves do not come from a person.
    pub is_temporary: bool,
}

impl PersonalBests {
    /// Returns the best score under `name`.
    pub fn get(&self, name: &str) -> Option<u64> {
        self.scores.get(name).copied()
    }

    /// Stores `score` if it is the lowest so far, and returns whether it is. Start the name with
    /// the game's name, as in `golf::hole_3`.
    pub fn record(&mut self, name: &str, score: u64) -> bool {
        let is_best = self.get(name).is_none_or(|best| score < best);
        if is_best {
            self.scores.insert(name.into(), score);
        }
        is_best
    }

    /// Records every score of `others`, and returns those that were improvements.
    #[must_use]
    pub fn merge(&mut self, others: &Self) -> Self {
        let mut scores = others.scores.clone();
        scores.retain(|name, score| self.record(name, *score));
        Self { scores, ..Self::default() }
    }

    /// Parses the displayed form. Also returns the number of the first invalid line.
    pub fn parse(lines: &str) -> (Self, Option<usize>) {
        let (mut bests, mut first_invalid) = (Self::default(), None);
        for ((score, name), number) in lines.lines().map(text::first_word).zip(1..) {
            match score.parse() {
                Ok(score) if !name.is_empty() && !text::is_garbled(name) => {
                    bests.record(name, score);
                }
                _ if score.is_empty() => {}
                _ => _ = first_invalid.get_or_insert(number),
            }
        }
        (bests, first_invalid)
    }
}

/// Writes one line for each score: the score, and then its name.
impl Display for PersonalBests {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.scores.iter().try_for_each(|(name, score)| writeln!(f, "{score} {name}"))
    }
}
