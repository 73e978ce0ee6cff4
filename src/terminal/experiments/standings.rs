//! The results of a tournament: the winner of each game, the score matrix and the ranking.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use derive_more::{Add, Sum};

use super::design::{Design, Entrants};
use super::statistics::{Estimate, Rate};
use super::trial::Trial;
use crate::{Scene, Table, Tint};

/// Returns the index of the contender that won `trial`, by play or because the other one forfeited.
pub fn victor(trial: &Trial, design: &Design) -> Option<usize> {
    let (Entrants { point, names, .. }, [a, b]) =
        design.entrants.as_ref().zip(design.variant(trial.number).pair)?;
    if let Some(panic) = &trial.panic {
        let loser = panic.contender.as_ref()?;
        let forfeit = [(a, b), (b, a)].into_iter().find(|&(own, _)| names[own] == *loser);
        return forfeit.map(|(_, other)| other);
    }
    let tallies = &trial.outcome.as_ref()?.tallies;
    let has_won = |&index: &usize| {
        tallies
            .iter()
            .any(|tally| tally.group == *point && tally.name == names[index] && tally.won > 0)
    };
    [a, b].into_iter().find(has_won).filter(|_| trial.has_ended)
}

#[derive(Debug, Default, Clone, Copy, Add, Sum)]
struct Score {
    won: u64,
    drawn: u64,
    lost: u64,
    forfeited: u64,
}

impl Score {
    /// Returns the points won and the maximum possible. A win is 2 points, and a draw is 1.
    fn points(self) -> (u64, u64) {
        (2 * self.won + self.drawn, 2 * (self.won + self.drawn + self.lost))
    }
}

/// The scores, keyed by contender, opponent and seed.
#[derive(Default)]
pub struct Standings(BTreeMap<(usize, usize, u64), Score>);

impl Standings {
    /// Adds a trial. A game that panicked is counted only if a contender caused the panic.
    pub fn add(&mut self, trial: &Trial, design: &Design) {
        let (victor, is_forfeit) = (victor(trial, design), trial.panic.is_some());
        let pair = design.variant(trial.number).pair.filter(|_| victor.is_some() || !is_forfeit);
        let Some([a, b]) = pair else { return };
        for (own, other) in [(a, b), (b, a)] {
            let record = self.0.entry((own, other, design.seed(trial.number).get())).or_default();
            record.won += u64::from(victor == Some(own));
            record.drawn += u64::from(victor.is_none());
            record.lost += u64::from(victor == Some(other));
            record.forfeited += u64::from(victor == Some(other) && is_forfeit);
        }
    }

    /// Returns the scores of `own` against any of `others`.
    fn scores(&self, own: usize, others: RangeInclusive<usize>) -> impl Iterator<Item = Score> {
        self.0
            .range((own, *others.start(), 0)..=(own, *others.end(), u64::MAX))
            .map(|(_, score)| *score)
    }

    /// Estimates the win rate. Two games on one seed are correlated, so they count as one sample.
    fn estimate(&self, own: usize, others: RangeInclusive<usize>) -> Option<Estimate> {
        let mut rate = Rate::default();
        self.scores(own, others).map(Score::points).for_each(|(won, max)| rate.add(won, max));
        rate.estimate()
    }

    pub fn scene(&self, Entrants { point, names, .. }: &Entrants) -> Scene {
        let estimate = |own| (own, self.estimate(own, 0..=usize::MAX));
        let mut ranked: Vec<_> = (0..names.len()).map(estimate).collect();
        let score = |estimate: &Option<Estimate>| estimate.map_or(-1.0, |estimate| estimate.rate);
        ranked.sort_by(|(_, a), (_, b)| score(b).total_cmp(&score(a)));

        let columns = ["rank", point, "won", "drawn", "lost", "forfeits", "score", "95% interval"];
        let mut ranking = Table::new(columns);
        for (own, estimate) in &ranked {
            let rank = 1 + ranked.partition_point(|(_, other)| score(other) > score(estimate));
            let Score { won, drawn, lost, forfeited } = self.scores(*own, 0..=usize::MAX).sum();
            let counts = [won, drawn, lost, forfeited].map(|count| count.to_string());
            let figures = estimate.iter().flat_map(|estimate| estimate.cells());
            let cells =
                [rank.to_string(), names[*own].clone()].into_iter().chain(counts).chain(figures);
            ranking.row(Tint::Plain, cells);
        }
        let order: Vec<_> = ranked.iter().map(|(own, _)| *own).collect();
        Scene::new()
            .line("Each row's score against each column, in percent; a draw counts half:")
            .table(self.matrix(&order, names))
            .line("")
            .table(ranking)
    }

    fn matrix(&self, order: &[usize], names: &[String]) -> Table {
        let numbers = (1..=order.len()).map(|number| number.to_string());
        let mut table =
            Table::new([String::new(), String::new()].into_iter().chain(numbers.clone()));
        for (&own, number) in order.iter().zip(numbers) {
            let score = |other| Some(format!("{:.0}", self.estimate(own, other..=other)?.rate));
            let scores = order.iter().map(|&other| score(other).unwrap_or_default());
            table.row(Tint::Plain, [number, names[own].clone()].into_iter().chain(scores));
        }
        table
    }
}
