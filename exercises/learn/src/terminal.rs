//! Printing. Write errors, such as a closed pipe, are ignored.

#![expect(clippy::disallowed_methods, reason = "only this module writes to the terminal")]

use std::env;
use std::fmt::Display;
use std::io::{IsTerminal, Write, stderr, stdout};
use std::path::{MAIN_SEPARATOR, Path};
use std::sync::atomic::{AtomicUsize, Ordering};

use anstyle::{AnsiColor, Style};
use rayon::prelude::*;
use terminal_size::{Height, Width, terminal_size_of};
use textwrap::{Options, WordSplitter};

pub const BOLD: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

pub fn print_line(text: impl Display) {
    _ = writeln!(anstream::stdout(), "{text}");
}

/// Prints `text`. On a terminal, wraps long lines between words and keeps their indentation.
pub fn print_wrapped(text: &str) {
    let text = printable(text);
    let Some((Width(width), _)) = terminal_size_of(stdout()) else { return print_line(text) };
    for row in text.lines() {
        let indent = &row[..row.len() - row.trim_start().len()];
        let options = Options::new(width.into()).word_splitter(WordSplitter::NoHyphenation);
        print_line(textwrap::fill(row, options.subsequent_indent(indent)));
    }
}

pub fn error(error: &anyhow::Error) {
    status("");
    _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {}", printable(&format!("{error:#}")));
}

pub fn warning(text: &str) {
    print_line(format_args!("{BAD}warning:{BAD:#} {}", printable(text)));
}

/// Prints a line about the progress of the work to standard error.
pub fn note(text: &str) {
    status("");
    _ = writeln!(stderr(), "{text}");
}

/// Shows a temporary message that replaces the previous one. Does nothing without a terminal.
pub fn status(line: &str) {
    if stderr().is_terminal() && supports_escape_codes() {
        _ = write!(stderr(), "\r\x1b[K{line}");
    }
}

/// Calls `work` for all `items` in parallel. The status shows `label` and how many have started.
pub fn map_with_status<'a, T: Sync, U: Send>(
    label: &str,
    items: &'a [T],
    work: impl Fn(&'a T) -> anyhow::Result<U> + Sync,
) -> anyhow::Result<Vec<U>> {
    let next_number = AtomicUsize::new(1);
    let results = items.par_iter().map(|item| {
        let number = next_number.fetch_add(1, Ordering::Relaxed);
        status(&format!("{label} {number} of {}", items.len()));
        work(item)
    });
    results.collect::<Result<_, _>>().inspect(|_| status(""))
}

/// Clears the terminal, or prints a blank line if there is no terminal.
pub fn clear_screen() {
    if stdout().is_terminal() && supports_escape_codes() {
        _ = write!(stdout(), "\x1b[H\x1b[2J");
    } else {
        print_line("");
    }
}

/// Returns the height of the terminal, if there is one.
pub fn rows() -> Option<usize> {
    terminal_size_of(stdout()).map(|(_, Height(rows))| rows.into())
}

fn supports_escape_codes() -> bool {
    env::var_os("TERM").is_none_or(|kind| kind != "dumb")
}

/// Replaces control characters, except for line feeds and tabs, so that a student's text cannot
/// send commands to a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}

/// Returns `path` for display. It is relative if it is inside the working directory.
pub fn short_path(path: &Path) -> String {
    let here = env::current_dir().ok().filter(|here| here.parent().is_some());
    let path = path.display().to_string();
    let prefix = here.map(|here| format!("{}{MAIN_SEPARATOR}", here.display())).unwrap_or_default();
    path.strip_prefix(&prefix).unwrap_or(&path).into()
}
