//! The terminal as something to draw frames on.

use std::io::{self, BufWriter, Write};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use crate::terminal::sink::Sink;

pub(super) type Canvas = Terminal<CrosstermBackend<Forgiving>>;

pub(super) fn open() -> io::Result<Canvas> {
    Terminal::new(CrosstermBackend::new(Forgiving(BufWriter::new(Sink::Stdout.open()))))
}

/// Ignores errors, which come only from a closed terminal. That is noticed as a hang-up, whereas
/// ratatui would panic as it tried to report them to the same terminal.
pub(super) struct Forgiving(BufWriter<Box<dyn Write + Send>>);

impl Write for Forgiving {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).or(Ok(bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().or(Ok(()))
    }
}
