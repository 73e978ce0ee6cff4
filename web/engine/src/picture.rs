//! A scene in the form that the page reads. It says what is there, and the page how it looks.

use serde::Serialize;
use tiltyard_patterns::support::scene::{Choice, Part, Span, Square, squares_of, tinted_cells_of};
use tiltyard_patterns::{Direction, Grid, Omen, Piece, Position, Scene, Size};

use super::ink::Ink;
use super::land::Land;

/// The largest grid that is not scaled down. A map has twice as many cells a side.
pub(super) const ROOM: Size = Size::new(256, 256);

/// A row and a column, from 0.
pub(super) type Cell = (u16, u16);

pub(super) fn cell(at: Position) -> Cell {
    (at.row(), at.column())
}

#[derive(Serialize)]
pub(super) struct Picture(Vec<Drawn>);

#[derive(Serialize)]
#[serde(tag = "part", rename_all = "camelCase")]
enum Drawn {
    Line { text: Text },
    Table { heading: Vec<String>, rows: Vec<(Ink, Vec<String>)> },
    Grid { size: Cell, scale: u16, squares: Vec<Marked> },
    Map(Land),
    Layers { names: Vec<String> },
    Choice { label: Text, note: String, line: String },
}

/// Text, and its tint.
#[derive(Serialize)]
pub(super) struct Text(String, Ink);

#[derive(Serialize)]
struct Marked {
    at: Cell,
    mark: Text,
    piece: Option<Figure>,
    omen: Option<Figure>,
}

/// A piece or an omen.
#[derive(Serialize)]
struct Figure {
    is: &'static str,
    way: Option<Direction>,
    hits: Option<u8>,
}

impl From<&Scene> for Picture {
    fn from(scene: &Scene) -> Self {
        Self(Part::of(scene).iter().filter_map(drawn).collect())
    }
}

fn drawn(part: &Part) -> Option<Drawn> {
    Some(match part {
        Part::Line(span) => Drawn::Line { text: span.into() },
        Part::Table(table) => {
            let (heading, rows) = tinted_cells_of(table);
            let rows = rows.iter().map(|(tint, cells)| (Ink(*tint), cells.clone())).collect();
            Drawn::Table { heading: heading.into(), rows }
        }
        Part::Grid(grid) => drawn_grid(grid),
        Part::Map(map) => Drawn::Map(map.into()),
        Part::Layers(names) => Drawn::Layers { names: names.clone() },
        Part::Choice(Choice { label, note, line }) => {
            Drawn::Choice { label: label.into(), note: note.clone(), line: line.clone() }
        }
        Part::Gauge(_) => return None,
    })
}

fn drawn_grid(grid: &Grid) -> Drawn {
    let (size, squares) = squares_of(grid);
    let squares = size.positions().zip(squares).filter(|(_, square)| !square.is_empty());
    let marked = |(at, Square { mark: (mark, tint), piece, omen })| Marked {
        at: cell(at),
        mark: Text(String::from_iter(mark).trim().into(), Ink(tint)),
        piece: piece.and_then(Figure::of_piece),
        omen: omen.and_then(Figure::of_omen),
    };
    let (size, scale) = ((size.rows(), size.columns()), grid.scale());
    Drawn::Grid { size, scale, squares: squares.map(marked).collect() }
}

impl From<&Span> for Text {
    fn from(span: &Span) -> Self {
        Self(span.text.clone(), Ink(span.tint))
    }
}

impl Figure {
    fn of_piece(piece: Piece) -> Option<Self> {
        let (is, way, hits) = match piece {
            Piece::Hero(way) => ("hero", Some(way), None),
            Piece::Foe(hits) => ("foe", None, Some(hits)),
            Piece::Wall => ("wall", None, None),
            _ => return None,
        };
        Some(Self { is, way, hits })
    }

    fn of_omen(omen: Omen) -> Option<Self> {
        let (is, way, hits) = match omen {
            Omen::Step(way) => ("step", Some(way), None),
            Omen::Stand(way) => ("stand", Some(way), None),
            Omen::Blocks => ("blocks", None, None),
            Omen::Struck => ("struck", None, None),
            Omen::Wounded(hits, way) => ("wounded", way, Some(hits)),
            Omen::Dies => ("dies", None, None),
            Omen::Lands(hits) => ("lands", None, Some(hits)),
            _ => return None,
        };
        Some(Self { is, way, hits })
    }
}

/// Lines of highlighted source.
pub(super) fn code(lines: &[Vec<Span>]) -> Vec<Vec<Text>> {
    let line = |spans: &Vec<Span>| {
        let runs = spans.chunk_by(|a, b| a.tint == b.tint || b.text.trim().is_empty());
        runs.map(|run| Text(run.iter().map(|it| &*it.text).collect(), Ink(run[0].tint))).collect()
    };
    lines.iter().map(line).collect()
}
