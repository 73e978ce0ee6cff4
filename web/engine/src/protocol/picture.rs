//! Converts a [`Scene`] to the form that is sent to the page. The page decides how it looks.

use foldhash::HashMap;
use serde::Serialize;
use tiltyard_patterns::support::scene::{Choice, Map, Part, Span, Square, squares_of};
use tiltyard_patterns::{Grid, MovePreview, Piece, Position, Scene, Sign, Size, Tint};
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

/// A map. It may have 100,000 signs in each frame, so they are sent as flat lists of numbers,
/// which a browser parses many times faster than objects.
#[derive(Serialize, TS)]
struct MapData {
    /// Rows and columns.
    size: (u16, u16),
    scale: u16,
    /// Each combination of tint and sign that appears on the map.
    looks: Vec<(Tint, Sign)>,
    /// Three numbers for each fixed sign: its row, its column, and an index into `looks`.
    ground: Vec<u64>,
    /// The same three numbers for each moving sign, followed by its id.
    movers: Vec<u64>,
    legend: Vec<(Sign, &'static str)>,
}

impl From<&Map> for MapData {
    fn from(map: &Map) -> Self {
        let (mut looks, mut indexes) = (Vec::new(), HashMap::default());
        let mut look_index = |(sign, tint): (Sign, Tint)| {
            *indexes.entry((sign, tint)).or_insert_with(|| {
                looks.push((tint, sign));
                looks.len() as u64 - 1
            })
        };
        let (mut ground, mut movers) = (Vec::new(), Vec::new());
        for (at, sign) in map.static_signs() {
            ground.extend([at.row().into(), at.column().into(), look_index(sign)]);
        }
        for mover in &map.movers {
            let (row, column) = cell(mover.at);
            movers.extend([row.into(), column.into(), look_index(mover.sign), mover.id]);
        }
        let size = (map.size.rows(), map.size.columns());
        Self { size, scale: map.scale, looks, ground, movers, legend: map.legend.clone() }
    }
}
