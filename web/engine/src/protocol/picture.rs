//! Converts a [`Scene`] to the form that is sent to the page. The page decides how it looks.

use serde::Serialize;
use tiltyard_patterns::support::scene::{Choice, MapData, Part, Span, Square, squares_of};
use tiltyard_patterns::{Grid, MovePreview, Piece, Position, Scene, Size, Tint};
use ts_rs::TS;

/// The largest grid that is not scaled down. A map may have twice as many cells on each side.
pub const MAX_SIZE: Size = Size::new(256, 256);

/// A row and a column, counted from 0.
pub type Cell = (u16, u16);

pub fn cell(position: Position) -> Cell {
    (position.row(), position.column())
}

#[derive(Serialize, TS)]
pub struct Picture(Vec<PicturePart>);

impl From<&Scene> for Picture {
    fn from(scene: &Scene) -> Self {
        Self(Part::of(scene).iter().filter_map(PicturePart::new).collect())
    }
}

#[derive(Serialize, TS)]
#[ts(rename = "Part")]
#[serde(tag = "part", rename_all = "camelCase")]
enum PicturePart {
    Line { text: TintedText },
    Table { heading: Vec<String>, rows: Vec<(Tint, Vec<String>)> },
    Grid { size: Cell, scale: u16, squares: Vec<GridSquare> },
    Map(MapData),
    Layers { names: Vec<String> },
    Choice { label: TintedText, note: String, line: String },
}

impl PicturePart {
    /// Returns `None` for a gauge, which is sent as a sample for the chart instead.
    fn new(part: &Part) -> Option<Self> {
        Some(match part {
            Part::Line(span) => Self::Line { text: span.into() },
            Part::Table(table) => {
                Self::Table { heading: table.heading().into(), rows: table.tinted_rows().into() }
            }
            Part::Grid(grid) => Self::grid(grid),
            Part::Map(map) => Self::Map(map.into()),
            Part::Layers(names) => Self::Layers { names: names.clone() },
            Part::Choice(Choice { label, note, line }) => {
                Self::Choice { label: label.into(), note: note.clone(), line: line.clone() }
            }
            Part::Gauge(_) => return None,
        })
    }

    fn grid(grid: &Grid) -> Self {
        let (size, squares) = squares_of(grid);
        let occupied = size.positions().zip(squares).filter(|(_, square)| !square.is_empty());
        let squares =
            occupied.map(|(at, Square { mark: (mark, tint), piece, preview })| GridSquare {
                at: cell(at),
                mark: TintedText(String::from_iter(mark).trim().into(), tint),
                piece,
                preview,
            });
        let size = (size.rows(), size.columns());
        Self::Grid { size, scale: grid.scale(), squares: squares.collect() }
    }
}

#[derive(Serialize, TS)]
pub struct TintedText(String, Tint);

impl From<&Span> for TintedText {
    fn from(span: &Span) -> Self {
        Self(span.text.clone(), span.tint)
    }
}

/// Converts highlighted source code. Spaces and spans of the same tint join the span before them.
pub fn code(lines: &[Vec<Span>]) -> Vec<Vec<TintedText>> {
    let can_join =
        |left: &Span, right: &Span| left.tint == right.tint || right.text.trim().is_empty();
    let join =
        |spans: &[Span]| TintedText(spans.iter().map(|span| &*span.text).collect(), spans[0].tint);
    lines.iter().map(|line| line.chunk_by(can_join).map(join).collect()).collect()
}

/// A square of a grid that is not empty.
#[derive(Serialize, TS)]
#[ts(rename = "Square")]
struct GridSquare {
    at: Cell,
    mark: TintedText,
    piece: Option<Piece>,
    preview: Option<MovePreview>,
}
