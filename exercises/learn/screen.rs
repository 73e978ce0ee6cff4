//! All that `cargo learn` prints.

use std::env;
use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::path::{MAIN_SEPARATOR, Path};

use anstyle::{AnsiColor, Style};
use terminal_size::{Height, Width, terminal_size_of};
use textwrap::{Options, WordSplitter};
use tiltyard::Problem;
use tiltyard_patterns::support::text::printable_with_tabs as printable;

use crate::course::Exercise;
use crate::examiner::{Failure, Verdict};
use crate::workbook::Workbook;

const STRONG: Style = Style::new().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const MOST_OUTPUT_LINES: usize = 12;
/// Later errors often follow from the first.
const MOST_ERRORS: usize = 3;
/// The rows that the verdict and the keys need, below the compiler's errors.
const FOOT_ROWS: usize = 8;

/// A reader who has gone is no reason to fail.
pub fn say(line: impl Display) {
    _ = writeln!(anstream::stdout(), "{line}");
}

/// At a terminal, a long line is broken between words, and keeps its indent.
fn say_wrapped(text: &str) {
    let Some((Width(width), _)) = terminal_size_of(raw_stdout()) else { return say(text) };
    for line in text.lines() {
        let indent = &line[..line.len() - line.trim_start().len()];
        let options = Options::new(width.into()).word_splitter(WordSplitter::NoHyphenation);
        say(textwrap::fill(line, options.subsequent_indent(indent)));
    }
}

pub fn error(problem: &Problem) {
    _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {}", printable(&problem.to_string()));
}

/// At a terminal, this takes the place of the last such line.
pub fn status(line: &str) {
    if raw_stderr().is_terminal() && is_capable() {
        _ = write!(raw_stderr(), "\r\x1b[K{line}");
    }
}

/// Starts a page at a terminal. Elsewhere a blank line parts it from the last.
pub fn clear() {
    if raw_stdout().is_terminal() && is_capable() {
        _ = write!(raw_stdout(), "\x1b[H\x1b[2J");
    } else {
        say("");
    }
}

fn is_capable() -> bool {
    env::var_os("TERM").is_none_or(|kind| kind != "dumb")
}

#[expect(clippy::disallowed_methods, reason = "this is the door to the terminal")]
fn raw_stdout() -> std::io::Stdout {
    std::io::stdout()
}

#[expect(clippy::disallowed_methods, reason = "this is the door to the terminal")]
fn raw_stderr() -> std::io::Stderr {
    std::io::stderr()
}

/// With each path below the working directory as it would be typed there.
fn from_here(text: &str) -> String {
    match env::current_dir().ok().filter(|here| here.parent().is_some()) {
        Some(here) => text.replace(&format!("{}{MAIN_SEPARATOR}", here.display()), ""),
        None => text.into(),
    }
}

pub fn path(path: &Path) -> String {
    from_here(&path.display().to_string())
}

pub fn task(exercise: Exercise, workbook: &Workbook) -> Result<(), Problem> {
    let task = exercise.task()?;
    let (title, rest) = task.split_once('\n').unwrap_or((&task, ""));
    say(format_args!("{STRONG}{title}{STRONG:#}\n{rest}\n"));
    say(format_args!("Read first: cargo run --release -- explain {}", exercise.lesson()));
    say(format_args!("Then edit:  {STRONG}{}{STRONG:#}\n", path(&workbook.file(exercise))));
    Ok(())
}

/// The verdict where the task is not in view. One that passes ends in how to play it.
pub fn lone_verdict(exercise: Exercise, result: &Verdict) {
    verdict(exercise, result);
    if let Some(how) = exercise.how_to_play().filter(|_| result.is_ok()) {
        say(format_args!("\n{how}"));
    }
}

pub fn verdict(exercise: Exercise, verdict: &Verdict) {
    let Err(Failure { cause, errors, output }) = verdict else {
        say(format_args!(
            "{GOOD}{exercise} passes.{GOOD:#} Compare it with {}",
            path(&exercise.solution())
        ));
        return;
    };
    if !output.is_empty() {
        let lines: Vec<_> = output.trim().lines().take(MOST_OUTPUT_LINES).map(cut).collect();
        say(format_args!("Its output begins:\n{}\n", from_here(&printable(&lines.join("\n")))));
    }
    for error in fitting(errors) {
        say(from_here(error.trim_end()) + "\n");
    }
    say(format_args!("{BAD}{exercise} does not pass yet.{BAD:#}"));
    say_wrapped(&from_here(&printable(cause)));
}

/// The first error, and those after it that do not push it off the screen.
fn fitting(errors: &[String]) -> &[String] {
    let rows = terminal_size_of(raw_stdout()).map_or(usize::MAX, |(_, Height(rows))| rows.into());
    let height = |errors: &[String]| errors.iter().flat_map(|error| error.lines()).count();
    let mut shown = &errors[..errors.len().min(MOST_ERRORS)];
    while shown.len() > 1 && height(shown) + FOOT_ROWS > rows {
        shown = &shown[..shown.len() - 1];
    }
    shown
}

/// On one line, among others.
pub fn brief_verdict(exercise: Exercise, verdict: &Verdict) {
    match verdict {
        Ok(()) => say(format_args!("{exercise:<11} {GOOD}passes{GOOD:#}")),
        Err(Failure { cause, .. }) => {
            let cause = printable(cause.lines().next().unwrap_or_default());
            say(format_args!("{exercise:<11} {BAD}fails{BAD:#}   {}", cut(&from_here(&cause))));
        }
    }
}

fn cut(line: &str) -> &str {
    &line[..line.floor_char_boundary(200)]
}

pub fn hints(exercise: Exercise, had: usize) {
    let hints = exercise.hints();
    for (hint, number) in hints.iter().take(had).zip(1..) {
        say(format_args!("{STRONG}Hint {number} of {}:{STRONG:#}", hints.len()));
        say_wrapped(&format!("  {hint}"));
    }
}

pub fn list(workbook: &Workbook) {
    for exercise in Exercise::all() {
        let task = exercise.task().unwrap_or_default();
        let title =
            task.lines().next().and_then(|line| line.split_once(": ")).unwrap_or_default().1;
        let state = match exercise {
            _ if workbook.is_done(exercise) => format!("{GOOD}done{GOOD:#}"),
            _ if exercise == workbook.present() => format!("{STRONG}next{STRONG:#}"),
            _ => "    ".into(),
        };
        say(format_args!("{state} {exercise:<11} {title}"));
    }
}

/// As in `[###.....] 3 of 8 done`.
pub fn progress(workbook: &Workbook) -> String {
    let marks: String =
        Exercise::all().map(|it| if workbook.is_done(it) { '#' } else { '.' }).collect();
    format!("[{marks}] {} of {} done", marks.matches('#').count(), marks.len())
}
