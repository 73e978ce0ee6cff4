//! Writes CSV that a spreadsheet can open safely.

use std::borrow::Cow;
use std::io::{self, Write};

pub struct CsvWriter<W: Write>(csv::Writer<W>);

impl<W: Write> CsvWriter<W> {
    pub fn new(out: W) -> Self {
        Self(csv::WriterBuilder::new().flexible(true).from_writer(out))
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item: AsRef<str>>) -> io::Result<()> {
        for cell in cells {
            self.0.write_field(&*escape_formula(cell.as_ref())).map_err(io_error)?;
        }
        self.0.write_record(None::<&str>).map_err(io_error)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }

    pub fn finish(self) -> io::Result<W> {
        self.0.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}

/// Converts a CSV error, and keeps its I/O error kind, so that a closed pipe can be recognized.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}

fn is_formula(cell: &str) -> bool {
    cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && cell.parse::<i128>().is_err()
}

/// Prefixes a formula with an apostrophe, so that a spreadsheet treats it as text.
fn escape_formula(cell: &str) -> Cow<'_, str> {
    if is_formula(cell) { format!("'{cell}").into() } else { cell.into() }
}

/// Removes the apostrophe that [`escape_formula`] added.
pub fn unescape_formula(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_stays_text_and_a_number_stays_a_number() {
        let cells = ["=1+1", "@x", "-2+3", "-2", "a=b", "'a"];
        let written = cells.map(escape_formula);
        assert_eq!(written, ["'=1+1", "'@x", "'-2+3", "-2", "a=b", "'a"]);
        assert_eq!(written.each_ref().map(|cell| unescape_formula(cell)), cells);
    }
}
