//! Scenes: a game's picture as grids, maps, tables and lines, which each display draws its own way.

mod grid;
mod map;
mod piece;
mod sign;
mod span;
mod table;

use std::fmt::{self, Display};

pub use grid::{Grid, Square, squares_of};
pub use map::{Halves, Map, highest};
pub use piece::{Omen, Piece};
pub use sign::{Sign, character};
pub use span::{Span, Tint};
pub use table::{Table, cells_of, tinted_cells_of};

use crate::support::geometry::{Position, Size};

/// The room that plain text has for a grid: 80 characters wide, on a terminal or in a pipe.
pub const TEXT_ROOM: Size = Size::new(40, 40);

/// The room that is offered when only a scene's gauges are wanted.
pub const NO_ROOM: Size = Size::new(1, 1);

/// A picture, built from the top down. It displays as plain text.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct Scene(Vec<Part>);

/// One part of a scene, as displays see it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Part {
    /// A line of text.
    Line(Span),
    /// A board of marks.
    Grid(Grid),
    /// A map of signs.
    Map(Map),
    /// A table.
    Table(Table),
    /// A number to follow over time.
    Gauge(Gauge),
    /// The names of layers, each around the next.
    Layers(Vec<String>),
    /// Something to choose.
    Choice(Choice),
}

/// Something to choose.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choice {
    /// What it is called.
    pub label: Span,
    /// More about it, in lines.
    pub note: String,
    /// The line that it stands for.
    pub line: String,
}

/// A number to follow over time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Gauge {
    /// What it counts.
    pub what: &'static str,
    /// The character and the tint in which its line is drawn.
    pub pen: (char, Tint),
    /// Its value now.
    pub value: u64,
}

impl Scene {
    /// An empty scene.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a line of text.
    #[must_use]
    pub fn line(self, text: impl Display) -> Self {
        self.tinted_line(text, Tint::Plain)
    }

    /// Adds a line of text in a tint.
    #[must_use]
    pub fn tinted_line(self, text: impl Display, tint: Tint) -> Self {
        self.with(Part::Line(Span::new(text, tint)))
    }

    /// Adds a grid.
    #[must_use]
    pub fn grid(self, grid: Grid) -> Self {
        self.with(Part::Grid(grid))
    }

    /// Adds a map, with its legend below it.
    #[must_use]
    pub fn map(self, map: Map) -> Self {
        self.with(Part::Map(map))
    }

    /// Adds a table.
    #[must_use]
    pub fn table(self, table: Table) -> Self {
        self.with(Part::Table(table))
    }

    /// Adds a count of `what`, which the full screen charts with `mark`. Text does not show it.
    #[must_use]
    pub fn gauge(self, what: &'static str, mark: char, tint: Tint, value: u64) -> Self {
        self.with(Part::Gauge(Gauge { what, pen: (mark, tint), value }))
    }

    /// Adds layers by name, the outermost first. The page draws each around the next.
    #[must_use]
    pub fn layers(self, names: impl IntoIterator<Item: Display>) -> Self {
        self.with(Part::Layers(names.into_iter().map(|name| name.to_string()).collect()))
    }

    /// Adds something to choose, which stands for `line`. On the page it is a button.
    #[must_use]
    pub fn choice(self, label: impl Display, tint: Tint, note: &str, line: &str) -> Self {
        let (label, note, line) = (Span::new(label, tint), note.into(), line.into());
        self.with(Part::Choice(Choice { label, note, line }))
    }

    /// Adds all the parts of `below`.
    #[must_use]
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
    /// The parts of `scene`, from the top down.
    pub fn of(scene: &Scene) -> &[Self] {
        &scene.0
    }

    /// The part as lines of tinted text.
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

    /// As [`lines`](Self::lines), but a table that is wider than `width` may have a narrower form.
    pub fn lines_within(&self, width: usize) -> Vec<Vec<Span>> {
        match self {
            Self::Table(table) => table.lines_within(width),
            other => other.lines(),
        }
    }

    /// The line and the character at which a grid or a map draws the cell `at`.
    pub fn place(&self, at: Position) -> Option<Position> {
        match self {
            Self::Grid(grid) => grid.place(at),
            Self::Map(map) => map.place(at),
            _ => None,
        }
    }

    /// The size and the squares, row by row, of a grid that has pieces.
    pub fn board(&self) -> Option<(Size, Vec<Square>)> {
        match self {
            Self::Grid(grid) => grid.board(),
            _ => None,
        }
    }

    /// The gauges of `scene`.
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
