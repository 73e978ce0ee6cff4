//! The grades and the gradebook, and what all CSV tables share. A spreadsheet must show every cell
//! exactly as it was written.

use anyhow::{Result, bail, ensure};
use tiltyard_learn::course::Course;
use tiltyard_learn::terminal::printable;

use super::{costs, short_list};
use crate::marking::{Graded, Mark, result_word};

pub(super) const GRADES: Table<7> = Table {
    content: "grades",
    columns: ["student", "exercise", "result", "cause", "id", "file", "notes"],
    identifying_columns: 4,
};
const MAX_CAUSE_CHARS: usize = 500;
/// Excel reads a file as UTF-8 only if it starts with this.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A spreadsheet rounds a longer number.
const MAX_EXACT_DIGITS: usize = 11;

/// A kind of table that always has the same columns.
pub struct Table<const N: usize> {
    /// What the table contains, for error messages.
    pub content: &'static str,
    pub columns: [&'static str; N],
    /// An existing file is a table of this kind if it starts with this many of the columns.
    pub identifying_columns: usize,
}

impl<const N: usize> Table<N> {
    pub fn to_csv(&self, rows: impl IntoIterator<Item = [String; N]>) -> Result<Vec<u8>> {
        to_csv(&self.columns, rows)
    }

    /// Fails if replacing the file with the text `old` would lose anything but an earlier result.
    pub fn check_old(&self, old: &str) -> Result<()> {
        let header = header(old);
        let is_same_kind = header.starts_with(&self.columns[..self.identifying_columns]);
        ensure!(is_same_kind, "it contains something other than {}", self.content);
        ensure_no_added_column(&header, |column| self.columns.contains(&column))
    }
}

pub(super) fn grades(graded: &[Graded<'_>]) -> Result<Vec<u8>> {
    let rows = graded.iter().flat_map(|graded| {
        let owner = &graded.student.owner;
        graded.marks.iter().map(|mark| {
            let result = result_word(&mark.verdict);
            let cause =
                mark.verdict.as_ref().err().map(|it| one_line(&it.cause)).unwrap_or_default();
            let file = mark.answer.map_or("", |answer| &answer.file);
            let notes = notes(graded, mark);
            [&owner.name, mark.name, result, &cause, &owner.id, file, &notes].map(cell)
        })
    });
    GRADES.to_csv(rows)
}

pub(super) fn gradebook(graded: &[Graded<'_>]) -> Result<Vec<u8>> {
    let names = graded.iter().take(1).flat_map(|first| &first.marks).map(|mark| mark.name);
    let header: Vec<_> = ["student", "id"].into_iter().chain(names).chain(["total"]).collect();
    let rows = graded.iter().map(|graded| {
        let owner = &graded.student.owner;
        let points = graded.marks.iter().map(|mark| mark.points).chain([graded.total()]);
        [cell(&owner.name), cell(&owner.id)].into_iter().chain(points.map(|it| it.to_string()))
    });
    to_csv(&header, rows)
}

fn notes(Graded { student, .. }: &Graded<'_>, mark: &Mark<'_>) -> String {
    let late = student.is_late.then(|| "late".to_owned());
    // Without an answer, the teacher needs to see what the student handed in instead.
    let others = student.other_files();
    let others = (mark.answer.is_none() && !others.is_empty())
        .then(|| format!("not used: {}", short_list(&others, 5)));
    let progress = mark.progress.as_ref().map(|progress| costs::lines(progress).join("; "));
    [late, mark.copy_of.clone(), others, progress]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join("; ")
}

fn to_csv(
    header: &[&str],
    rows: impl IntoIterator<Item: IntoIterator<Item = String>>,
) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    writer.write_record(header)?;
    for row in rows {
        writer.write_record(row)?;
    }
    Ok(writer.into_inner()?)
}

pub fn one_line(cause: &str) -> String {
    let words: Vec<_> = cause.split_whitespace().collect();
    words.join(" ").chars().take(MAX_CAUSE_CHARS).collect()
}

/// Protects text from a spreadsheet, which would run `=1+1` and would turn `007` or `1-2` into a
/// number or a date.
pub fn cell(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        return format!("'{text}");
    }
    let looks_numeric = text.starts_with(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_digit() || "-./:eE ".contains(c));
    let is_plain_number = text.len() <= MAX_EXACT_DIGITS
        && text.parse::<u64>().is_ok_and(|it| it.to_string() == text);
    if looks_numeric && !is_plain_number { format!("=\"{text}\"") } else { text }
}

pub(super) fn check_old_gradebook(old: &str, course: &Course) -> Result<()> {
    let header = header(old);
    let is_gradebook = header.starts_with(&["student", "id"]) && header.contains(&"total");
    ensure!(is_gradebook, "it contains something other than a gradebook");
    let is_exercise = |column: &str| course.work_files().any(|file| file.name == column);
    ensure_no_added_column(&header[2..], |column| column == "total" || is_exercise(column))
}

/// Returns the columns' names. A spreadsheet may have changed the separator, added quotes, or
/// garbled the byte-order mark.
fn header(table: &str) -> Vec<&str> {
    let line = table.lines().find(|line| !line.starts_with("sep=")).unwrap_or_default();
    let line = line.trim_start_matches(|c: char| !c.is_ascii_alphabetic());
    line.split([',', ';', '\t']).map(|name| name.trim_matches('"')).collect()
}

fn ensure_no_added_column(header: &[&str], is_ours: impl Fn(&str) -> bool) -> Result<()> {
    match header.iter().find(|column| !column.is_empty() && !is_ours(column)) {
        Some(column) => bail!("its column '{column}' would be lost; write to another path"),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spreadsheet_keeps_every_cell_as_it_is() {
        for text in ["Élève Un", "101", "0", "3rd team", "e"] {
            assert_eq!(cell(text), text);
        }
        for text in ["007", "1-2", "1e5", "12345678901234567890"] {
            assert_eq!(cell(text), format!("=\"{text}\""));
        }
        assert_eq!(["=1+1", " @x", "-2"].map(cell), ["'=1+1", "' @x", "'-2"]);
    }

    #[test]
    fn a_table_that_a_spreadsheet_saved_is_replaced_unless_it_has_a_new_column() {
        let course = Course::open(None).unwrap();
        for old in
            ["student,exercise,result,cause\n", "\"ï»¿student\";\"exercise\";result;cause;id;;\n"]
        {
            GRADES.check_old(old).unwrap();
            assert!(check_old_gradebook(old, &course).is_err());
        }
        check_old_gradebook("student\tid\tstate1\ttotal\n", &course).unwrap();
        let error = check_old_gradebook("student,id,state1,total,comment\n", &course).unwrap_err();
        assert!(error.to_string().contains("'comment' would be lost"));
        assert!(GRADES.check_old("name,mark").is_err());
    }
}
