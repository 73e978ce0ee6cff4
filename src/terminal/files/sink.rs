//! [`Sink`], a destination for output.

#![expect(clippy::disallowed_methods, reason = "only `Sink` may write to stdout and stderr")]

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::mpsc::Sender;

use anstream::{AutoStream, ColorChoice};

/// A stream, a file or a channel. It can be opened many times, and each writer appends.
#[derive(Debug, Clone)]
pub enum Sink {
    Stdout,
    Stderr,
    File(Arc<File>),
    Memory(Sender<Vec<u8>>),
}

impl Sink {
    pub fn is_terminal(&self) -> bool {
        match self {
            Self::Stdout => io::stdout().is_terminal(),
            Self::Stderr => io::stderr().is_terminal(),
            Self::File(_) | Self::Memory(_) => false,
        }
    }

    /// Returns whether this is a terminal that supports escape codes.
    pub fn supports_escapes(&self) -> bool {
        self.is_terminal() && std::env::var_os("TERM").is_none_or(|kind| kind != "dumb")
    }

    pub fn has_color(&self, choice: ColorChoice) -> bool {
        let is_no_color_set = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        choice == ColorChoice::Always
            || (choice == ColorChoice::Auto && self.supports_escapes() && !is_no_color_set)
    }

    /// Returns a writer. `AutoStream` translates colour codes for an old Windows console.
    pub fn open(&self) -> Box<dyn Write + Send> {
        match self {
            Self::Stdout => Box::new(AutoStream::always(io::stdout())),
            Self::Stderr => Box::new(AutoStream::always(io::stderr())),
            Self::File(file) => Box::new(file.clone()),
            Self::Memory(sender) => Box::new(MemoryWriter(sender.clone())),
        }
    }
}

struct MemoryWriter(Sender<Vec<u8>>);

impl Write for MemoryWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec()).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
