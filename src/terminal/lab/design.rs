//! An experiment's design: which seeds are played, under which settings, in which order.

use std::collections::BTreeSet;

use tiltyard_patterns::engine::Values;

use crate::terminal::cli::{Knob, Vary};
use crate::{Problem, Problems, Seed};

/// Each variant is checked before any is played.
pub(super) const MOST_VARIANTS: usize = 10_000;

/// The contenders of a tournament, and the setting that seats two of them.
pub(super) struct Field {
    /// The group in which outcomes tally them.
    pub point: &'static str,
    pub seats: &'static str,
    pub names: Vec<String>,
}

/// One way to start the game.
#[derive(Clone)]
pub(super) struct Variant {
    /// Each varied flag, with its value.
    pub varied: Vec<(&'static str, String)>,
    pub values: Values,
    /// Which combination of the values of `--vary` it has.
    pub combination: usize,
    /// In a tournament, the contenders in the order of their seats.
    pub pair: Option<[usize; 2]>,
}

pub(super) struct Design {
    pub first_seed: Seed,
    /// How many trials there are.
    pub trials: u64,
    pub knobs: Vec<Knob>,
    pub field: Option<Field>,
    /// Each combination of the values of `--vary`.
    pub combinations: Vec<Vec<String>>,
    pub variants: Vec<Variant>,
}

impl Design {
    /// Every variant is put to `check` here, so that a wrong one is refused before any run starts.
    pub fn new(
        values: &Values,
        runs: u64,
        varied: &[Vary],
        field: Option<Field>,
        check: impl Fn(&Values) -> Result<(), Problems>,
    ) -> Result<Self, Problems> {
        let mut problems = Problems::new();
        let plain =
            Variant { varied: Vec::new(), values: values.clone(), combination: 0, pair: None };
        let mut variants = vec![plain];
        for vary in varied {
            let varied = vary_over(&variants, vary).map_err(|problem| problem.at("--vary"));
            variants = problems.keep(varied).unwrap_or(variants);
        }
        let values_of = |it: &Variant| it.varied.iter().map(|(_, value)| value.clone()).collect();
        let combinations = variants.iter().map(values_of).collect();
        let mut matches = variants.len();
        if let Some(field) = &field {
            let seated = seat(&variants, field).map_err(|problem| problem.at("--tournament"));
            variants = problems.keep(seated).unwrap_or(variants);
            matches = variants.len().div_ceil(2);
        }
        let mut causes = BTreeSet::new();
        for variant in &variants {
            let Err(found) = check(&variant.values) else { continue };
            let flags = variant.varied.iter().map(|(name, value)| format!(" --{name} {value}"));
            let flags = flags.collect::<Vec<_>>().concat();
            let with = if flags.is_empty() { "" } else { ", with" };
            // Each cause is given once, with the first variant that has it.
            for problem in found.list().iter().filter(|it| causes.insert(it.to_string())) {
                problems.push(Problem::new(format!("{problem}{with}{flags}")));
            }
        }
        let trials = values.seed.get().checked_add(runs - 1).and(runs.checked_mul(matches as u64));
        problems.require(
            trials.is_some(),
            "--runs",
            format_args!("seeds and runs end at {}", u64::MAX),
        );
        problems.finish()?;
        let knobs = varied.iter().map(|vary| vary.knob).collect();
        Ok(Self {
            first_seed: values.seed,
            trials: trials.unwrap_or(0),
            knobs,
            field,
            combinations,
            variants,
        })
    }

    pub fn last_seed(&self) -> Seed {
        self.seed(self.trials - 1)
    }

    /// Seeds change slowest, so ranges of seeds join end to end.
    pub fn seed(&self, trial: u64) -> Seed {
        Seed::new(self.first_seed.get() + trial / self.variants.len() as u64)
    }

    pub fn variant_index(&self, trial: u64) -> usize {
        usize::try_from(trial % self.variants.len() as u64).unwrap_or(0)
    }

    pub fn variant(&self, trial: u64) -> &Variant {
        &self.variants[self.variant_index(trial)]
    }

    pub fn values(&self, trial: u64) -> Values {
        Values { seed: self.seed(trial), ..self.variant(trial).values.clone() }
    }

    /// The trials that are played on `seed`.
    pub fn trials_on(&self, seed: Seed) -> std::ops::Range<u64> {
        let each = self.variants.len() as u64;
        let first = seed.get().checked_sub(self.first_seed.get()).and_then(|n| n.checked_mul(each));
        first.map_or(0..0, |first| first..first.saturating_add(each).min(self.trials))
    }
}

pub(super) fn within_the_limit(variants: usize) -> Result<(), Problem> {
    if variants > MOST_VARIANTS {
        return Err(Problem::new(format!("more combinations than the limit of {MOST_VARIANTS}")));
    }
    Ok(())
}

impl Variant {
    fn with(&self, knob: Knob, value: &str) -> Self {
        let varied = self.varied.iter().cloned().chain([(knob.name(), value.into())]).collect();
        Self { varied, values: knob.turned(value, &self.values), ..*self }
    }
}

/// Each of `variants` with each value of one `--vary`.
fn vary_over(variants: &[Variant], Vary { knob, values }: &Vary) -> Result<Vec<Variant>, Problem> {
    let name = knob.name();
    let is_given = |it: &Variant| {
        it.varied.iter().any(|(other, _)| *other == name) || it.values.given.contains_key(name)
    };
    if variants.iter().any(is_given) {
        return Err(Problem::new(format!("--{name} is already given")));
    }
    let all = variants.iter().flat_map(|one| values.iter().map(|value| one.with(*knob, value)));
    Ok(all.enumerate().map(|(combination, variant)| Variant { combination, ..variant }).collect())
}

/// Each of `variants` for each pair, and then all of those with the seats swapped. So each seed is
/// played from both sides.
fn seat(variants: &[Variant], field: &Field) -> Result<Vec<Variant>, Problem> {
    let Field { seats, names, .. } = field;
    if variants.iter().any(|variant| variant.values.given.contains_key(seats)) {
        return Err(Problem::new(format!("it gives --{seats} itself, so that cannot be varied")));
    }
    within_the_limit(variants.len() * names.len() * (names.len() - 1))?;
    let pairs = (0..names.len()).flat_map(|a| (a + 1..names.len()).map(move |b| [a, b]));
    let pairs = pairs.clone().chain(pairs.map(|[a, b]| [b, a]));
    let seated = pairs.flat_map(|pair @ [a, b]| {
        let both = format!("{}+{}", names[a], names[b]);
        variants
            .iter()
            .map(move |it| Variant { pair: Some(pair), ..it.with(Knob::Setting(seats), &both) })
    });
    Ok(seated.collect())
}
