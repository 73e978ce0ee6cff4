//! The observer for `--series`, which writes the figures of a single run as CSV.

use std::io::{self, Write};

use tiltyard_patterns::support::scene::{Part, TEXT_GRID_SIZE};
use tiltyard_session::output::events::Figures;

use crate::terminal::files::spreadsheet::CsvWriter;
use crate::{Event, Notice, Observer, Topic};

pub struct Series {
    out: CsvWriter<Box<dyn Write>>,
    heading: Option<Vec<String>>,
}

impl Series {
    pub fn new(out: Box<dyn Write>) -> Self {
        Self { out: CsvWriter::new(out), heading: None }
    }
}

impl Observer for Series {
    fn wants(&self, topic: Topic) -> bool {
        topic == Figures::TOPIC
    }

    fn notify(&mut self, notice: Notice<'_>) -> io::Result<()> {
        let scene = notice.scene(TEXT_GRID_SIZE).unwrap_or_default();
        let [Part::Table(table)] = Part::of(&scene) else { return Ok(()) };
        let (heading, mut rows) = (table.heading(), table.rows());
        if self.heading.is_none() {
            self.out.row(heading)?;
        }
        // Skip the rows if the player has switched to a game with different columns.
        if self.heading.get_or_insert_with(|| heading.to_vec()) != heading {
            return Ok(());
        }
        rows.try_for_each(|row| self.out.row(row))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
