//! The statistics of an experiment: game lengths, win rates and confidence intervals.

#![expect(clippy::cast_precision_loss, reason = "counts far below 2^53 are exact as floats")]

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::design::Design;
use super::standings::Standings;
use super::trial::Trial;

/// The accumulated results of all trials so far.
pub struct Results {
    pub trial_count: u64,
    /// This and `standings` have one entry for each combination of `--vary` values.
    pub statistics: Vec<Statistics>,
    pub standings: Vec<Standings>,
    /// The panics, grouped by the contender that caused them, if any.
    pub panics: IndexMap<Option<String>, Panics>,
}

pub struct Panics {
    pub games: u64,
    /// The number and the message of the first trial that panicked.
    pub first: (u64, String),
}

impl Results {
    pub fn new(design: &Design) -> Self {
        let statistics = design.combinations.iter().map(|_| Statistics::default()).collect();
        let standings = design.combinations.iter().map(|_| Standings::default()).collect();
        Self { trial_count: 0, statistics, standings, panics: IndexMap::new() }
    }

    pub fn add(&mut self, trial: &Trial, design: &Design) {
        let combination = design.variant(trial.number).combination;
        self.trial_count += 1;
        self.statistics[combination].add(trial);
        self.standings[combination].add(trial, design);
        if let Some(panic) = &trial.panic {
            let first = || Panics { games: 0, first: (trial.number, panic.message.clone()) };
            self.panics.entry(panic.contender.clone()).or_insert_with(first).games += 1;
        }
    }
}

/// The normal quantile for 95% confidence.
const Z: f64 = 1.96;

/// The statistics of one combination of `--vary` values.
#[derive(Debug, Default, Clone)]
pub struct Statistics {
    /// The number of runs that did not panic.
    pub runs: u64,
    pub panics: u64,
    /// How many games ended after each number of cycles.
    lengths: BTreeMap<u64, u64>,
    /// The groups of tallies, in the game's own order.
    pub groups: IndexMap<&'static str, Group>,
}

/// The win rates of one kind of contender.
#[derive(Debug, Default, Clone)]
pub struct Group {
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
            let caption = outcome.captions.iter().find(|(group, _)| *group == tally.group);
            let group = self.groups.entry(tally.group).or_insert_with(|| Group {
                caption: caption.map(|(_, text)| *text),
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

    /// Returns the length that `percent` of all games do not exceed, if enough games ended.
    pub fn percentile(&self, percent: u64) -> Option<u64> {
        let (rank, mut seen) = ((self.runs * percent).div_ceil(100), 0);
        let found = self.lengths.iter().find(|(_, games)| {
            seen += **games;
            seen >= rank
        });
        found.map(|(length, _)| *length)
    }

    /// Returns bins as `(min, max, games)`. Lengths have a long tail, so the bins double in size.
    pub fn histogram(&self) -> Vec<(u64, u64, u64)> {
        let bits = |(length, _): (&u64, _)| u64::BITS - length.leading_zeros();
        let ends =
            self.lengths.first_key_value().map(bits).zip(self.lengths.last_key_value().map(bits));
        let Some((shortest, longest)) = ends else { return Vec::new() };
        let bin = |bits: u32| {
            let max = u64::MAX.unbounded_shr(u64::BITS - bits);
            let min = max.div_ceil(2);
            (min, max, self.lengths.range(min..=max).map(|(_, games)| games).sum())
        };
        (shortest..=longest).map(bin).collect()
    }
}

/// A rate and the bounds of its 95% confidence interval, in percent.
#[derive(Debug, Clone, Copy)]
pub struct Estimate {
    pub rate: f64,
    low: f64,
    high: f64,
}

impl Estimate {
    /// Formats the rate and the interval as two table cells.
    pub fn cells(self) -> [String; 2] {
        let Self { rate, low, high } = self;
        [format!("{rate:.1}%"), format!("{low:.1}% to {high:.1}%")]
    }

    /// Formats the rate and the interval as one short cell.
    pub fn short_cell(self) -> String {
        let Self { rate, low, high } = self;
        format!("{rate:>3.0}% ({low:.0}-{high:.0})")
    }
}

/// Counts wins and tries, and keeps the sums needed for the variance between runs.
#[derive(Debug, Default, Clone)]
pub struct Rate {
    pub won: u64,
    pub tried: u64,
    /// The number of runs with at least one try.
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

    /// Returns the rate with its Wilson score interval.
    ///
    /// Tries within a run are not independent, because only one side can win a game. So the
    /// variance is computed between runs, and converted to an effective sample size.
    pub fn estimate(&self) -> Option<Estimate> {
        let (tried, runs) = ((self.tried > 0).then_some(self.tried as f64)?, self.runs as f64);
        let rate = self.won as f64 / tried;
        let residuals =
            self.won_squared - 2.0 * rate * self.won_by_tried + rate * rate * self.tried_squared;
        let variance = residuals / (tried * tried) * runs / (runs - 1.0);
        let size =
            if self.runs > 1 && variance > 1e-15 { rate * (1.0 - rate) / variance } else { runs };

        let correction = Z * Z / size;
        let centre = (rate + correction / 2.0) / (1.0 + correction);
        let half = (rate * (1.0 - rate) * correction + correction * correction / 4.0).sqrt()
            / (1.0 + correction);
        let [rate, low, high] =
            [rate, centre - half, centre + half].map(|fraction| 100.0 * fraction.clamp(0.0, 1.0));
        Some(Estimate { rate, low, high })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate(runs: impl Iterator<Item = (u64, u64)>) -> String {
        let mut rate = Rate::default();
        runs.for_each(|(won, tried)| rate.add(won, tried));
        rate.estimate().map(|estimate| estimate.cells().join(", ")).unwrap_or_default()
    }

    #[test]
    fn one_try_per_run_matches_the_wilson_interval() {
        assert_eq!(
            estimate((0..1000).map(|run| (u64::from(run < 250), 1))),
            "25.0%, 22.4% to 27.8%"
        );
        assert_eq!(estimate((0..10).map(|_| (0, 1))), "0.0%, 0.0% to 27.8%");
        assert_eq!(estimate((0..10).map(|_| (0, 0))), "");
    }

    #[test]
    fn fully_correlated_tries_count_as_one() {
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
