//! Turns the flags of an experiment into a validated [`Design`].

use std::collections::BTreeMap;

use tiltyard_patterns::engine::{SettingValues, TournamentConfig};
use tiltyard_session::commands::flags::split_names;

use super::design::{Design, Entrants, MAX_VARIANTS, check_variant_count};
use super::row::canonical_names;
use super::trial::{GameConfig, catch_panic};
use crate::terminal::cli::{Experiment, Parameter, Vary};
use crate::{Problem, Problems, text};

/// The limit on errors or warnings shown. One range can contain thousands of invalid values.
const MAX_MESSAGES: usize = 5;

pub fn design(
    config: GameConfig<'_>,
    mut values: SettingValues,
    experiment: &Experiment,
) -> Result<(Design, Vec<Problem>), Problems> {
    let tournament = config.kind.tournament.filter(|_| experiment.is_tournament);
    let entrants =
        tournament.map(|tournament| entrants(tournament, config, &mut values)).transpose()?;
    let (mut varied, mut warnings, mut problems) = (Vec::new(), Vec::new(), Problems::new());
    let mut combinations = 1;
    for vary in &experiment.vary {
        let expanded = expanded(vary, config, &values).map_err(|problem| problem.at("--vary"));
        let Some(mut vary) = problems.keep(expanded) else { continue };
        let parameter = vary.parameter;
        if let (Parameter::Without, Some(entrants)) = (parameter, &entrants) {
            check_contenders_remain(entrants, &vary)?;
        }
        let effective_settings = |value: &str| {
            let outcome = config.initial_outcome(&parameter.apply(value, &values))?;
            let all = [outcome.settings, outcome.trailing_settings].concat();
            all.iter().any(|(name, _)| *name == parameter.name()).then_some(all)
        };
        let is_same = |a: &str, b: &str| {
            effective_settings(a).is_some_and(|a| Some(a) == effective_settings(b))
        };
        warnings.extend(remove_duplicates(&mut vary, is_same));
        combinations *= vary.values.len();
        check_variant_count(combinations).map_err(|problem| problem.at("--vary"))?;
        varied.push(vary);
    }
    let mut warnings = first_few(&warnings, "more repeated value");
    let mut runs = experiment.runs;
    if entrants.is_some() && runs % 2 == 1 {
        runs = runs.saturating_add(1);
        let cause = format!("each seed is played from both seats, so each pair plays {runs} games");
        warnings.push(Problem::new(cause).at("--runs"));
    }
    // If a game panics on starting, it will panic again in its trial, which reports it.
    let check = |values: &SettingValues| catch_panic(|_| config.check(values)).unwrap_or(Ok(()));
    match problems.keep(Design::new(&values, runs, &varied, entrants, check)) {
        Some(design) if problems.list().is_empty() => Ok((design, warnings)),
        _ => Err(first_few(problems.list(), "more error").into_iter().collect()),
    }
}

/// Returns the first few `problems`, followed by one that counts the rest.
fn first_few(problems: &[Problem], noun: &str) -> Vec<Problem> {
    let (shown, rest) = problems.split_at(problems.len().min(MAX_MESSAGES));
    let count = Problem::new(format!("and {}", text::counted(rest.len(), noun))).at("--vary");
    shown.iter().cloned().chain((!rest.is_empty()).then_some(count)).collect()
}

/// Returns an error if `--vary without` would remove a contender from some variants.
fn check_contenders_remain(entrants: &Entrants, vary: &Vary) -> Result<(), Problem> {
    let is_entered =
        |name: &String| entrants.names.iter().any(|other| other.to_lowercase() == *name);
    let mut removed = vary.values.iter().flat_map(|value| split_names(value));
    let Some(name) = removed.find(is_entered) else { return Ok(()) };
    let cause = format!("'{name}' plays in the tournament, so it cannot be left out");
    Err(Problem::new(cause).at("--vary"))
}

/// Returns `vary` with its ranges expanded. A value that the game accepts is never a range.
fn expanded(vary: &Vary, config: GameConfig<'_>, values: &SettingValues) -> Result<Vary, Problem> {
    let mut all = Vec::new();
    for value in &vary.values {
        if vary.parameter == Parameter::Without {
            all.push(canonical_names(split_names(value)));
        } else if value.contains("..")
            && config.check(&vary.parameter.apply(value, values)).is_err()
        {
            all.extend(expand_range(value)?);
        } else {
            all.push(value.clone());
        }
        check_variant_count(all.len())?;
    }
    Ok(Vary { parameter: vary.parameter, values: all })
}

/// Returns the contenders that the `seats` setting names, or all of them if it is absent. Removes
/// that setting from `values`.
fn entrants(
    TournamentConfig { point, seats }: TournamentConfig,
    config: GameConfig<'_>,
    values: &mut SettingValues,
) -> Result<Entrants, Problems> {
    let content = config.kind.content_without(&values.without, config.registry)?;
    let registered = content.entries().iter().filter(|entry| entry.point == point);
    let mut names: Vec<_> = registered.map(|entry| entry.name.clone()).collect();
    let named: Vec<_> =
        values.given.remove(seats).iter().flat_map(|list| split_names(list)).collect();
    if !named.is_empty() {
        let setting = config.kind.settings.iter().filter(|setting| setting.name == seats);
        for (extra, _) in setting.flat_map(|setting| &setting.extra_choices) {
            if !names.iter().any(|name| name.eq_ignore_ascii_case(extra)) {
                names.push((*extra).into());
            }
        }
        let is_same = |a: &String, b: &String| a.to_lowercase() == b.to_lowercase();
        let mut problems = Problems::new();
        for name in named.iter().filter(|name| !names.iter().any(|known| is_same(known, name))) {
            let known = names.iter().map(String::as_str);
            problems.push(Problem::unknown(point, name, known).at(format_args!("--{seats}")));
        }
        problems.finish()?;
        names.retain(|known| named.iter().any(|name| is_same(known, name)));
    }
    if names.len() < 2 {
        let cause =
            format!("needs two or more contenders, but has {}", text::counted(names.len(), point));
        return Err(Problem::new(cause).at("--tournament").into());
    }
    Ok(Entrants { point, seats, names })
}

/// Expands a range `A..B` or `A..B:STEP` into its numbers. Any other value is returned unchanged.
fn expand_range(value: &str) -> Result<Vec<String>, Problem> {
    let Some((first, rest)) = value.split_once("..") else { return Ok(vec![value.into()]) };
    let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let invalid = |cause: &str| Problem::new(format!("{} {cause}", text::quoted(value)));
    let [Ok(first), Ok(last), Ok(step)] =
        [first, last, step].map(|number| number.trim_matches(text::is_space).parse::<i64>())
    else {
        return Err(invalid("is not a range of whole numbers, such as 1..6 or 0..100:20"));
    };
    let step = usize::try_from(step).ok().filter(|&step| step > 0);
    let step = step.ok_or_else(|| invalid("needs a step of 1 or more"))?;
    if first > last {
        return Err(invalid(&format!("runs backward; {last}..{first} has the same values")));
    }
    let numbers: Vec<_> = (first..=last).step_by(step).take(MAX_VARIANTS + 1).collect();
    if numbers.len() > MAX_VARIANTS {
        return Err(invalid(&format!("has more values than the limit of {MAX_VARIANTS}")));
    }
    Ok(numbers.iter().map(i64::to_string).collect())
}

/// Removes duplicate values from `vary`, and returns a warning for each.
///
/// Only the game knows what a value means, so `is_same` decides between two similar spellings.
fn remove_duplicates(vary: &mut Vary, is_same: impl Fn(&str, &str) -> bool) -> Vec<Problem> {
    let (mut seen, mut warnings) = (BTreeMap::<_, Vec<String>>::new(), Vec::new());
    vary.values.retain(|value| {
        let alike = seen.entry(normalized(value)).or_default();
        let is_new = !alike.iter().any(|earlier| earlier == value || is_same(earlier, value));
        if is_new {
            alike.push(value.clone());
        } else {
            let (name, value) = (vary.parameter.name(), text::quoted(value));
            let cause = format!("{name} {value} is given twice, and is played once");
            warnings.push(Problem::new(cause).at("--vary"));
        }
        is_new
    });
    warnings
}

/// Removes letter case, leading zeros and punctuation, so that `8 X 08` and `8x8` become equal.
fn normalized(value: &str) -> String {
    let value = value.to_lowercase().replace('×', "x").replace(|c: char| !c.is_alphanumeric(), "");
    let parts = value.split_inclusive(char::is_alphabetic);
    parts.map(|part| part.trim_start_matches('0')).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_includes_its_end_if_a_step_reaches_it() {
        let expanded =
            |value| expand_range(value).map(|all| all.join(" ")).map_err(|error| error.to_string());
        for (value, numbers) in [
            ("1..3", "1 2 3"),
            ("0 .. 100 : 50", "0 50 100"),
            ("-1..6:3", "-1 2 5"),
            ("4..4", "4"),
            ("8x8", "8x8"),
        ] {
            assert_eq!(expanded(value).as_deref(), Ok(numbers));
        }
        for (value, cause) in [
            ("3..1", "1..3 has the same"),
            ("1..3:0", "step of 1"),
            ("1..", "not a range"),
            ("8x8..9x9", "not a range"),
            ("0..9223372036854775807", "limit of 10000"),
        ] {
            assert!(expanded(value).unwrap_err().contains(cause), "{value}");
        }
    }
}
