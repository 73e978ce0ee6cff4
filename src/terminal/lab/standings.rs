//! A tournament's results: who won each game, the matrix and the ranking.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::design::{Design, Field};
use super::statistics::{Estimate, Rate};
use super::trial::Trial;
use crate::{Scene, Table, Tint};

/// The contender who won `trial`, by play or by the other's forfeit.
pub(super) fn victor(trial: &Trial, design: &Design) -> Option<usize> {
    let (Field { point, names, .. }, [a, b]) =
        design.field.as_ref().zip(design.variant(trial.number).pair)?;
    if let Some(panic) = &trial.panic {
        let loser = panic.contender.as_ref()?;
        return [(a, b), (b, a)].into_iter().find(|&(it, _)| names[it] == *loser).map(|(_, it)| it);
    }
    let tallies = &trial.outcome.as_ref()?.tallies;
    let has_won = |&it: &usize| {
        tallies
            .iter()
            .any(|tally| tally.group == *point && tally.name == names[it] && tally.won > 0)
    };
    [a, b].into_iter().find(has_won).filter(|_| trial.has_ended)
}

#[derive(Debug, Default, Clone, Copy)]
struct Record {
    won: u64,
    drawn: u64,
    lost: u64,
    forfeited: u64,
}

impl Record {
    /// Half points that were won, and that could have been.
    fn points(self) -> (u64, u64) {
        (2 * self.won + self.drawn, 2 * (self.won + self.drawn + self.lost))
    }

    fn plus(self, other: Self) -> Self {
        Self {
            won: self.won + other.won,
            drawn: self.drawn + other.drawn,
            lost: self.lost + other.lost,
            forfeited: self.forfeited + other.forfeited,
        }
    }
}

/// Each contender's record against each other one, on each seed.
#[derive(Default)]
pub(super) struct Standings(BTreeMap<(usize, usize, u64), Record>);

impl Standings {
    /// A game that panicked through no contender's fault is not counted.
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

    /// The records of `own` against any of `others`.
    fn of(&self, own: usize, others: RangeInclusive<usize>) -> impl Iterator<Item = Record> {
        self.0.range((own, *others.start(), 0)..=(own, *others.end(), u64::MAX)).map(|(_, it)| *it)
    }

    /// The two games of a pair on one seed share their luck, and so count as one try.
    fn estimate(&self, own: usize, others: RangeInclusive<usize>) -> Option<Estimate> {
        let mut rate = Rate::default();
        self.of(own, others).map(Record::points).for_each(|(won, of)| rate.add(won, of));
        rate.estimate()
    }

    pub fn scene(&self, Field { point, names, .. }: &Field) -> Scene {
        let estimate = |own| (own, self.estimate(own, 0..=usize::MAX));
        let mut ranked: Vec<_> = (0..names.len()).map(estimate).collect();
        let score = |estimate: &Option<Estimate>| estimate.map_or(-1.0, |it| it.rate);
        ranked.sort_by(|(_, a), (_, b)| score(b).total_cmp(&score(a)));

        let mut ranking = Table::new([
            "rank",
            point,
            "won",
            "drawn",
            "lost",
            "forfeits",
            "score",
            "95% interval",
        ]);
        for (own, estimate) in &ranked {
            let rank = 1 + ranked.partition_point(|(_, other)| score(other) > score(estimate));
            let Record { won, drawn, lost, forfeited } =
                self.of(*own, 0..=usize::MAX).fold(Record::default(), Record::plus);
            let counts = [won, drawn, lost, forfeited].map(|count| count.to_string());
            let figures = estimate.iter().flat_map(|it| it.cells());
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
