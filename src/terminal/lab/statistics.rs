//! What the runs of one combination of `--vary` values add up to.

#![expect(clippy::cast_precision_loss, reason = "counts far below 2^53 are exact as floats")]

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::trial::Trial;

/// The normal quantile for 95% confidence.
const Z: f64 = 1.96;

#[derive(Debug, Default, Clone)]
pub(super) struct Statistics {
    /// Those that did not panic.
    pub runs: u64,
    pub panics: u64,
    /// How many games ended after each number of cycles.
    lengths: BTreeMap<u64, u64>,
    /// In the game's own order.
    pub groups: IndexMap<&'static str, Group>,
}

/// The rates of one kind of contender.
#[derive(Debug, Default, Clone)]
pub(super) struct Group {
    pub caption: Option<&'static str>,
    /// Whether only games that ended are counted.
    pub is_decided_at_end: bool,
    pub rates: IndexMap<String, Rate>,
}

impl Statistics {
    pub fn add(&mut self, trial: &Trial) {
        let (Some(outcome), None) = (&trial.outcome, &trial.panic) else {
            self.panics += 1;
            return;
        };
        self.runs += 1;
        if trial.has_ended {
            *self.lengths.entry(trial.cycles).or_default() += 1;
        }
        for tally in &outcome.tallies {
            let group = self.groups.entry(tally.group).or_insert_with(|| Group {
                caption: outcome
                    .captions
                    .iter()
                    .find(|(of, _)| *of == tally.group)
                    .map(|(_, what)| *what),
                is_decided_at_end: outcome.decided_at_end.contains(&tally.group),
                rates: IndexMap::new(),
            });
            let rate = group.rates.entry(tally.name.clone()).or_default();
            if trial.has_ended || !group.is_decided_at_end {
                rate.add(tally.won, tally.tried);
            }
        }
    }

    pub fn ended(&self) -> u64 {
        self.lengths.values().sum()
    }

    /// The length that `percent` of all games do not exceed. `None` if one that did not end hides it.
    pub fn percentile(&self, percent: u64) -> Option<u64> {
        let (rank, mut seen) = ((self.runs * percent).div_ceil(100), 0);
        let found = self.lengths.iter().find(|(_, games)| {
            seen += **games;
            seen >= rank
        });
        found.map(|(length, _)| *length)
    }

    /// Ranges of lengths, each with its games. Lengths have a long tail, so the ranges double.
    pub fn histogram(&self) -> Vec<(u64, u64, u64)> {
        let bits = |(length, _): (&u64, _)| u64::BITS - length.leading_zeros();
        let ends =
            self.lengths.first_key_value().map(bits).zip(self.lengths.last_key_value().map(bits));
        let Some((shortest, longest)) = ends else { return Vec::new() };
        let bin = |bits: u32| {
            let most = u64::MAX.unbounded_shr(u64::BITS - bits);
            let least = most.div_ceil(2);
            (least, most, self.lengths.range(least..=most).map(|(_, games)| games).sum())
        };
        (shortest..=longest).map(bin).collect()
    }
}

/// A rate, and the ends of its 95% interval, in percent.
#[derive(Debug, Clone, Copy)]
pub(super) struct Estimate {
    pub rate: f64,
    low: f64,
    high: f64,
}

impl Estimate {
    /// The rate and the interval, as two cells of a table.
    pub fn cells(self) -> [String; 2] {
        let Self { rate, low, high } = self;
        [format!("{rate:.1}%"), format!("{low:.1}% to {high:.1}%")]
    }

    /// Both in one cell.
    pub fn brief(self) -> String {
        let Self { rate, low, high } = self;
        format!("{rate:>3.0}% ({low:.0}-{high:.0})")
    }
}

/// Wins over tries, with the sums that its spread from run to run needs.
#[derive(Debug, Default, Clone)]
pub(super) struct Rate {
    pub won: u64,
    pub tried: u64,
    /// The runs with any try.
    runs: u64,
    won_squared: f64,
    won_by_tried: f64,
    tried_squared: f64,
}

impl Rate {
    pub fn add(&mut self, won: u64, tried: u64) {
        self.won = self.won.saturating_add(won);
        self.tried = self.tried.saturating_add(tried);
        self.runs += u64::from(tried > 0);
        let (won, tried) = (won as f64, tried as f64);
        self.won_squared += won * won;
        self.won_by_tried += won * tried;
        self.tried_squared += tried * tried;
    }

    /// Tries within a run are not independent: only one side can win a game. So the variance is
    /// taken between runs, and Wilson's interval is used at the sample size that it amounts to.
    pub fn estimate(&self) -> Option<Estimate> {
        let (tried, runs) = ((self.tried > 0).then_some(self.tried as f64)?, self.runs as f64);
        let rate = self.won as f64 / tried;
        let residuals =
            self.won_squared - 2.0 * rate * self.won_by_tried + rate * rate * self.tried_squared;
        let variance = residuals / (tried * tried) * runs / (runs - 1.0);
        let size =
            if self.runs > 1 && variance > 1e-15 { rate * (1.0 - rate) / variance } else { runs };

        let pull = Z * Z / size;
        let centre = (rate + pull / 2.0) / (1.0 + pull);
        let half = (rate * (1.0 - rate) * pull + pull * pull / 4.0).sqrt() / (1.0 + pull);
        let [rate, low, high] =
            [rate, centre - half, centre + half].map(|it| 100.0 * it.clamp(0.0, 1.0));
        Some(Estimate { rate, low, high })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate(runs: impl Iterator<Item = (u64, u64)>) -> String {
        let mut rate = Rate::default();
        runs.for_each(|(won, tried)| rate.add(won, tried));
        rate.estimate().map(|it| it.cells().join(", ")).unwrap_or_default()
    }

    #[test]
    fn single_tries_give_wilsons_interval() {
        assert_eq!(
            estimate((0..1000).map(|run| (u64::from(run < 250), 1))),
            "25.0%, 22.4% to 27.8%"
        );
        assert_eq!(estimate((0..10).map(|_| (0, 1))), "0.0%, 0.0% to 27.8%");
        assert_eq!(estimate((0..10).map(|_| (0, 0))), "");
    }

    #[test]
    fn tries_that_always_go_together_count_as_one() {
        let runs = |tries| (0..100).map(move |run| (u64::from(run < 30) * tries, tries));
        assert_eq!(estimate(runs(50)), estimate(runs(1)));
    }

    #[test]
    fn lengths_have_percentiles_and_doubling_ranges() {
        let statistics = Statistics {
            runs: 4,
            lengths: [(3, 1), (8, 2), (15, 1)].into(),
            ..Statistics::default()
        };
        assert_eq!(
            [0, 50, 76].map(|percent| statistics.percentile(percent)),
            [Some(3), Some(8), Some(15)]
        );
        assert_eq!(statistics.histogram(), [(2, 3, 1), (4, 7, 0), (8, 15, 3)]);
        assert_eq!(Statistics::default().histogram(), []);

        let with_unfinished = Statistics { runs: 8, ..statistics };
        assert_eq!(
            [0, 50, 51].map(|percent| with_unfinished.percentile(percent)),
            [Some(3), Some(15), None]
        );
    }
}
