//! What an experiment's trials add up to.

use indexmap::IndexMap;

use super::design::Design;
use super::standings::Standings;
use super::statistics::Statistics;
use super::trial::Trial;

pub(super) struct Results {
    pub trials: u64,
    /// One of each for each combination of the values of `--vary`.
    pub statistics: Vec<Statistics>,
    pub standings: Vec<Standings>,
    /// By the contender who is to blame, if one is.
    pub panics: IndexMap<Option<String>, Panics>,
}

pub(super) struct Panics {
    pub games: u64,
    /// The first trial, and its message.
    pub first: (u64, String),
}

impl Results {
    pub fn new(design: &Design) -> Self {
        let statistics = design.combinations.iter().map(|_| Statistics::default()).collect();
        let standings = design.combinations.iter().map(|_| Standings::default()).collect();
        Self { trials: 0, statistics, standings, panics: IndexMap::new() }
    }

    pub fn add(&mut self, trial: &Trial, design: &Design) {
        let combination = design.variant(trial.number).combination;
        self.trials += 1;
        self.statistics[combination].add(trial);
        self.standings[combination].add(trial, design);
        if let Some(panic) = &trial.panic {
            let first = || Panics { games: 0, first: (trial.number, panic.message.clone()) };
            self.panics.entry(panic.contender.clone()).or_insert_with(first).games += 1;
        }
    }
}
