//! The observer behind `--series`, for one run.

use std::io::{self, Write};

use tiltyard_patterns::support::scene::{Part, TEXT_ROOM, cells_of};
use tiltyard_session::figures::Figures;

use crate::terminal::spreadsheet::Sheet;
use crate::{Event, Notice, Observer, Topic};

pub(super) struct Series {
    out: Sheet<Box<dyn Write>>,
    heading: Option<Vec<String>>,
}

impl Series {
    pub fn new(out: Box<dyn Write>) -> Self {
        Self { out: Sheet::new(out), heading: None }
    }
}

impl Observer for Series {
    fn wants(&self, topic: Topic) -> bool {
        topic == Figures::TOPIC
    }

    fn notify(&mut self, notice: Notice<'_>) -> io::Result<()> {
        let scene = notice.scene(TEXT_ROOM).unwrap_or_default();
        let [Part::Table(table)] = Part::of(&scene) else { return Ok(()) };
        let (heading, mut rows) = cells_of(table);
        if self.heading.is_none() {
            self.out.row(heading.iter().map(String::as_str))?;
        }
        // The player may have gone on to a game whose figures are others.
        if self.heading.get_or_insert_with(|| heading.to_vec()) != heading {
            return Ok(());
        }
        rows.try_for_each(|row| self.out.row(row.iter().map(String::as_str)))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
