//! The first wrong line of an output, put so that its author can find the cause.

use std::collections::HashSet;
use std::fmt::{self, Display};

use tiltyard_patterns::engine::Reading;
use tiltyard_patterns::support::scene::cells_of;
use tiltyard_patterns::{Scene, Table, Tint, text};

/// Of a longer table, only the rows that the lines name are shown.
const MOST_ROWS: usize = 12;
/// Of a longer line, only this many characters are.
const LONGEST: usize = 160;

pub(super) struct Mistake<'a> {
    /// The line of the file that was fed, unless that has ended.
    pub cause: Option<(&'a Reading, &'a str)>,
    pub expected: Option<&'a str>,
    pub found: Option<&'a str>,
    pub slip: Slip,
    /// The game's figures before that line, and after it.
    pub before: Table,
    pub after: Table,
}

/// What the lines that follow say of a mistake.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slip {
    /// What was found is the command's next line.
    Missing,
    /// What was expected is their next line.
    Extra,
    Other,
}

impl Display for Mistake<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (expected, found) = (self.expected.unwrap_or_default(), self.found.unwrap_or_default());
        let same = expected.chars().zip(found.chars()).take_while(|(a, b)| a == b).count();
        f.write_str(match (self.expected, self.found) {
            (_, None) => "the output ends here, which is too soon",
            (None, _) => "the output should have ended before this line",
            _ => "this is the first wrong line",
        })?;
        if let Some((Reading { file, line, .. }, command)) = self.cause {
            write!(f, "\n  command:  {} ({file}:{line})", excerpt(command, 0))?;
        }
        for (label, line) in [("expected:", self.expected), ("found:", self.found)] {
            let shown = line.map_or("nothing more".into(), |line| excerpt(line, same));
            write!(f, "\n  {label:<9} {shown}")?;
        }
        let bare = |line: &str| line.replace(text::is_space, "");
        if self.found.is_some() && bare(found).is_empty() {
            f.write_str("\n  That is only white space: a blank line.")?;
        } else if self.slip == Slip::Missing {
            f.write_str("\n  A line seems to be missing, since this one should come next.")?;
        } else if self.slip == Slip::Extra {
            f.write_str("\n  This line seems to be extra, since the expected one comes next.")?;
        } else if self.expected.and(self.found).is_some() {
            if bare(expected) == bare(found) {
                f.write_str("\n  They differ only in white space.")?;
            }
            let [wanted, met] = [expected, found].map(|line| name(line.chars().nth(same)));
            write!(f, "\n  Character {} should be {wanted}, but is {met}.", same + 1)?;
        }
        self.figures(f)
    }
}

impl Mistake<'_> {
    fn figures(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let before: Vec<_> = cells_of(&self.before).1.collect();
        let unchanged: HashSet<_> = before.iter().collect();
        let changed = cells_of(&self.after).1.filter(|row| !unchanged.contains(row)).collect();
        let when = if self.cause.is_some() { "Before that command" } else { "In the end" };
        for (title, rows) in [(when, &before), ("Changed by it", &changed)] {
            if !rows.is_empty() {
                write!(f, "\n  {title}:\n    {}", self.in_brief(rows).replace('\n', "\n    "))?;
            }
        }
        Ok(())
    }

    fn in_brief(&self, rows: &[&[String]]) -> String {
        let lines = [self.cause.map(|(_, command)| command), self.expected, self.found];
        let words = lines.into_iter().flatten().flat_map(|line| line.split(text::is_space));
        let words: HashSet<_> =
            words.flat_map(|it| [it, it.trim_end_matches([',', ':'])]).collect();
        let is_named = |row: &&&[String]| row.first().is_some_and(|name| words.contains(&**name));
        let shown =
            rows.iter().filter(|row| rows.len() <= MOST_ROWS || is_named(row)).take(MOST_ROWS);

        let (mut table, mut rest) = (Table::new(cells_of(&self.before).0), rows.len());
        for row in shown {
            table.row(Tint::Plain, *row);
            rest -= 1;
        }
        let table = Scene::new().table(table);
        if rest == 0 { table.to_string() } else { format!("{table}\nand {rest} more") }
    }
}

/// `line` in quotes. A long one is cut down to the part around the character `at`.
fn excerpt(line: &str, at: usize) -> String {
    let length = line.chars().count();
    let start = at.saturating_sub(LONGEST / 2).min(length.saturating_sub(LONGEST));
    let [before, after] =
        [start > 0, start + LONGEST < length].map(|is_cut| if is_cut { "..." } else { "" });
    format!("\"{before}{}{after}\"", line.chars().skip(start).take(LONGEST).collect::<String>())
}

/// A character, by name if it cannot be told by its look.
fn name(character: Option<char>) -> String {
    match character {
        None => "the line's end".into(),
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
    fn a_character_that_may_pass_for_another_gets_its_number() {
        assert_eq!(['A', '\u{410}'].map(|c| name(Some(c))), ["'A'", "'\u{410}' (U+0410)"]);
    }
}
