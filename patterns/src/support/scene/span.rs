//! Tinted text, of which every part of a scene is made.

use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

/// The part that a piece of text plays. Each display chooses the colour.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tint {
    /// Ordinary text.
    #[default]
    Plain,
    /// Background.
    Faint,
    /// A heading, or the player's own piece.
    Strong,
    /// Something to be had.
    Good,
    /// A danger or a loss.
    Bad,
    /// What the player is about to act on.
    Marked,
    /// One side among several, counted from 0.
    Side(u32),
}

/// A run of text with one tint.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Span {
    /// The text.
    pub text: String,
    /// Its tint.
    pub tint: Tint,
}

impl Span {
    /// `text` in `tint`.
    pub fn new(text: impl Display, tint: Tint) -> Self {
        Self { text: text.to_string(), tint }
    }

    /// The columns that it takes on a terminal.
    pub fn width(&self) -> usize {
        self.text.width()
    }
}
