//! Converts a [`Scene`] to the form that is sent to the page. The page decides how it looks.

use foldhash::HashMap;
use serde::{Serialize, Serializer};
use tiltyard_patterns::support::scene::{
    Choice, Map, Part, Span, Square, sign_char, squares_of, tinted_cells_of,
};
use tiltyard_patterns::{Direction, Grid, MovePreview, Piece, Position, Scene, Sign, Size, Tint};

/// The largest grid that is not scaled down. A map may have twice as many cells on each side.
pub const MAX_SIZE: Size = Size::new(256, 256);

/// A row and a column, counted from 0.
pub type Cell = (u16, u16);

pub fn cell(position: Position) -> Cell {
    (position.row(), position.column())
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Picture(Vec<PicturePart>);

impl From<&Scene> for Picture {
    fn from(scene: &Scene) -> Self {
        Self(Part::of(scene).iter().filter_map(PicturePart::new).collect())
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Part"))]
#[serde(tag = "part", rename_all = "camelCase")]
enum PicturePart {
    Line { text: TintedText },
    Table { heading: Vec<String>, rows: Vec<(Ink, Vec<String>)> },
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
                let (heading, rows) = tinted_cells_of(table);
                let rows = rows.iter().map(|(tint, cells)| (Ink::from(*tint), cells.clone()));
                Self::Table { heading: heading.into(), rows: rows.collect() }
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
                mark: TintedText(String::from_iter(mark).trim().into(), tint.into()),
                piece: piece.and_then(piece_figure),
                preview: preview.and_then(preview_figure),
            });
        let size = (size.rows(), size.columns());
        Self::Grid { size, scale: grid.scale(), squares: squares.collect() }
    }
}

/// A tint's name, or the number of a side.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Ink {
    Plain,
    Faint,
    Strong,
    Good,
    Bad,
    Marked,
    #[serde(untagged)]
    Side(u32),
}

impl From<Tint> for Ink {
    fn from(tint: Tint) -> Self {
        match tint {
            Tint::Faint => Self::Faint,
            Tint::Strong => Self::Strong,
            Tint::Good => Self::Good,
            Tint::Bad => Self::Bad,
            Tint::Marked => Self::Marked,
            Tint::Side(side) => Self::Side(side),
            _ => Self::Plain,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TintedText(String, Ink);

impl From<&Span> for TintedText {
    fn from(span: &Span) -> Self {
        Self(span.text.clone(), span.tint.into())
    }
}

/// Converts highlighted source code. Spaces and spans of the same tint join the span before them.
pub fn code(lines: &[Vec<Span>]) -> Vec<Vec<TintedText>> {
    let can_join =
        |left: &Span, right: &Span| left.tint == right.tint || right.text.trim().is_empty();
    let join = |spans: &[Span]| {
        TintedText(spans.iter().map(|span| &*span.text).collect(), spans[0].tint.into())
    };
    lines.iter().map(|line| line.chunk_by(can_join).map(join).collect()).collect()
}

/// A square of a grid that is not empty.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Square"))]
struct GridSquare {
    at: Cell,
    mark: TintedText,
    piece: Option<Figure<PieceKind>>,
    /// What the previewed move would do here.
    preview: Option<Figure<PreviewKind>>,
}

/// Something that is drawn on a square.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Figure<Kind> {
    is: Kind,
    #[cfg_attr(test, ts(type = "Direction | null"))]
    direction: Option<Direction>,
    hits: Option<u8>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum PieceKind {
    Hero,
    Foe,
    Wall,
}

fn piece_figure(piece: Piece) -> Option<Figure<PieceKind>> {
    let (is, direction, hits) = match piece {
        Piece::Hero(direction) => (PieceKind::Hero, Some(direction), None),
        Piece::Foe(hits) => (PieceKind::Foe, None, Some(hits)),
        Piece::Wall => (PieceKind::Wall, None, None),
        _ => return None,
    };
    Some(Figure { is, direction, hits })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum PreviewKind {
    Step,
    Stand,
    Blocks,
    Struck,
    Wounded,
    Dies,
    Lands,
}

fn preview_figure(preview: MovePreview) -> Option<Figure<PreviewKind>> {
    let (is, direction, hits) = match preview {
        MovePreview::Step(direction) => (PreviewKind::Step, Some(direction), None),
        MovePreview::Stand(direction) => (PreviewKind::Stand, Some(direction), None),
        MovePreview::Blocks => (PreviewKind::Blocks, None, None),
        MovePreview::Struck => (PreviewKind::Struck, None, None),
        MovePreview::Wounded(hits, direction) => (PreviewKind::Wounded, direction, Some(hits)),
        MovePreview::Dies => (PreviewKind::Dies, None, None),
        MovePreview::Lands(hits) => (PreviewKind::Lands, None, Some(hits)),
        _ => return None,
    };
    Some(Figure { is, direction, hits })
}

/// A map. It may have 100,000 signs in each frame, so they are sent as flat lists of numbers,
/// which a browser parses many times faster than objects.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct MapData {
    /// Rows and columns.
    size: (u16, u16),
    scale: u16,
    /// Each combination of tint and sign that appears on the map.
    looks: Vec<(Ink, MapSign)>,
    /// Three numbers for each fixed sign: its row, its column, and an index into `looks`.
    ground: Vec<u64>,
    /// The same three numbers for each moving sign, followed by its id.
    movers: Vec<u64>,
    legend: Vec<(MapSign, &'static str)>,
}

impl From<&Map> for MapData {
    fn from(map: &Map) -> Self {
        let (mut looks, mut indexes) = (Vec::new(), HashMap::default());
        let mut look_index = |(sign, tint): (Sign, Tint)| {
            *indexes.entry((sign, tint)).or_insert_with(|| {
                looks.push((tint.into(), MapSign(sign)));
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
        let legend = map.legend.iter().map(|&(sign, meaning)| (MapSign(sign), meaning)).collect();
        Self { size, scale: map.scale, looks, ground, movers, legend }
    }
}

/// A sign's name, followed by its data if it has any.
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Sign"))]
#[cfg_attr(
    test,
    ts(type = r#"["gatherer" | "carrier" | "soldier" | "ruin"] | ["marcher", Direction]
  | ["trail", freshness: number] | ["food", pieces: number] | ["base", mark: string]"#)
)]
struct MapSign(Sign);

impl Serialize for MapSign {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Sign::Gatherer => ["gatherer"].serialize(serializer),
            Sign::Carrier => ["carrier"].serialize(serializer),
            Sign::Soldier => ["soldier"].serialize(serializer),
            Sign::Ruin => ["ruin"].serialize(serializer),
            Sign::Marcher(direction) => ("marcher", direction).serialize(serializer),
            Sign::Trail(freshness) => ("trail", freshness.get()).serialize(serializer),
            Sign::Food(pieces) => ("food", pieces).serialize(serializer),
            base => ("base", sign_char(base)).serialize(serializer),
        }
    }
}
