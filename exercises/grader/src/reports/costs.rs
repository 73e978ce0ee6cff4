//! The stages and costs of challenges: as a table, and as lines of text.

use anyhow::Result;
use tiltyard_cost::Figures;

use super::tables::{Table, cell};
use crate::class::Owner;
use crate::marking::challenge::{Progress, Step};
use crate::marking::{Graded, Mark, result_word};

pub const COSTS: Table<12> = Table {
    content: "costs",
    columns: [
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
    ],
    identifying_columns: 5,
};

pub fn table(graded: &[Graded<'_>]) -> Result<Vec<u8>> {
    let mut rows = Vec::new();
    for Graded { student, marks } in graded {
        for mark in marks {
            for step in mark.progress.iter().flat_map(|progress| &progress.steps) {
                rows.push(row(&student.owner, mark, step));
            }
        }
    }
    COSTS.to_csv(rows)
}

fn row(owner: &Owner, mark: &Mark<'_>, step: &Step<'_>) -> [String; 12] {
    let figures = step.cost.clone().and_then(Result::ok);
    let figure = |read: fn(Figures) -> usize| figures.map(read);
    let number = |value: Option<usize>| value.map(|it| it.to_string()).unwrap_or_default();
    [
        cell(&owner.name),
        cell(&owner.id),
        cell(mark.name),
        step.id.attempt.to_string(),
        step.id.stage.to_string(),
        result_word(&step.verdict).into(),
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
