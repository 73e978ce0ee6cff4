//! What `grade` prints: each student's total, and every file that was not marked.

use tiltyard_learn::cli::GradeOutputs;
use tiltyard_learn::terminal::{BAD, print_line, printable};

use super::short_list;
use crate::marking::Graded;

/// A whole clone has too many files to list. The student's feedback has them all.
const MAX_UNUSED: usize = 8;

pub fn print(graded: &[Graded<'_>], unclaimed: &[String], outputs: &GradeOutputs) {
    let mut warnings = Vec::new();
    for one in graded {
        let student = one.student;
        let (name, late) = (&student.owner.name, if student.is_late { " (late)" } else { "" });
        let mut lines = vec![format!("{:>2} of {}  {name}{late}", one.total(), one.max_total())];
        for mark in &one.marks {
            let exercise = &mark.exercise.name;
            lines.extend(mark.copy_of.iter().map(|note| format!("{exercise} is {note}")));
            let versions = student.answers.get(exercise).map_or(&[][..], Vec::as_slice);
            let files: Vec<_> = versions.iter().map(|answer| answer.file.clone()).collect();
            if mark.is_ambiguous {
                warnings.push(format!(
                    "{name} has no points for {exercise}, because these files get different results. \
                     Keep only one, and grade again: {}",
                    files.join(", ")
                ));
            } else {
                lines.extend(files.iter().skip(1).map(|file| format!("same result for {file}")));
            }
        }
        lines.extend(student.passed_over.iter().map(|note| format!("not marked: {note}")));
        if !student.unused.is_empty() {
            lines.push(format!("not used: {}", short_list(&student.unused, MAX_UNUSED)));
        }
        print_line(printable(&lines.join("\n            ")));
    }
    warnings.extend(
        unclaimed.iter().map(|file| format!("{file} was not used: its name shows no student")),
    );
    for warning in warnings {
        print_line(format_args!("{BAD}warning:{BAD:#} {}", printable(&warning)));
    }
    let paths = [&outputs.csv, &outputs.gradebook, &outputs.feedback].into_iter().flatten();
    let paths: Vec<_> = paths.map(|path| path.display().to_string()).collect();
    let students = if graded.len() == 1 { "student" } else { "students" };
    print_line(format_args!("{} {students} graded in {}", graded.len(), paths.join(", ")));
}
