//! Reads rows back as trials, and refuses those of any other experiment.

use std::collections::HashMap;

use indexmap::IndexSet;
use tiltyard_patterns::engine::{OutcomeSpec, Tally};

use super::records::{Record, Records};
use crate::Problem;
use crate::terminal::lab::row::{CYCLES, ENDED, FORFEIT, PANIC, Row, TRIED, VICTOR, WINNER, WON};
use crate::terminal::lab::trial::{Panic, Trial};
use crate::terminal::lab::trials::Trials;

/// Finds the trial that each record stands for.
pub(super) struct Matcher<'a> {
    trials: &'a Trials<'a>,
    /// The outcome of each variant's game as it starts, which has its settings.
    samples: HashMap<usize, OutcomeSpec>,
    groups: IndexSet<&'static str>,
    /// No earlier trial can follow.
    next: u64,
    /// Whether a trial with an outcome has been played again.
    has_replayed: bool,
}

impl<'a> Matcher<'a> {
    pub fn new(trials: &'a Trials<'a>) -> Self {
        Self {
            trials,
            samples: HashMap::new(),
            groups: IndexSet::new(),
            next: 0,
            has_replayed: false,
        }
    }

    pub fn trial(&mut self, record: &Record, records: &Records) -> Result<Trial, Problem> {
        let (design, seed) = (&self.trials.design, records.seed(record)?);
        let (first, last) = (design.first_seed, design.last_seed());
        let (on_seed, mut refusal) = (design.trials_on(seed), None);
        if on_seed.is_empty() {
            return Err(Problem::new(format!(
                "its seed is {seed}, and here they are {first} to {last}"
            )));
        }
        for number in on_seed.start.max(self.next)..on_seed.end {
            match self.read_as(number, record, records) {
                Ok(trial) => {
                    self.next = number + 1;
                    return Ok(trial);
                }
                Err(problem) => _ = refusal.get_or_insert(problem),
            }
        }
        Err(refusal.unwrap_or_else(|| {
            Problem::new(format!("this row of seed {seed} is one too many, or out of order"))
        }))
    }

    /// A file with no finished row has only its heading to be known by.
    pub fn check_heading(&self, records: &Records) -> Result<(), Problem> {
        let Trials { design, subject, .. } = self.trials;
        let outcome = (0..design.trials.min(100)).find_map(|it| subject.sample(&design.values(it)));
        let trial =
            Trial { number: 0, cycles: 0, has_ended: false, outcome, panic: None, series: None };
        records.compare_heading(&Row::of(&trial, design, *subject))
    }

    fn read_as(
        &mut self,
        number: u64,
        record: &Record,
        records: &Records,
    ) -> Result<Trial, Problem> {
        let Trials { design, subject, .. } = self.trials;
        let text = |name| Some(records.cell(record, name).to_owned()).filter(|it| !it.is_empty());
        let panic = text(PANIC).map(|message| Panic { contender: text(FORFEIT), message });
        let (cycles, has_ended) = (records.parsed(record, CYCLES)?, records.parsed(record, ENDED)?);
        let sample = self.sample(number, panic.is_some() && cycles == 0);
        let outcome = sample.map(|sample| OutcomeSpec { winner: text(WINNER), ..sample });
        let mut trial = Trial { number, cycles, has_ended, outcome, panic, series: None };
        let is_no_tally =
            |name: &str| !(name.ends_with(WON) || name.ends_with(TRIED) || name == VICTOR);
        records.compare(record, &Row::of(&trial, design, *subject), is_no_tally)?;
        if cycles > subject.run.limit() {
            return Err(Problem::new(format!("it has more '{CYCLES}' than were allowed")));
        }

        if let Some(outcome) = &mut trial.outcome {
            if !self.has_replayed {
                self.replay(number, record, records)?;
            }
            outcome.tallies = self.tallies(record, records)?;
        }
        records.compare(record, &Row::of(&trial, design, *subject), |_| true).map(|()| trial)
    }

    /// A game that `may_not_start` is started on its own seed, to see whether it has an outcome.
    fn sample(&mut self, number: u64, may_not_start: bool) -> Option<OutcomeSpec> {
        let Trials { design, subject, .. } = self.trials;
        let variant = design.variant_index(number);
        if may_not_start || !self.samples.contains_key(&variant) {
            let sample = subject.sample(&design.values(number))?;
            self.groups.extend(sample.tallies.iter().map(|tally| tally.group));
            self.samples.insert(variant, sample);
        }
        self.samples.get(&variant).cloned()
    }

    /// The same settings give another game if a plugin's code has changed. Only playing shows that.
    fn replay(&mut self, number: u64, record: &Record, records: &Records) -> Result<(), Problem> {
        let Trials { design, subject, .. } = self.trials;
        let trial = self.trials.play(number).map_err(Problem::new)?;
        let trial = trial.ok_or_else(|| Problem::new("the experiment was stopped"))?;
        records.compare(record, &Row::of(&trial, design, *subject), |_| true)?;
        self.groups.extend(trial.outcome.iter().flat_map(|it| &it.tallies).map(|it| it.group));
        self.has_replayed = true;
        Ok(())
    }

    fn tallies(&self, record: &Record, records: &Records) -> Result<Vec<Tally>, Problem> {
        let mut tallies = Vec::new();
        for stem in records.tallied(record) {
            let name_in =
                |group: &&'static str| Some((*group, stem.strip_prefix(group)?.strip_prefix('_')?));
            let found = self.groups.iter().filter_map(name_in).max_by_key(|(group, _)| group.len());
            let Some((group, name)) = found else { continue };
            let won = records.parsed(record, &format!("{stem}{WON}"))?;
            let tried = records.parsed(record, &format!("{stem}{TRIED}"))?;
            if won > tried {
                return Err(Problem::new(format!(
                    "its '{stem}{WON}' is above its '{stem}{TRIED}'"
                )));
            }
            tallies.push(Tally { group, name: name.into(), tried, won });
        }
        Ok(tallies)
    }
}
