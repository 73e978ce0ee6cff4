//! Scenes. A game describes its picture with grids, maps, tables and lines, and each display
//! decides how to draw them.

mod grid;
mod map;
mod map_data;
mod table;

use std::fmt::{self, Display};

pub use grid::{Grid, MovePreview, Piece, Square, squares_of};
pub use map::{Halves, Map, Mover, Sign, higher_priority};
pub use map_data::MapData;
use serde::Serialize;
pub use table::Table;
use unicode_width::UnicodeWidthStr;

use crate::support::geometry::{Position, Size};

/// The maximum size of a grid in plain text, which is 80 characters wide.
pub const TEXT_GRID_SIZE: Size = Size::new(40, 40);

/// The size to ask for when only a scene's gauges are needed.
pub const MIN_GRID_SIZE: Size = Size::new(1, 1);

/// A picture, built from top to bottom. It displays as plain text.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
#[must_use]
pub struct Scene(Vec<Part>);

/// One part of a scene.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Part {
    /// A line of text.
    Line(Span),
    /// A grid of marks.
    Grid(Grid),
    /// A map of signs.
    Map(Map),
    /// A table.
    Table(Table),
    /// A number to chart over time.
    Gauge(Gauge),
    /// The names of nested layers, outermost first.
    Layers(Vec<String>),
    /// An option that the player can choose.
    Choice(Choice),
}

/// An option that the player can choose.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choice {
    /// Its name.
    pub label: Span,
    /// A description, which may have several lines.
    pub note: String,
    /// The line that choosing it enters.
    pub line: String,
}

/// A number to chart over time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Gauge {
    /// What it counts.
    pub what: &'static str,
    /// The character and tint of its line in the chart.
    pub style: (char, Tint),
    /// Its current value.
    pub value: u64,
}

impl Scene {
    /// Creates an empty scene.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a line of text.
    pub fn line(self, text: impl Display) -> Self {
        self.tinted_line(text, Tint::Plain)
    }

    /// Adds a line of text in a tint.
    pub fn tinted_line(self, text: impl Display, tint: Tint) -> Self {
        self.with(Part::Line(Span::new(text, tint)))
    }

    /// Adds a grid.
    pub fn grid(self, grid: Grid) -> Self {
        self.with(Part::Grid(grid))
    }

    /// Adds a map, with its legend below it.
    pub fn map(self, map: Map) -> Self {
        self.with(Part::Map(map))
    }

    /// Adds a table.
    pub fn table(self, table: Table) -> Self {
        self.with(Part::Table(table))
    }

    /// Adds a count of `what`, which the full screen charts with `mark`. Plain text omits it.
    pub fn gauge(self, what: &'static str, mark: char, tint: Tint, value: u64) -> Self {
        self.with(Part::Gauge(Gauge { what, style: (mark, tint), value }))
    }

    /// Adds the names of nested layers, outermost first. The web page draws each around the next.
    pub fn layers(self, names: impl IntoIterator<Item: Display>) -> Self {
        self.with(Part::Layers(names.into_iter().map(|name| name.to_string()).collect()))
    }

    /// Adds an option that enters `line` when it is chosen. The web page shows it as a button.
    pub fn choice(self, label: impl Display, tint: Tint, note: &str, line: &str) -> Self {
        let (label, note, line) = (Span::new(label, tint), note.into(), line.into());
        self.with(Part::Choice(Choice { label, note, line }))
    }

    /// Adds all the parts of `below`.
    pub fn append(mut self, below: Self) -> Self {
        self.0.extend(below.0);
        self
    }

    fn with(mut self, part: Part) -> Self {
        self.0.push(part);
        self
    }
}

impl Part {
    /// Returns the parts of `scene`, from top to bottom.
    pub fn of(scene: &Scene) -> &[Self] {
        &scene.0
    }

    /// Renders the part as lines of tinted text.
    pub fn lines(&self) -> Vec<Vec<Span>> {
        match self {
            Self::Line(span) => vec![vec![span.clone()]],
            Self::Grid(grid) => grid.lines(),
            Self::Map(map) => map.lines(),
            Self::Table(table) => table.lines(),
            Self::Gauge(..) => Vec::new(),
            Self::Layers(names) => {
                let names = names.join(" > ");
                vec![vec![Span::new(format_args!("Layers, outermost first: {names}"), Tint::Plain)]]
            }
            Self::Choice(Choice { label, note, line }) => {
                let rest = format!(" ('{line}') {}", note.replace('\n', " "));
                vec![vec![label.clone(), Span::new(rest.trim_end(), Tint::Plain)]]
            }
        }
    }

    /// Like [`lines`](Self::lines), but a table wider than `width` uses its narrower form, if any.
    pub fn lines_within(&self, width: usize) -> Vec<Vec<Span>> {
        match self {
            Self::Table(table) => table.lines_within(width),
            other => other.lines(),
        }
    }

    /// Returns the line and column of the text at which a grid or a map draws the cell `at`.
    pub fn text_position(&self, at: Position) -> Option<Position> {
        match self {
            Self::Grid(grid) => grid.text_position(at),
            Self::Map(map) => map.text_position(at),
            _ => None,
        }
    }

    /// Returns the size and the squares, row by row, if this is a full-size grid with pieces.
    pub fn board(&self) -> Option<(Size, Vec<Square>)> {
        match self {
            Self::Grid(grid) => grid.board(),
            _ => None,
        }
    }

    /// Returns the gauges of `scene`.
    pub fn gauges(scene: &Scene) -> impl Iterator<Item = Gauge> {
        scene.0.iter().filter_map(|part| match part {
            Self::Gauge(gauge) => Some(*gauge),
            _ => None,
        })
    }
}

impl Display for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.0.iter().flat_map(Part::lines);
        let lines = lines.map(|spans| spans.into_iter().map(|span| span.text).collect::<String>());
        f.write_str(&lines.collect::<Vec<_>>().join("\n"))
    }
}

/// The role of a piece of text. Each display chooses a colour for it.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Tint {
    /// Ordinary text.
    #[default]
    Plain,
    /// Less important text.
    Faint,
    /// A heading, or the player's own piece.
    Strong,
    /// A reward or a gain.
    Good,
    /// A danger or a loss.
    Bad,
    /// The target of the player's next action.
    Marked,
    /// One of several sides, numbered from 0.
    #[serde(untagged)]
    Side(u32),
}

/// A piece of text with one tint.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Span {
    /// The text.
    pub text: String,
    /// Its tint.
    pub tint: Tint,
}

impl Span {
    /// Creates a span.
    pub fn new(text: impl Display, tint: Tint) -> Self {
        Self { text: text.to_string(), tint }
    }

    /// Returns the text's width in terminal columns.
    pub fn width(&self) -> usize {
        self.text.width()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_shows_every_part_but_the_gauges() {
        let scene = Scene::new().line("a").gauge("b", 'b', Tint::Good, 1);
        let scene = scene.append(Scene::new().tinted_line("c", Tint::Bad));
        assert_eq!((scene.to_string(), Part::of(&scene).len()), ("a\nc".into(), 3));
    }
}
