//! From a command line to a design whose every variant is known to start.

use tiltyard_patterns::engine::{Contest, Values};
use tiltyard_session::flags::names;

use super::design::{Design, Field, within_the_limit};
use super::row::plainly;
use super::subject::{Subject, guarded};
use super::{ranges, repeats};
use crate::terminal::cli::{Experiment, Knob, Vary};
use crate::{Problem, Problems, text};

/// One range can have thousands of wrong values.
const MAX_MESSAGES: usize = 5;

/// Returns the design, and warnings about it.
pub(super) fn design(
    subject: Subject<'_>,
    mut values: Values,
    experiment: &Experiment,
) -> Result<(Design, Vec<Problem>), Problems> {
    let contest = subject.kind.contest.filter(|_| experiment.is_tournament);
    let field = contest.map(|contest| field(contest, subject, &mut values)).transpose()?;
    let (mut varied, mut warnings, mut problems) = (Vec::new(), Vec::new(), Problems::new());
    let mut combinations = 1;
    for vary in &experiment.vary {
        let Some(mut vary) = problems.keep(expanded(vary, subject, &values)) else { continue };
        let knob = vary.knob;
        if let (Knob::Without, Some(field)) = (knob, &field) {
            keep_entered(field, &vary)?;
        }
        let in_force = |value: &str| {
            let outcome = subject.sample(&knob.turned(value, &values))?;
            let all = [outcome.settings, outcome.added_settings].concat();
            all.iter().any(|(name, _)| *name == knob.name()).then_some(all)
        };
        let is_same = |a: &str, b: &str| in_force(a).is_some_and(|a| Some(a) == in_force(b));
        warnings.extend(repeats::drop_from(&mut vary, is_same));
        combinations *= vary.values.len();
        within_the_limit(combinations).map_err(|problem| problem.at("--vary"))?;
        varied.push(vary);
    }
    let mut warnings = first_few(&warnings, "more repeated value");
    let mut runs = experiment.runs;
    if field.is_some() && runs % 2 == 1 {
        runs = runs.saturating_add(1);
        let cause = format!("each seed is played from both seats, so each pair plays {runs} games");
        warnings.push(Problem::new(cause).at("--runs"));
    }
    // A game that panics as it starts does so again in its trial, where that is reported.
    let check = |values: &Values| guarded(|_| subject.check(values)).unwrap_or(Ok(()));
    match problems.keep(Design::new(&values, runs, &varied, field, check)) {
        Some(design) if problems.list().is_empty() => Ok((design, warnings)),
        _ => {
            let mut shown = Problems::new();
            for problem in first_few(problems.list(), "more error") {
                shown.push(problem);
            }
            Err(shown)
        }
    }
}

/// The first few of `problems`, and one more that counts the rest.
fn first_few(problems: &[Problem], noun: &str) -> Vec<Problem> {
    let (shown, rest) = problems.split_at(problems.len().min(MAX_MESSAGES));
    let count = Problem::new(format!("and {}", text::counted(rest.len(), noun))).at("--vary");
    shown.iter().cloned().chain((!rest.is_empty()).then_some(count)).collect()
}

/// Refuses a `--vary without` that would take a contender out of some settings.
fn keep_entered(field: &Field, vary: &Vary) -> Result<(), Problem> {
    let is_entered = |name: &String| field.names.iter().any(|it| it.to_lowercase() == *name);
    vary.values.iter().flat_map(|value| names(value)).find(is_entered).map_or(Ok(()), |name| {
        let cause = format!("'{name}' is in the tournament, and so must be in every setting");
        Err(Problem::new(cause).at("--vary"))
    })
}

/// `vary` with its ranges written out. What the game takes as it stands is no range.
fn expanded(vary: &Vary, subject: Subject<'_>, values: &Values) -> Result<Vary, Problem> {
    let mut all = Vec::new();
    for value in &vary.values {
        if vary.knob == Knob::Without {
            all.push(plainly(names(value)));
        } else if value.contains("..") && subject.check(&vary.knob.turned(value, values)).is_err() {
            all.extend(ranges::expand(value).map_err(|problem| problem.at("--vary"))?);
        } else {
            all.push(value.clone());
        }
        within_the_limit(all.len()).map_err(|problem| problem.at("--vary"))?;
    }
    Ok(Vary { knob: vary.knob, values: all })
}

/// Those whom the setting for the seats names, or else all. The setting is taken out of `values`.
fn field(
    Contest { point, seats }: Contest,
    subject: Subject<'_>,
    values: &mut Values,
) -> Result<Field, Problems> {
    let content = subject.kind.content_without(&values.without, subject.registry)?;
    let all: Vec<_> = content.entries().iter().filter(|entry| entry.point == point).collect();
    let named: Vec<_> = values.given.remove(seats).iter().flat_map(|list| names(list)).collect();
    let mut problems = Problems::new();
    for name in named.iter().filter(|name| !all.iter().any(|entry| entry.is_called(name))) {
        let known = all.iter().map(|entry| entry.name.as_str());
        problems.push(Problem::unknown(point, name, known).at(format_args!("--{seats}")));
    }
    problems.finish()?;
    let entered =
        all.iter().filter(|it| named.is_empty() || named.iter().any(|name| it.is_called(name)));
    let names: Vec<_> = entered.map(|entry| entry.name.clone()).collect();
    if names.len() < 2 {
        let cause = format!("needs two or more, and has {}", text::counted(names.len(), point));
        return Err(Problem::new(cause).at("--tournament").into());
    }
    Ok(Field { point, seats, names })
}
