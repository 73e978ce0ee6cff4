//! Grading: our checks, on each student's files.

mod class;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::{MAIN_SEPARATOR, Path};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use rayon::prelude::*;
use tempfile::NamedTempFile;
use tiltyard::{Problem, text};
use tiltyard_patterns::support::text::printable_with_tabs;

use self::class::Student;
use crate::course::{Exercise, failed};
use crate::examiner::{Examiner, Failure, Verdict, scratch};
use crate::screen;

const HEADING: [&str; 4] = ["student", "exercise", "result", "cause"];
const LONGEST_CAUSE: usize = 500;

pub fn grade(
    folder: &Path,
    exercises: &[Exercise],
    csv: &Path,
    limit: Duration,
) -> Result<(), Problem> {
    let class = class::read(folder, exercises)?;
    let draft = draft_of(csv)?;
    let examiner = Examiner::new(limit)?;
    check_the_machine(&examiner)?;
    let verdicts = examine_all(&class, &examiner)?;

    let mut rows = vec![HEADING.map(String::from)];
    for Student { name, work } in &class {
        let mut passed = 0;
        for (exercise, source) in work {
            let verdict =
                source.as_ref().and_then(|source| verdicts[&(*exercise, &**source)].as_ref());
            passed += usize::from(verdict.is_ok());
            let (result, cause) =
                verdict.map_or_else(|it| ("fail", one_line(it)), |()| ("pass", String::new()));
            rows.push([as_text(name), exercise.to_string(), result.into(), as_text(&cause)]);
        }
        screen::say(format_args!("{passed:>2} of {}  {}", work.len(), text::quoted(name)));
    }
    write(&rows, draft, csv).map_err(|error| failed("write", csv, &error))?;
    screen::say(format_args!(
        "{} graded in {}",
        text::counted(class.len(), "student"),
        csv.display()
    ));
    Ok(())
}

/// Builds one of our own solutions. If even that fails, no student is to blame.
fn check_the_machine(examiner: &Examiner) -> Result<(), Problem> {
    let exercise = Exercise::FIRST;
    examiner.build(exercise, &exercise.solution())?.map(drop).map_err(|failure| {
        Problem::new(format!(
            "nobody was graded, because the solution of {exercise} fails on this machine: {}",
            failure.cause
        ))
    })
}

/// Files that are the same, as untouched starters are, are checked once.
fn examine_all<'a>(
    class: &'a [Student],
    examiner: &Examiner,
) -> Result<BTreeMap<(Exercise, &'a [u8]), Verdict>, Problem> {
    let work = class.iter().flat_map(|student| &student.work);
    let different: BTreeSet<_> =
        work.filter_map(|(exercise, source)| Some((*exercise, source.as_deref().ok()?))).collect();
    let (all, begun) = (different.len(), AtomicUsize::new(1));
    let verdicts = different.into_par_iter().map(|(exercise, source)| {
        screen::status(&format!("Checking {} of {all}", begun.fetch_add(1, Ordering::Relaxed)));
        Ok(((exercise, source), examine(exercise, source, examiner)?))
    });
    let verdicts = verdicts.collect();
    screen::status("");
    verdicts
}

/// Checks a copy, so that nothing else in the student's folder has a say.
fn examine(exercise: Exercise, source: &[u8], examiner: &Examiner) -> Result<Verdict, Problem> {
    let folder = scratch()?;
    let file = folder.path().join(exercise.file_name());
    fs::write(&file, source).map_err(|error| failed("write", &file, &error))?;
    let prefix = format!("{}{MAIN_SEPARATOR}", folder.path().display());
    Ok(examiner.examine(exercise, &file)?.map_err(|it| Failure::new(it.cause.replace(&prefix, ""))))
}

fn one_line(Failure { cause, .. }: &Failure) -> String {
    cause.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(LONGEST_CAUSE).collect()
}

/// An apostrophe in front keeps a spreadsheet from running text as a formula.
fn as_text(cell: &str) -> String {
    let mark = if cell.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{mark}{}", printable_with_tabs(cell))
}

/// Finds out before the long work whether `csv` can be written. Only earlier results are replaced.
fn draft_of(csv: &Path) -> Result<NamedTempFile, Problem> {
    match fs::read(csv) {
        Ok(old) if !old.is_empty() && !old.starts_with(HEADING.join(",").as_bytes()) => {
            Err(failed("write", csv, &"it holds something other than grades"))
        }
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(failed("write", csv, &error)),
        _ => NamedTempFile::new_in(csv.parent().filter(|it| *it != "").unwrap_or(".".as_ref()))
            .map_err(|error| failed("write", csv, &error.kind())),
    }
}

fn write(rows: &[[String; 4]], mut draft: NamedTempFile, csv: &Path) -> io::Result<()> {
    let mut sheet = csv::Writer::from_writer(&mut draft);
    rows.iter().try_for_each(|row| sheet.write_record(row))?;
    sheet.flush()?;
    drop(sheet);
    draft.persist(csv).map(drop).map_err(io::Error::from)
}
