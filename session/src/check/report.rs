//! Describes the first wrong line of an output, so that its author can find the cause.

use std::collections::HashSet;
use std::fmt::{self, Display};

use tiltyard_patterns::engine::FileProgress;
use tiltyard_patterns::{Scene, Table, Tint, text};

/// If a table has more rows, only those that the lines mention are shown.
const MAX_ROWS: usize = 12;
/// A longer line is cut to this many characters.
const MAX_LINE_CHARS: usize = 160;

pub(crate) struct Mistake<'a> {
    /// The input line that caused the output, or `None` at the end of the file.
    pub cause: Option<(&'a FileProgress, &'a str)>,
    pub expected: Option<&'a str>,
    pub found: Option<&'a str>,
    pub kind: DifferenceKind,
    /// The game's figures before that line. `after` holds the figures after it.
    pub before: Table,
    pub after: Table,
}

/// The likely kind of mistake, judging by the lines that follow it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DifferenceKind {
    /// The submitted line equals the game's next line.
    Missing,
    /// The expected line equals the submission's next line.
    Extra,
    Other,
}

impl Display for Mistake<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (expected, found) = (self.expected.unwrap_or_default(), self.found.unwrap_or_default());
        let same = expected.chars().zip(found.chars()).take_while(|(a, b)| a == b).count();
        f.write_str(match (self.expected, self.found) {
            (_, None) => "the output ends too early",
            (None, _) => "the output should have ended before this line",
            _ => "this is the first wrong line",
        })?;
        if let Some((FileProgress { file, line, .. }, command)) = self.cause {
            write!(f, "\n  command:  {} ({file}:{line})", excerpt(command, 0))?;
        }
        for (label, line) in [("expected:", self.expected), ("found:", self.found)] {
            let shown = line.map_or("nothing more".into(), |line| excerpt(line, same));
            write!(f, "\n  {label:<9} {shown}")?;
        }
        let without_spaces = |line: &str| line.replace(text::is_space, "");
        if self.found.is_some() && without_spaces(found).is_empty() {
            f.write_str("\n  This line is blank.")?;
        } else if self.kind == DifferenceKind::Missing {
            f.write_str("\n  A line seems to be missing, since this one should come next.")?;
        } else if self.kind == DifferenceKind::Extra {
            f.write_str("\n  This line seems to be extra, since the expected one comes next.")?;
        } else if self.expected.and(self.found).is_some() {
            if without_spaces(expected) == without_spaces(found) {
                f.write_str("\n  They differ only in white space.")?;
            }
            let [wanted, actual] =
                [expected, found].map(|line| describe_char(line.chars().nth(same)));
            write!(f, "\n  Character {} should be {wanted}, but is {actual}.", same + 1)?;
        }
        self.figures(f)
    }
}

impl Mistake<'_> {
    fn figures(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let before: Vec<_> = self.before.rows().collect();
        let unchanged: HashSet<_> = before.iter().collect();
        let changed = self.after.rows().filter(|row| !unchanged.contains(row)).collect();
        let when = if self.cause.is_some() { "Before that command" } else { "At the end" };
        for (title, rows) in [(when, &before), ("Changed by it", &changed)] {
            if !rows.is_empty() {
                write!(f, "\n  {title}:\n    {}", self.format_rows(rows).replace('\n', "\n    "))?;
            }
        }
        Ok(())
    }

    fn format_rows(&self, rows: &[&[String]]) -> String {
        let lines = [self.cause.map(|(_, command)| command), self.expected, self.found];
        let words = lines.into_iter().flatten().flat_map(|line| line.split(text::is_space));
        let words: HashSet<_> =
            words.flat_map(|word| [word, word.trim_end_matches([',', ':'])]).collect();
        let is_named = |row: &&&[String]| row.first().is_some_and(|name| words.contains(&**name));
        let shown =
            rows.iter().filter(|row| rows.len() <= MAX_ROWS || is_named(row)).take(MAX_ROWS);

        let (mut table, mut rest) = (Table::new(self.before.heading()), rows.len());
        for row in shown {
            table.row(Tint::Plain, *row);
            rest -= 1;
        }
        let table = Scene::new().table(table);
        if rest == 0 { table.to_string() } else { format!("{table}\nand {rest} more") }
    }
}

/// Returns `line` in quotes. A long line is cut to the part around character number `at`.
fn excerpt(line: &str, at: usize) -> String {
    let length = line.chars().count();
    let start = at.saturating_sub(MAX_LINE_CHARS / 2).min(length.saturating_sub(MAX_LINE_CHARS));
    let [before, after] =
        [start > 0, start + MAX_LINE_CHARS < length].map(|is_cut| if is_cut { "..." } else { "" });
    let part: String = line.chars().skip(start).take(MAX_LINE_CHARS).collect();
    format!("\"{before}{part}{after}\"")
}

/// Describes a character, using its name or code point if it is hard to recognise.
fn describe_char(character: Option<char>) -> String {
    match character {
        None => "the end of the line".into(),
        Some(' ') => "a space".into(),
        Some('\'') => "an apostrophe".into(),
        Some('\t') => "a tab".into(),
        Some('\u{a0}') => "a no-break space".into(),
        Some(c) if c.is_ascii_graphic() => format!("'{c}'"),
        Some(c) => format!("{} (U+{:04X})", text::quoted(&c.to_string()), u32::from(c)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_cut_around_its_wrong_character() {
        let x = |count| "x".repeat(count);
        let cut = |before, after| excerpt(&format!("{}!{}", x(before), x(after)), before);
        assert_eq!(cut(9, 150), format!(r#""{}!{}""#, x(9), x(150)));
        assert_eq!(cut(200, 200), format!(r#""...{}!{}...""#, x(80), x(79)));
        assert_eq!(cut(200, 0), format!(r#""...{}!""#, x(159)));
    }

    #[test]
    fn a_lookalike_character_is_shown_with_its_code_point() {
        assert_eq!(['A', '\u{410}'].map(|c| describe_char(Some(c))), ["'A'", "'\u{410}' (U+0410)"]);
    }
}
