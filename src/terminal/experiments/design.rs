//! The design of an experiment: which seeds are played, with which settings, in which order.

use std::collections::BTreeSet;

use tiltyard_patterns::engine::SettingValues;

use crate::terminal::cli::{Parameter, Vary};
use crate::{Problem, Problems, Seed};

/// The limit exists because every variant is validated before the first one is played.
pub const MAX_VARIANTS: usize = 10_000;

pub struct Entrants {
    /// The extension point of the contenders. It is also the name of their group in an outcome.
    pub point: &'static str,
    /// The setting that selects the two contenders of a game.
    pub seats: &'static str,
    pub names: Vec<String>,
}

/// Each varied flag, with its value.
pub type VariedFlags = Vec<(&'static str, String)>;

/// Formats `varied` as on a command line, with a space before each flag.
pub fn format_flags(varied: &VariedFlags) -> String {
    varied.iter().flat_map(|(name, value)| [" --", name, " ", value]).collect()
}

/// One combination of settings.
#[derive(Clone)]
pub struct Variant {
    pub varied: VariedFlags,
    pub values: SettingValues,
    /// The index into [`Design::combinations`].
    pub combination: usize,
    /// In a tournament, the indices of the two contenders, in seat order.
    pub pair: Option<[usize; 2]>,
}

/// Maps each trial number to a seed and a variant.
pub struct Design {
    pub first_seed: Seed,
    pub trial_count: u64,
    pub parameters: Vec<Parameter>,
    pub entrants: Option<Entrants>,
    /// Each combination of the values of `--vary`.
    pub combinations: Vec<VariedFlags>,
    pub variants: Vec<Variant>,
}

impl Design {
    /// Builds all variants and calls `check` on each, so that errors appear before any run starts.
    pub fn new(
        values: &SettingValues,
        runs: u64,
        varied: &[Vary],
        entrants: Option<Entrants>,
        check: impl Fn(&SettingValues) -> Result<(), Problems>,
    ) -> Result<Self, Problems> {
        let mut problems = Problems::new();
        let plain =
            Variant { varied: Vec::new(), values: values.clone(), combination: 0, pair: None };
        let mut variants = vec![plain];
        for vary in varied {
            let varied = vary_over(&variants, vary).map_err(|problem| problem.at("--vary"));
            variants = problems.keep(varied).unwrap_or(variants);
        }
        let combinations = variants.iter().map(|variant| variant.varied.clone()).collect();
        let mut pairings = variants.len();
        if let Some(entrants) = &entrants {
            let seated = seat(&variants, entrants).map_err(|problem| problem.at("--tournament"));
            variants = problems.keep(seated).unwrap_or(variants);
            pairings = variants.len().div_ceil(2);
        }
        let mut causes = BTreeSet::new();
        for variant in &variants {
            let Err(found) = check(&variant.values) else { continue };
            let flags = format_flags(&variant.varied);
            let with = if flags.is_empty() { "" } else { ", with" };
            // Report each error once, with the first variant that has it.
            for problem in found.list().iter().filter(|problem| causes.insert(problem.to_string()))
            {
                problems.push(Problem::new(format!("{problem}{with}{flags}")));
            }
        }
        let trial_count =
            values.seed.get().checked_add(runs - 1).and(runs.checked_mul(pairings as u64));
        let cause = format!("the last seed and the number of runs cannot exceed {}", u64::MAX);
        problems.require(trial_count.is_some(), "--runs", cause);
        problems.finish()?;
        let parameters = varied.iter().map(|vary| vary.parameter).collect();
        let (first_seed, trial_count) = (values.seed, trial_count.unwrap_or(0));
        Ok(Self { first_seed, trial_count, parameters, entrants, combinations, variants })
    }

    pub fn last_seed(&self) -> Seed {
        self.seed(self.trial_count - 1)
    }

    /// Returns the seed of `trial`. All variants are played on one seed before the next seed, so
    /// the tables of consecutive seed ranges can be concatenated.
    pub fn seed(&self, trial: u64) -> Seed {
        Seed::new(self.first_seed.get() + trial / self.variants.len() as u64)
    }

    pub fn variant_index(&self, trial: u64) -> usize {
        usize::try_from(trial % self.variants.len() as u64).unwrap_or(0)
    }

    pub fn variant(&self, trial: u64) -> &Variant {
        &self.variants[self.variant_index(trial)]
    }

    pub fn values(&self, trial: u64) -> SettingValues {
        SettingValues { seed: self.seed(trial), ..self.variant(trial).values.clone() }
    }

    /// Returns the numbers of the trials that use `seed`.
    pub fn trials_on(&self, seed: Seed) -> std::ops::Range<u64> {
        let each = self.variants.len() as u64;
        let first = seed.get().checked_sub(self.first_seed.get()).and_then(|n| n.checked_mul(each));
        first.map_or(0..0, |first| first..first.saturating_add(each).min(self.trial_count))
    }
}

pub fn check_variant_count(variants: usize) -> Result<(), Problem> {
    if variants > MAX_VARIANTS {
        return Err(Problem::new(format!("more combinations than the limit of {MAX_VARIANTS}")));
    }
    Ok(())
}

impl Variant {
    fn with(&self, parameter: Parameter, value: &str) -> Self {
        let varied =
            self.varied.iter().cloned().chain([(parameter.name(), value.into())]).collect();
        Self { varied, values: parameter.apply(value, &self.values), ..*self }
    }
}

/// Combines each of `variants` with each value of one `--vary`.
fn vary_over(
    variants: &[Variant],
    Vary { parameter, values }: &Vary,
) -> Result<Vec<Variant>, Problem> {
    let name = parameter.name();
    let is_given = |variant: &Variant| {
        variant.varied.iter().any(|(other, _)| *other == name)
            || variant.values.given.contains_key(name)
    };
    if variants.iter().any(is_given) {
        return Err(Problem::new(format!("--{name} is already given")));
    }
    let all = variants
        .iter()
        .flat_map(|variant| values.iter().map(|value| variant.with(*parameter, value)));
    Ok(all.enumerate().map(|(combination, variant)| Variant { combination, ..variant }).collect())
}

/// Combines each of `variants` with each pair of contenders, and then again with the seats swapped.
/// Each seed is therefore played from both sides.
fn seat(variants: &[Variant], entrants: &Entrants) -> Result<Vec<Variant>, Problem> {
    let Entrants { seats, names, .. } = entrants;
    if variants.iter().any(|variant| variant.values.given.contains_key(seats)) {
        return Err(Problem::new(format!(
            "a tournament sets --{seats} itself, so that flag cannot be varied"
        )));
    }
    check_variant_count(variants.len() * names.len() * (names.len() - 1))?;
    let pairs = (0..names.len()).flat_map(|a| (a + 1..names.len()).map(move |b| [a, b]));
    let pairs = pairs.clone().chain(pairs.map(|[a, b]| [b, a]));
    let seated = pairs.flat_map(|pair @ [a, b]| {
        let both = format!("{}+{}", names[a], names[b]);
        variants.iter().map(move |variant| Variant {
            pair: Some(pair),
            ..variant.with(Parameter::Setting(seats), &both)
        })
    });
    Ok(seated.collect())
}
