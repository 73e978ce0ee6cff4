//! How much of a stopped experiment's series can be kept.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use crate::terminal::lab::row::SEED;
use crate::terminal::lab::series::Series;
use crate::terminal::lab::trials::Trials;
use crate::terminal::spreadsheet::as_written;

/// So much of a file's start is compared with the first trial, played again.
const COMPARED: u64 = 1 << 20;

/// Where each trial ends in the file at `path`, from the first up to one that may not be whole.
pub(super) fn whole_trials(path: &Path, trials: &Trials<'_>) -> io::Result<Vec<u64>> {
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        file => file?,
    };
    let mut reader = csv::ReaderBuilder::new().flexible(true).from_reader(file);
    let seed = reader.byte_headers()?.iter().position(|name| name == SEED.as_bytes()).unwrap_or(0);
    let (mut row, mut ends) = (csv::ByteRecord::new(), Vec::new());
    let (design, mut has_rows) = (&trials.design, false);
    let is_of = |trial: u64, row: &csv::ByteRecord| {
        let cell = |index| String::from_utf8_lossy(row.get(index).unwrap_or_default());
        let mut varied = design.variant(trial).varied.iter().rev().zip((0..row.len()).rev());
        trial < design.trials
            && cell(seed) == design.seed(trial).to_string()
            && varied.all(|((_, value), index)| as_written(&cell(index)) == value)
    };
    // Only the start of the next trial shows that one is whole.
    while reader.read_byte_record(&mut row)? {
        let trial = ends.len() as u64;
        if has_rows && !is_of(trial, &row) && is_of(trial + 1, &row) {
            ends.push(row.position().map_or(0, csv::Position::byte));
        } else if !is_of(trial, &row) {
            break;
        }
        has_rows = true;
    }
    check_start(path, trials)?;
    Ok(ends)
}

fn check_start(path: &Path, trials: &Trials<'_>) -> io::Result<()> {
    let first = trials.play(0).map_err(|problems| io::Error::other(problems.to_string()))?;
    let Some(mut recording) = first.and_then(|trial| trial.series) else { return Ok(()) };
    let (mut expected, mut found) = (Vec::new(), Vec::new());
    Series::new(&mut expected, false).write(&mut recording)?;
    File::open(path)?.take(COMPARED).read_to_end(&mut found)?;
    if expected.iter().zip(&found).all(|(expected, found)| expected == found) {
        return Ok(());
    }
    Err(io::Error::other("it does not start with this experiment's first run"))
}
