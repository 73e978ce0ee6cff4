//! What a student sees: tasks, verdicts, hints, the list and the progress bar.

use std::path::PathBuf;

use super::Workbook;
use crate::build::native::Report;
use crate::build::{Failure, Verdict};
use crate::course::Exercise;
use crate::terminal::{self, BAD, BOLD, GOOD, print_line, print_wrapped, printable, short_path};

const MAX_OUTPUT_LINES: usize = 12;
const MAX_LINE_BYTES: usize = 200;
/// Only a few compiler errors are shown, because later ones are often caused by the first.
const MAX_ERRORS: usize = 3;
/// The number of rows to leave for the verdict, the list of keys, and long lines that wrap.
const FOOTER_ROWS: usize = 12;

pub fn task(exercise: &Exercise, workbook: &Workbook<'_>) {
    print_line(format_args!("{BOLD}{}: {}{BOLD:#}\n", exercise.name, printable(&exercise.title)));
    print_wrapped(&exercise.task);
    print_line("");
    if exercise.has_built_in_lesson() {
        print_line(format_args!("Lesson: cargo run --release -- explain {}", exercise.lesson()));
    }
    print_line(format_args!(
        "Edit:   {BOLD}{}{BOLD:#}, which starts with this task\n",
        short_path(&workbook.file(&exercise.name))
    ));
}

pub fn printed(output: &str) {
    let lines: Vec<_> = output.trim().lines().map(truncate).collect();
    if !lines.is_empty() {
        let shown = &lines[..lines.len().min(MAX_OUTPUT_LINES)];
        print_line(format_args!("Your code printed:\n{}", printable(&shown.join("\n"))));
        match lines.len() - shown.len() {
            0 => print_line(""),
            more => print_line(format_args!("(and {more} more lines)\n")),
        }
    }
}

pub fn report(exercise: &Exercise, Report { verdict, output }: &Report, workbook: &Workbook<'_>) {
    printed(output);
    let name = &exercise.name;
    match verdict {
        Ok(()) if exercise.solution.is_some() => {
            let solution = short_path(&exercise.folder.join("solution.rs"));
            print_line(format_args!("{GOOD}{name} passes.{GOOD:#} Compare it with {solution}"));
        }
        Ok(()) => print_line(format_args!("{GOOD}{name} passes.{GOOD:#}")),
        Err(reason) => failure(name, "does not pass yet", reason, workbook),
    }
}

pub fn failure(name: &str, verdict: &str, failure: &Failure, workbook: &Workbook<'_>) {
    let Failure { cause, compiler_errors } = failure;
    // A check is compiled from a copy of the file. Show the path that an editor can open.
    let (file, path) = (workbook.file(name), short_path(&workbook.file(name)));
    let with_path = |text: &str| {
        let text = text.replace(&file.display().to_string(), &format!("{name}.rs"));
        text.replace(&format!("{name}.rs:"), &format!("{path}:"))
    };
    let room = terminal::rows().map_or(usize::MAX, |rows| rows.saturating_sub(FOOTER_ROWS));
    for line in error_lines(compiler_errors, room) {
        print_line(with_path(line));
    }
    print_line(format_args!("{BAD}{name} {verdict}.{BAD:#}"));
    print_wrapped(&with_path(cause));
}

/// Says how to play an exercise that passes. The task says so too.
pub fn how_to_play(exercise: &Exercise, report: &Report) {
    if let Some(how) = exercise.how_to_play().filter(|_| report.verdict.is_ok()) {
        print_wrapped(&format!("\n{how}"));
    }
}

/// Returns as many whole errors as fit in `room` lines, or else the start of the first one.
fn error_lines(errors: &[String], room: usize) -> Vec<&str> {
    let mut shown = Vec::new();
    for error in errors.iter().take(MAX_ERRORS) {
        let lines: Vec<_> = error.trim_end().lines().chain([""]).collect();
        if shown.is_empty() || shown.len() + lines.len() <= room {
            shown.extend(lines.into_iter().take(room));
        } else {
            break;
        }
    }
    shown
}

/// Prints a verdict as one row of a list.
pub fn one_line_verdict(name: &str, verdict: &Verdict) {
    match verdict {
        Ok(()) => print_line(format_args!("{name:<11} {GOOD}passes{GOOD:#}")),
        Err(Failure { cause, .. }) => {
            let cause = printable(cause.lines().next().unwrap_or_default());
            print_line(format_args!("{name:<11} {BAD}fails{BAD:#}   {}", truncate(&cause)));
        }
    }
}

fn truncate(line: &str) -> &str {
    &line[..line.floor_char_boundary(MAX_LINE_BYTES)]
}

pub fn hints(Exercise { name, hints, .. }: &Exercise, count: usize) {
    if hints.is_empty() {
        print_line(format_args!("{name} has no hints."));
    }
    for (hint, number) in hints.iter().take(count).zip(1..) {
        print_line(format_args!("{BOLD}Hint {number} of {}:{BOLD:#}", hints.len()));
        print_wrapped(&textwrap::indent(hint, "  "));
    }
}

pub fn reset(name: &str, backup: Option<PathBuf>) {
    let kept = backup
        .map(|backup| format!(" To get your code back, copy it from {}", short_path(&backup)));
    print_line(format_args!("{name} has been reset.{}", kept.unwrap_or_default()));
}

pub fn list(workbook: &Workbook<'_>) {
    for exercise @ Exercise { name, title, .. } in &workbook.course.exercises {
        let state = if workbook.is_done(exercise) {
            format!("{GOOD}done{GOOD:#}")
        } else if *name == workbook.current().name {
            format!("{BOLD}next{BOLD:#}")
        } else {
            "    ".into()
        };
        print_line(format_args!("{state} {name:<11} {}", printable(title)));
    }
    if !workbook.course.challenges.is_empty() {
        print_line("`cargo learn challenge` lists the design challenges.");
    }
}

/// Returns text such as `[###.....] 3 of 8 done`.
pub fn progress_bar(workbook: &Workbook<'_>) -> String {
    let exercises = workbook.course.exercises.iter();
    let marks: String = exercises.map(|it| if workbook.is_done(it) { '#' } else { '.' }).collect();
    format!("[{marks}] {} of {} done", marks.matches('#').count(), marks.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_start_of_the_first_error_stays_on_the_screen() {
        let errors = ["a\nb\nc\n".into(), "d\n".into()];
        assert_eq!(error_lines(&errors, 2), ["a", "b"]);
        assert_eq!(error_lines(&errors, 5), ["a", "b", "c", ""]);
        assert_eq!(error_lines(&errors, 6), ["a", "b", "c", "", "d", ""]);
    }
}
