//! An experiment's design: which seeds are played, under which settings, in which order.

use tiltyard_patterns::engine::Values;

use crate::terminal::cli::Vary;
use crate::{Problem, Problems, Seed};

/// Each variant is checked, and has its own statistics.
const MOST_VARIANTS: usize = 10_000;

pub(super) struct Design {
    first_seed: Seed,
    seeds: u64,
    /// Every combination of the varied values, with the flags that would give it.
    variants: Vec<(String, Values)>,
}

impl Design {
    /// Every variant is put to `check` here, so that a wrong one is refused before any run starts.
    pub fn new(
        values: &Values,
        seeds: u64,
        varied: &[Vary],
        check: impl Fn(&Values) -> Result<(), Problems>,
    ) -> Result<Self, Problems> {
        let mut problems = Problems::new();
        let mut variants = vec![(String::new(), values.clone())];
        for vary in varied {
            let varied = vary_over(&variants, vary).map_err(|problem| problem.at("--vary"));
            variants = problems.keep(varied).unwrap_or(variants);
        }
        let mut causes = std::collections::BTreeSet::new();
        for (label, values) in &variants {
            let Err(found) = check(values) else { continue };
            // Each cause is given once, with the first variant that has it.
            for problem in found.list().iter().filter(|problem| causes.insert(problem.to_string()))
            {
                let variant =
                    if label.is_empty() { String::new() } else { format!(", with{label}") };
                problems.push(Problem::new(format!("{problem}{variant}")));
            }
        }
        let first_seed = values.seed;
        let fits =
            first_seed.get().checked_add(seeds - 1).and(seeds.checked_mul(variants.len() as u64));
        problems.require(
            fits.is_some(),
            "--runs",
            format_args!("seeds and runs end at {}", u64::MAX),
        );
        problems.finish().map(|()| Self { first_seed, seeds, variants })
    }

    /// How many runs there are.
    pub fn len(&self) -> u64 {
        self.seeds * self.variants.len() as u64
    }

    pub fn seeds(&self) -> (Seed, Seed) {
        (self.first_seed, Seed::new(self.first_seed.get() + (self.seeds - 1)))
    }

    pub fn labels(&self) -> impl ExactSizeIterator<Item = &str> {
        self.variants.iter().map(|(label, _)| label.trim_start())
    }

    /// A trial's variant and values. Seeds change slowest, so ranges of seeds join end to end.
    pub fn trial(&self, number: u64) -> (usize, Values) {
        let variants = self.variants.len() as u64;
        let variant = usize::try_from(number % variants).unwrap_or(0);
        let seed = Seed::new(self.first_seed.get() + number / variants);
        (variant, Values { seed, ..self.variants[variant].1.clone() })
    }
}

/// Each of `variants` with each value of one `--vary`.
fn vary_over(
    variants: &[(String, Values)],
    &Vary { setting: name, values: ref list }: &Vary,
) -> Result<Vec<(String, Values)>, Problem> {
    if variants.iter().any(|(_, values)| values.given.contains_key(name)) {
        return Err(Problem::new(format!("--{name} is already given")));
    }
    if variants.len() * list.len() > MOST_VARIANTS {
        return Err(Problem::new(format!("more combinations than the limit of {MOST_VARIANTS}")));
    }
    let with = |(label, values): &(String, Values), value: &str| {
        let mut values = values.clone();
        values.given.insert(name, value.into());
        (format!("{label} --{name} {value}"), values)
    };
    Ok(variants
        .iter()
        .flat_map(|variant| list.iter().map(move |value| with(variant, value)))
        .collect())
}
