//! The player's best scores, which outlast any one game.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use crate::support::text;

/// The lowest score so far under each name. See [`Game::bests`](super::Game::bests).
#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct Bests {
    scores: BTreeMap<String, u64>,
    /// Whether new scores will be thrown away, because no person is making the moves.
    pub is_temporary: bool,
}

impl Bests {
    /// The best score under `name`.
    pub fn get(&self, name: &str) -> Option<u64> {
        self.scores.get(name).copied()
    }

    /// Keeps `score` if it is the lowest so far, and says whether it is. Name it as an event is
    /// named, as in `golf::hole_3`.
    pub fn note(&mut self, name: &str, score: u64) -> bool {
        let is_best = self.get(name).is_none_or(|best| score < best);
        if is_best {
            self.scores.insert(name.into(), score);
        }
        is_best
    }
}

/// A line for each: the score, and the name.
impl Display for Bests {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.scores.iter().try_for_each(|(name, score)| writeln!(f, "{score} {name}"))
    }
}

/// Notes each score of `others` in `bests`, and gives those that were better.
pub fn merge_bests(bests: &mut Bests, others: &Bests) -> Bests {
    let better = others.scores.iter().filter(|&(name, &score)| bests.note(name, score));
    Bests {
        scores: better.map(|(name, &score)| (name.clone(), score)).collect(),
        is_temporary: false,
    }
}

/// Reads `lines` as [`Bests`] displays them. Also gives the first that makes no sense, from 1.
pub fn read_bests(lines: &str) -> (Bests, Option<usize>) {
    let (mut bests, mut fault) = (Bests::default(), None);
    for ((score, name), number) in lines.lines().map(text::first_word).zip(1..) {
        match score.parse() {
            Ok(score) if !name.is_empty() && !text::is_garbled(name) => _ = bests.note(name, score),
            _ if score.is_empty() => {}
            _ => _ = fault.get_or_insert(number),
        }
    }
    (bests, fault)
}
