//! The table behind `--csv`: one row for each run.

use std::io::{self, Write};

use super::trial::Trial;

pub(super) struct Rows {
    out: csv::Writer<Box<dyn Write>>,
    has_heading: bool,
}

impl Rows {
    pub fn new(out: Box<dyn Write>) -> Self {
        Self { out: csv::Writer::from_writer(out), has_heading: false }
    }

    /// Writes `trials` through to the file, so that a killed experiment keeps them.
    pub fn write(&mut self, trials: &[Trial]) -> io::Result<()> {
        for trial in trials {
            let (heading, row): (Vec<_>, Vec<_>) =
                cells(trial).map(|(name, value)| (defused(name), defused(value))).unzip();
            if !std::mem::replace(&mut self.has_heading, true) {
                self.out.write_record(heading).map_err(io_error)?;
            }
            self.out.write_record(row).map_err(io_error)?;
        }
        self.out.flush()
    }
}

/// Keeps the kind of an I/O error, by which a closed pipe is known.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}

/// Each column's name, with this run's value.
fn cells(trial: &Trial) -> impl Iterator<Item = (String, String)> {
    let settings = trial.outcome.settings.iter().map(|(name, value)| (*name, value.clone()));
    let results = [
        ("max-cycles", trial.run.limit().to_string()),
        ("cycles", trial.run.done().to_string()),
        ("ended", trial.has_ended.to_string()),
        ("winner", trial.outcome.winner.clone().unwrap_or_default()),
    ];
    let tallies = trial.outcome.tallies.iter().flat_map(|tally| {
        let cell = |(what, count): (&str, u64)| {
            (format!("{}_{}_{what}", tally.group, tally.name), count.to_string())
        };
        [("won", tally.won), ("tried", tally.tried)].map(cell)
    });
    let fixed = [("seed", trial.seed.to_string())].into_iter().chain(settings).chain(results);
    fixed.map(|(name, value)| (name.to_owned(), value)).chain(tallies)
}

/// An apostrophe in front keeps a spreadsheet from running text as a formula.
fn defused(cell: String) -> String {
    let is_formula =
        cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && cell.parse::<i128>().is_err();
    if is_formula { format!("'{cell}") } else { cell }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_stays_text_and_a_number_stays_a_number() {
        let cells = ["=1+1", "@x", "-2+3", "-2", "a=b"].map(|cell| defused(cell.into()));
        assert_eq!(cells, ["'=1+1", "'@x", "'-2+3", "-2", "a=b"]);
    }
}
