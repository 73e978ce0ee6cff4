//! The text for each student. It never names another student.

use std::collections::BTreeSet;

use anstream::adapter::strip_str;
use anyhow::{Result, ensure};
use tiltyard_learn::terminal::printable;

use super::costs;
use crate::class::{Owner, Student};
use crate::marking::{Graded, Mark, result_word};

const TITLE: &str = "Tiltyard feedback for";
const MAX_ERRORS: usize = 3;
const MAX_NAME_CHARS: usize = 50;

/// Returns a different file name for each student, even on a file system that ignores case.
pub fn file_names(students: &[Student]) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let file_name = |Student { owner: Owner { name, id }, .. }: &Student| {
        let stem = if id.is_empty() { name.clone() } else { format!("{name}_{id}") };
        let stem = stem.replace(|c: char| c.is_control() || r#"/\<>:"|?*"#.contains(c), "_");
        let stem: String = stem.chars().take(MAX_NAME_CHARS).collect();
        let numbered = (2..usize::MAX).map(|number| format!("{stem} ({number}).txt"));
        let mut names = [format!("{stem}.txt")].into_iter().chain(numbered);
        names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
    };
    students.iter().map(file_name).collect()
}

pub fn check_old(old: &str) -> Result<()> {
    ensure!(old.starts_with(TITLE), "it contains something other than feedback");
    Ok(())
}

pub fn text(graded: &Graded<'_>) -> String {
    let owner = &graded.student.owner;
    let (total, max_total) = (graded.total(), graded.max_total());
    let mut parts = vec![format!("{TITLE} {}\nPoints: {total} of {max_total}", owner.name)];
    for mark in &graded.marks {
        let (name, points, max) = (mark.name, mark.points, mark.max_points);
        let result = result_word(&mark.verdict);
        parts.push(format!("{name}: {result}, {points} of {max}\n{}", explanation(mark)));
    }
    let others = graded.student.other_files();
    if !others.is_empty() {
        parts.push(format!("These files were not used:\n  {}", others.join("\n  ")));
    }
    printable(&parts.join("\n\n")) + "\n"
}

/// Says which file was marked, and why it fails.
pub fn explanation(mark: &Mark<'_>) -> String {
    let mut lines: Vec<_> =
        mark.answer.iter().map(|answer| format!("File: {}", answer.file)).collect();
    lines.extend(mark.progress.iter().flat_map(costs::lines));
    if let Err(failure) = &mark.verdict {
        lines.push(failure.cause.clone());
        let errors = failure.compiler_errors.iter().take(MAX_ERRORS);
        lines.extend(errors.map(|error| format!("\n{}", strip_str(error.trim_end()))));
    }
    printable(&lines.join("\n"))
}
