//! The stages and costs of challenges: as a table, and as lines of text.

use anyhow::{Result, ensure};
use tiltyard_cost::Figures;

use super::tables::{self, cell};
use crate::marking::Graded;
use crate::marking::challenge::{Progress, Step};

const COLUMNS: [&str; 12] = [
    "student",
    "id",
    "challenge",
    "attempt",
    "stage",
    "result",
    "size",
    "places_edited",
    "lines_reopened",
    "lines_added",
    "file",
    "notes",
];

pub fn table(graded: &[Graded<'_>]) -> Result<Vec<u8>> {
    let mut rows = Vec::new();
    for Graded { student, marks } in graded {
        for mark in marks {
            for step in mark.progress.iter().flat_map(|progress| &progress.steps) {
                let who = [&student.owner.name, &student.owner.id, mark.name].map(cell);
                rows.push(who.into_iter().chain(step_cells(step)).collect());
            }
        }
    }
    tables::write(COLUMNS.map(String::from).into(), rows.into_iter())
}

fn step_cells(step: &Step<'_>) -> Vec<String> {
    let figures = step.cost.clone().and_then(Result::ok);
    let figure = |read: fn(Figures) -> usize| figures.map(read);
    let number = |value: Option<usize>| value.map(|it| it.to_string()).unwrap_or_default();
    vec![
        step.id.attempt.to_string(),
        step.id.stage.to_string(),
        if step.verdict.is_ok() { "pass" } else { "fail" }.into(),
        number(step.size()),
        number(figure(|it| it.places_edited)),
        number(figure(|it| it.lines_reopened)),
        number(figure(|it| it.lines_added)),
        cell(&step.answer.file),
        cell(&problem(step).unwrap_or_default()),
    ]
}

/// Says why a step has no figures.
fn problem(step: &Step<'_>) -> Option<String> {
    match (&step.verdict, &step.cost) {
        (Err(failure), _) => failure.cause.lines().next().map(Into::into),
        (_, Some(Err(reason))) => Some(format!("not measured: {reason}")),
        _ => None,
    }
}

/// Returns the number of stages passed, and then one line for each stage of each attempt.
pub fn lines(Progress { stages_passed, stage_count, steps }: &Progress<'_>) -> Vec<String> {
    let line = |step: &Step<'_>| {
        let outcome = problem(step).unwrap_or_else(|| match (&step.cost, step.size()) {
            (Some(Ok(figures)), _) => figures.to_string(),
            (_, Some(size)) => format!("a design of {size} lines"),
            (_, None) => "not measured".into(),
        });
        format!("attempt {}, stage {}: {outcome}", step.id.attempt, step.id.stage)
    };
    let mut lines = vec![format!("{stages_passed} of {stage_count} stages passed")];
    lines.extend(steps.iter().map(line));
    if steps.is_empty() && *stages_passed > 1 {
        lines.push("no costs, because no copies of the stages were handed in".into());
    }
    lines
}

pub fn check_old(old: &str) -> Result<()> {
    let heading = tables::heading(old);
    ensure!(heading.starts_with(&COLUMNS[..5]), "it contains something other than costs");
    tables::ensure_no_added_column(&heading, |column| COLUMNS.contains(&column))
}
