//! What `grade` prints: each student's total, the files that were not used, and warnings.

use tiltyard_learn::cli::GradeOutputs;
use tiltyard_learn::terminal::{self, print_line, printable};

use super::short_list;
use crate::class::Class;
use crate::marking::challenge::Progress;
use crate::marking::{Graded, Mark};

/// A whole clone has too many files to list. The student's feedback has them all.
const MAX_FILES: usize = 8;

pub fn print(graded: &[Graded<'_>], class: &Class, outputs: &GradeOutputs) {
    for student in graded {
        print_line(printable(&lines(student).join("\n            ")));
    }
    if class.students.iter().flat_map(|student| student.answers.values()).all(Vec::is_empty) {
        terminal::warning(
            "no file is named after any of these exercises. Is --course or --only wrong?",
        );
    } else {
        graded.iter().flat_map(warnings).for_each(|text| terminal::warning(&text));
    }
    class.warnings().for_each(|text| terminal::warning(&text));
    let paths: Vec<_> = outputs.paths().map(|path| path.display().to_string()).collect();
    let students = if graded.len() == 1 { "student" } else { "students" };
    print_line(format_args!("{} {students} graded in {}", graded.len(), paths.join(", ")));
}

fn lines(graded: &Graded<'_>) -> Vec<String> {
    let student = graded.student;
    let (name, late) = (&student.owner.name, if student.is_late { " (late)" } else { "" });
    let mut lines = vec![format!("{:>2} of {}  {name}{late}", graded.total(), graded.max_total())];
    for mark in graded.marks.iter().filter(|mark| !mark.is_ambiguous) {
        let exercise = mark.name;
        lines.extend(mark.copy_of.iter().map(|note| format!("{exercise} is {note}")));
        if let Some(Progress { stages_passed, stage_count, .. }) = mark.progress {
            lines.push(format!("{exercise}: {stages_passed} of {stage_count} stages passed"));
        } else {
            let others = student.answers_to(exercise).iter().skip(1);
            lines.extend(others.map(|answer| format!("same result for {}", answer.file)));
        }
    }
    lines.extend(student.skipped.iter().map(|note| format!("not used: {note}")));
    let others = [&student.misnamed[..], &student.unused].concat();
    if !others.is_empty() {
        lines.push(format!("not used: {}", short_list(&others, MAX_FILES)));
    }
    lines
}

/// Returns what the teacher can do about marks that may be too low.
fn warnings(Graded { student, marks }: &Graded<'_>) -> Vec<String> {
    let name = &student.owner.name;
    let ambiguous = marks.iter().filter(|mark| mark.is_ambiguous).filter_map(|mark| {
        let (exercise, cause) = (mark.name, &mark.verdict.as_ref().err()?.cause);
        Some(format!(
            "{name} has no points for {exercise}. {cause} Delete the files that should not count, \
             and grade again."
        ))
    });
    let mut warnings: Vec<_> = ambiguous.collect();
    let is_missing = |mark: &&Mark<'_>| mark.answer.is_none() && !mark.is_ambiguous;
    let missing: Vec<_> =
        marks.iter().filter(is_missing).map(|mark| format!("{}.rs", mark.name)).collect();
    if !missing.is_empty() && !student.misnamed.is_empty() {
        let (missing, files) = (short_list(&missing, 3), short_list(&student.misnamed, 3));
        warnings.push(format!("{name} has no {missing}, but has {files}. If that is the answer, rename it and grade again."));
    }
    if !missing.is_empty() && !student.unreadable.is_empty() {
        let (missing, files) = (short_list(&missing, 3), short_list(&student.unreadable, 3));
        warnings.push(format!(
            "{name} has no {missing}, and {files} could not be opened. If the answer is in there, \
             unpack it and grade again."
        ));
    }
    warnings
}
