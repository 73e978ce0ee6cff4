//! The lines of a file, as a game is fed them.

use crate::support::text;

/// A line of a file, on its way to [`feed`](super::Game::feed).
#[derive(Debug, Clone, Copy)]
pub struct FileLine<'a> {
    text: &'a str,
    reading: &'a Reading,
}

/// How far the session has come in a file.
#[derive(Debug, Clone, Default)]
pub struct Reading {
    /// The file's name.
    pub file: String,
    /// The number of the current line, from 1.
    pub line: u64,
    /// Whether the file was named on the command line.
    pub is_batch: bool,
    /// How many more problems will be shown.
    pub messages_left: usize,
}

impl Reading {
    /// The current line, which reads `text`.
    pub fn line<'a>(&'a self, text: &'a str) -> FileLine<'a> {
        FileLine { text: text.trim_matches(text::is_space), reading: self }
    }
}

impl<'a> FileLine<'a> {
    /// The line, decoded and without the space around it.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// The file's name.
    pub fn file(&self) -> &'a str {
        &self.reading.file
    }

    /// The line's number, from 1.
    pub fn number(&self) -> u64 {
        self.reading.line
    }

    /// Whether the file was named on the command line, where nobody can type `undo`.
    pub fn is_batch(&self) -> bool {
        self.reading.is_batch
    }

    /// How many more problems will be shown. The rest are only counted, so need no polish.
    pub fn messages_left(&self) -> usize {
        self.reading.messages_left
    }
}
