//! Everything that `cargo learn` prints: tasks, verdicts, hints, the list and the progress bar.

use std::env;
use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::path::{MAIN_SEPARATOR, Path};

use anstyle::{AnsiColor, Style};
use terminal_size::{Height, Width, terminal_size_of};
use textwrap::{Options, WordSplitter};
use tiltyard::Problem;
use tiltyard_patterns::support::text::printable_with_tabs as printable;

use crate::checker::{Failure, Verdict};
use crate::course::Exercise;
use crate::workbook::Workbook;

const BOLD: Style = Style::new().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const MAX_OUTPUT_LINES: usize = 12;
const MAX_LINE_BYTES: usize = 200;
/// Only a few compiler errors are shown, because later ones are often caused by the first.
const MAX_ERRORS: usize = 3;
/// The number of rows to leave below the compiler's errors, for the verdict and the list of keys.
const FOOTER_ROWS: usize = 8;

/// Prints a line. Write errors, such as a closed pipe, are ignored.
pub fn print_line(text: impl Display) {
    _ = writeln!(anstream::stdout(), "{text}");
}

/// Prints `text`. On a terminal, wraps long lines between words and keeps their indentation.
fn print_wrapped(text: &str) {
    let Some((Width(width), _)) = terminal_size_of(raw_stdout()) else { return print_line(text) };
    for row in text.lines() {
        let indent = &row[..row.len() - row.trim_start().len()];
        let options = Options::new(width.into()).word_splitter(WordSplitter::NoHyphenation);
        print_line(textwrap::fill(row, options.subsequent_indent(indent)));
    }
}

pub fn error(problem: &Problem) {
    _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {}", printable(&problem.to_string()));
}

/// Shows a temporary message that replaces the previous one. Does nothing without a terminal.
pub fn status(line: &str) {
    if raw_stderr().is_terminal() && supports_escape_codes() {
        _ = write!(raw_stderr(), "\r\x1b[K{line}");
    }
}

/// Clears the terminal, or prints a blank line if there is no terminal.
pub fn clear_screen() {
    if raw_stdout().is_terminal() && supports_escape_codes() {
        _ = write!(raw_stdout(), "\x1b[H\x1b[2J");
    } else {
        print_line("");
    }
}

fn supports_escape_codes() -> bool {
    env::var_os("TERM").is_none_or(|kind| kind != "dumb")
}

#[expect(clippy::disallowed_methods, reason = "only this module writes to the terminal")]
fn raw_stdout() -> std::io::Stdout {
    std::io::stdout()
}

#[expect(clippy::disallowed_methods, reason = "only this module writes to the terminal")]
fn raw_stderr() -> std::io::Stderr {
    std::io::stderr()
}

/// Makes the paths in `text` relative, if they are inside the working directory.
fn shorten_paths(text: &str) -> String {
    match env::current_dir().ok().filter(|here| here.parent().is_some()) {
        Some(here) => text.replace(&format!("{}{MAIN_SEPARATOR}", here.display()), ""),
        None => text.into(),
    }
}

pub fn relative_path(path: &Path) -> String {
    shorten_paths(&path.display().to_string())
}

pub fn task(exercise: Exercise, workbook: &Workbook) -> Result<(), Problem> {
    let task = exercise.task()?;
    let (title, rest) = task.split_once('\n').unwrap_or((&task, ""));
    print_line(format_args!("{BOLD}{title}{BOLD:#}\n{rest}\n"));
    print_line(format_args!("Read first: cargo run --release -- explain {}", exercise.lesson()));
    let file = relative_path(&workbook.file(exercise));
    print_line(format_args!("Then edit:  {BOLD}{file}{BOLD:#}\n"));
    Ok(())
}

/// Prints the verdict and, if the exercise passes, how to play it.
///
/// Use this when the task, which also says how to play, is not on the screen.
pub fn verdict_and_how_to_play(exercise: Exercise, result: &Verdict) {
    verdict(exercise, result);
    if let Some(how) = exercise.how_to_play().filter(|_| result.is_ok()) {
        print_line(format_args!("\n{how}"));
    }
}

pub fn verdict(exercise: Exercise, verdict: &Verdict) {
    let Err(Failure { cause, compiler_errors, output }) = verdict else {
        let solution = relative_path(&exercise.solution_path());
        print_line(format_args!("{GOOD}{exercise} passes.{GOOD:#} Compare it with {solution}"));
        return;
    };
    if !output.is_empty() {
        let lines: Vec<_> = output.trim().lines().take(MAX_OUTPUT_LINES).map(truncate).collect();
        let start = shorten_paths(&printable(&lines.join("\n")));
        print_line(format_args!("The output of your code begins:\n{start}\n"));
    }
    for error in errors_that_fit(compiler_errors) {
        print_line(shorten_paths(error.trim_end()) + "\n");
    }
    print_line(format_args!("{BAD}{exercise} does not pass yet.{BAD:#}"));
    print_wrapped(&shorten_paths(&printable(cause)));
}

/// Returns the first error, and as many later ones as fit on the screen with it.
fn errors_that_fit(errors: &[String]) -> &[String] {
    let rows = terminal_size_of(raw_stdout()).map_or(usize::MAX, |(_, Height(rows))| rows.into());
    let height = |errors: &[String]| errors.iter().flat_map(|error| error.lines()).count();
    let mut shown = &errors[..errors.len().min(MAX_ERRORS)];
    while shown.len() > 1 && height(shown) + FOOTER_ROWS > rows {
        shown = &shown[..shown.len() - 1];
    }
    shown
}

/// Prints a verdict as one row of a list.
pub fn one_line_verdict(exercise: Exercise, verdict: &Verdict) {
    match verdict {
        Ok(()) => print_line(format_args!("{exercise:<11} {GOOD}passes{GOOD:#}")),
        Err(Failure { cause, .. }) => {
            let cause = printable(cause.lines().next().unwrap_or_default());
            let cause = shorten_paths(&cause);
            print_line(format_args!("{exercise:<11} {BAD}fails{BAD:#}   {}", truncate(&cause)));
        }
    }
}

fn truncate(line: &str) -> &str {
    &line[..line.floor_char_boundary(MAX_LINE_BYTES)]
}

pub fn hints(exercise: Exercise, count: usize) {
    let hints = exercise.hints();
    for (hint, number) in hints.iter().take(count).zip(1..) {
        print_line(format_args!("{BOLD}Hint {number} of {}:{BOLD:#}", hints.len()));
        print_wrapped(&format!("  {hint}"));
    }
}

pub fn list(workbook: &Workbook) {
    for exercise in Exercise::all() {
        let task = exercise.task().unwrap_or_default();
        let title =
            task.lines().next().and_then(|line| line.split_once(": ")).unwrap_or_default().1;
        let state = match exercise {
            _ if workbook.is_done(exercise) => format!("{GOOD}done{GOOD:#}"),
            _ if exercise == workbook.current() => format!("{BOLD}next{BOLD:#}"),
            _ => "    ".into(),
        };
        print_line(format_args!("{state} {exercise:<11} {title}"));
    }
}

/// Returns text such as `[###.....] 3 of 8 done`.
pub fn progress_bar(workbook: &Workbook) -> String {
    let marks: String = Exercise::all()
        .map(|exercise| if workbook.is_done(exercise) { '#' } else { '.' })
        .collect();
    format!("[{marks}] {} of {} done", marks.matches('#').count(), marks.len())
}
