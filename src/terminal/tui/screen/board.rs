//! Draws a scene that has a board. The board is large and centred, with the text around it.
//!
//! Every piece and mark has its own shape, so colour is optional.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{self, Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Paragraph, Widget};
use tiltyard_patterns::support::scene::{Part, Span, Square};
use tiltyard_patterns::support::text::printable;

use super::lines::wrap;
use super::view::View;
use crate::terminal::tui::{height_of, style};
use crate::{Direction, MovePreview, Piece, Scene, Size, Tint};

/// The lines kept free below the board, so that it does not move when messages appear.
const LINES_BELOW: u16 = 2;
/// The minimum width of the text when it is beside the board.
const MIN_SIDE_WIDTH: u16 = 15;
const MAX_PITCH: u16 = 6;

/// Draws the board as large as possible, with the scene's other parts around it.
pub fn draw(
    view: &View,
    (above, board, below): (&[Part], Board, &[Part]),
    frame: &mut Frame<'_>,
    body: Rect,
) {
    let spans = |parts: &[Part]| parts.iter().flat_map(Part::lines).flatten().collect::<Vec<_>>();
    let (heading, footer) = (spans(above), spans(below));
    let mut recent_events: Vec<_> =
        view.recent_events.iter().filter(|_| view.page.is_none()).collect();
    let legend = Some(Span::new(board.legend(), Tint::Faint)).filter(|span| !span.text.is_empty());
    let messages = |recent_events: &[&(Span, bool)]| -> Vec<_> {
        let events = recent_events.iter().map(|(span, _)| span);
        footer.iter().chain(events).chain(&legend).cloned().collect()
    };
    let lines = |spans: &[Span], width| -> Vec<_> {
        spans.iter().flat_map(|span| wrap(view, span, width, "")).collect()
    };

    let top = lines(&heading, body.width);
    let rows =
        [Constraint::Length(height_of(&top)), Constraint::Fill(1), Constraint::Length(LINES_BELOW)];
    let [top_area, middle, _] = Layout::vertical(rows).areas(body);
    let [left, side] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(MIN_SIDE_WIDTH)])
            .spacing(1)
            .areas(body);
    let fits = |pitch, area: Rect| {
        let extent = board.extent(pitch);
        extent.width <= area.width && extent.height <= area.height
    };
    let largest = (2..=MAX_PITCH).rev().map(Pitch).find(|&pitch| fits(pitch, middle));

    if largest.is_none() && fits(Pitch(2), left) {
        let place = centred(&board, Pitch(2), body).clamp(left);
        board.draw(Pitch(2), view.has_color, place, frame.buffer_mut());
        let side = side.union(Rect { x: place.right() + 1, width: 1, ..side });
        // Put widely spaced items of one line on separate lines.
        let split_items =
            |span: &Span| Span::new(span.text.replace("   ", "\n") + "\n\n", span.tint);
        let text_lines: Vec<_> =
            heading.iter().chain(&messages(&recent_events)).map(split_items).collect();
        let text_lines = lines(&text_lines, side.width);
        return frame.render_widget(last_lines(text_lines, side), side);
    }
    let pitch = largest.unwrap_or(Pitch(1));
    let place = centred(&board, pitch, middle);
    frame.render_widget(Paragraph::new(top).centered(), top_area);
    board.draw(pitch, view.has_color, place, frame.buffer_mut());
    // The board shows the result of the game's messages, so the oldest ones can be dropped.
    let free_height = body.bottom().saturating_sub(place.bottom());
    while let [(_, true), _, ..] = recent_events[..]
        && height_of(&lines(&messages(&recent_events), body.width)) > free_height
    {
        recent_events.remove(0);
    }
    // Text that still does not fit covers the bottom of the board until the next key.
    let text_lines = lines(&messages(&recent_events), body.width);
    let bottom = Rect { y: place.bottom(), height: height_of(&text_lines), ..body }.clamp(body);
    frame.render_widget(Clear, bottom);
    frame.render_widget(last_lines(text_lines, bottom).centered(), bottom);
}

fn centred(board: &Board, pitch: Pitch, area: Rect) -> Rect {
    let extent = board.extent(pitch);
    area.centered(Constraint::Length(extent.width), Constraint::Length(extent.height))
}

fn last_lines(lines: Vec<Line<'_>>, area: Rect) -> Paragraph<'_> {
    let hidden = height_of(&lines).saturating_sub(area.height);
    Paragraph::new(lines).scroll((hidden, 0))
}

/// The width of the row numbers.
const MARGIN: u16 = 3;

/// The distance between two rows of squares, in lines. With 1, rows have no lines between them.
#[derive(Debug, Clone, Copy)]
struct Pitch(u16);

impl Pitch {
    /// Returns the distance between two columns. A character is twice as high as it is wide.
    fn across(self) -> u16 {
        2 * self.0.max(2)
    }
}

/// A grid with pieces, which can be drawn with squares of any size.
pub struct Board {
    size: Size,
    squares: Vec<Square>,
}

impl Board {
    /// Returns the board in `scene`, with the parts above it and the parts below it.
    pub fn of(scene: &Scene) -> Option<(&[Part], Self, &[Part])> {
        let parts = Part::of(scene);
        let (index, (size, squares)) =
            parts.iter().enumerate().find_map(|(index, part)| Some((index, part.board()?)))?;
        Some((&parts[..index], Self { size, squares }, &parts[index + 1..]))
    }

    fn extent(&self, pitch: Pitch) -> layout::Size {
        let width = self.size.columns().saturating_mul(pitch.across()).saturating_add(MARGIN + 1);
        let edges = if pitch.0 == 1 { 2 } else { 1 };
        layout::Size::new(width, self.size.rows().saturating_mul(pitch.0).saturating_add(edges))
    }

    /// Returns the legend for the preview marks on the board.
    fn legend(&self) -> String {
        let mut meanings: Vec<_> =
            self.squares.iter().filter_map(|cell| legend_entry(cell.preview?)).collect();
        meanings.sort_unstable_by(|a, b| b.cmp(a));
        meanings.dedup();
        meanings.join("   ")
    }

    /// Draws the board. Squares outside `area` are skipped.
    fn draw(&self, pitch: Pitch, has_color: bool, area: Rect, buffer: &mut Buffer) {
        Paragraph::new(self.grid_lines(pitch)).style(Style::new().dim()).render(area, buffer);
        for (at, &square) in self.size.positions().zip(&self.squares) {
            let x = at.column().saturating_mul(pitch.across()).saturating_add(area.x + MARGIN + 1);
            let y = at.row().saturating_mul(pitch.0).saturating_add(area.y + 1);
            let inside = Rect::new(x, y, pitch.across() - 1, (pitch.0 - 1).max(1));
            if area.union(inside) == area {
                buffer.set_style(inside, Style::new().not_dim());
                draw_square(square, has_color, inside, buffer);
            }
        }
    }

    /// Returns the empty board, with the column numbers in its top edge.
    fn grid_lines(&self, pitch: Pitch) -> Vec<Line<'static>> {
        let width = usize::from(pitch.across() - 1);
        let line =
            |number: &str, [left, between, right]: [&str; 3], cell: &dyn Fn(u16) -> String| {
                let cells: Vec<_> = (1..=self.size.columns()).map(cell).collect();
                Line::from(format!("{number:>2} {left}{}{right}", cells.join(between)))
            };
        let border = |corners| line("", corners, &|_| "─".repeat(width));
        let mut lines =
            vec![line("", ["┌", "┬", "┐"], &|column| format!("{column:─^width$}"))];
        let height = (pitch.0 - 1).max(1);
        for row in 1..=self.size.rows() {
            lines.extend((pitch.0 > 1 && row > 1).then(|| border(["├", "┼", "┤"])));
            lines.extend((0..height).map(|inner| {
                let number = if inner == height / 2 { row.to_string() } else { String::new() };
                line(&number, ["│"; 3], &|_| " ".repeat(width))
            }));
        }
        lines.push(border(["└", "┴", "┘"]));
        lines
    }
}

/// Draws `square` in `area`, which must be at least three characters wide.
fn draw_square(square: Square, has_color: bool, area: Rect, buffer: &mut Buffer) {
    let [good, bad] = [Tint::Good, Tint::Bad].map(|tint| style(has_color, tint).bold());
    let (lines, style) = match (square.piece, square.preview) {
        (Some(Piece::Hero(_)), Some(MovePreview::Stand(direction))) => {
            (hero(hollow(direction), direction, area), good.reversed())
        }
        (Some(Piece::Hero(_)), Some(MovePreview::Lands(left))) => {
            (vec![format!("({left})"), "$".into()], good.reversed())
        }
        (Some(Piece::Hero(direction)), Some(MovePreview::Step(step))) if area.width > 3 => {
            let leaving = match step {
                Direction::Left => "←$".into(),
                _ => format!("${}", arrow(step)),
            };
            let lines = hero(solid(direction), direction, area).into_iter();
            (lines.map(|line| line.replace('$', &leaving)).collect(), good.reversed())
        }
        (Some(Piece::Hero(direction)), _) => {
            (hero(solid(direction), direction, area), good.reversed())
        }
        (_, Some(MovePreview::Dies)) => (vec!["✕".into(), "dies".into()], bad),
        (Some(Piece::Foe(hits)), Some(MovePreview::Wounded(left, push))) => {
            let push = push.map(arrow).map(String::from).unwrap_or_default();
            (vec![format!("*{left}{push}"), hearts(left, hits)], bad.reversed())
        }
        (Some(Piece::Foe(hits)), Some(MovePreview::Blocks)) => {
            (vec![format!("!{hits}!"), hearts(hits, hits)], bad.reversed())
        }
        (Some(Piece::Foe(hits)), _) => (vec![hits.to_string(), hearts(hits, hits)], bad.reversed()),
        (Some(Piece::Wall), preview) => (wall(preview, area), Style::new()),
        (_, Some(MovePreview::Lands(left))) => (vec![format!("({left})")], bad),
        (_, Some(MovePreview::Stand(direction))) => {
            (hero(hollow(direction), direction, area), good)
        }
        (_, Some(MovePreview::Step(direction))) => (vec![arrow(direction).into()], good),
        (_, Some(MovePreview::Struck)) => (vec!["*".into()], bad),
        _ if square.mark.0 == [' ', '.'] => return,
        _ => {
            let mark = printable(&String::from_iter(square.mark.0)).trim().into();
            (vec![mark], style(has_color, square.mark.1))
        }
    };
    let above = usize::from(area.height).saturating_sub(lines.len()).div_ceil(2);
    let lines = std::iter::repeat_n(String::new(), above).chain(lines).map(Line::from);
    Paragraph::new(lines.collect::<Vec<_>>()).centered().style(style).render(area, buffer);
}

/// Returns the legend entry for a preview mark, if it needs one.
fn legend_entry(preview: MovePreview) -> Option<&'static str> {
    Some(match preview {
        MovePreview::Dies => "✕ dies",
        MovePreview::Wounded(_, None) => "*n hit, n left",
        MovePreview::Wounded(..) => "*n→ hit, pushed",
        MovePreview::Lands(_) => "(n) lands here",
        MovePreview::Blocks => "! blocks",
        _ => return None,
    })
}

/// Returns the hero: a `$` with `pointer` on the side that it faces.
fn hero(pointer: char, direction: Direction, area: Rect) -> Vec<String> {
    let gap = " ".repeat(usize::from(area.width.saturating_sub(3) / 4));
    match (direction, area.height) {
        (Direction::Left, _) => vec![format!("{pointer}{gap}${gap} ")],
        (Direction::Right, _) => vec![format!(" {gap}${gap}{pointer}")],
        (_, 1) => vec![format!("{pointer}${pointer}")],
        (Direction::Up, 2) => vec![pointer.into(), "$".into()],
        (Direction::Up, _) => vec![pointer.into(), "$".into(), String::new()],
        (Direction::Down, _) => vec!["$".into(), pointer.into()],
    }
}

fn wall(preview: Option<MovePreview>, area: Rect) -> Vec<String> {
    let middle = match preview {
        Some(MovePreview::Blocks) => "!",
        Some(MovePreview::Struck) => "*",
        _ => "",
    };
    let row = |row| {
        format!("{:▒^1$}", if row == area.height / 2 { middle } else { "" }, area.width.into())
    };
    (0..area.height).map(row).collect()
}

/// Returns a full heart for each hit point that is `left`, and a hollow heart for each one lost.
fn hearts(left: u8, hits: u8) -> String {
    "♥".repeat(left.into()) + &"♡".repeat(hits.saturating_sub(left).into())
}

pub fn arrow(direction: Direction) -> char {
    for_direction(direction, ['↑', '↓', '←', '→'])
}

fn solid(direction: Direction) -> char {
    for_direction(direction, ['▲', '▼', '◄', '►'])
}

fn hollow(direction: Direction) -> char {
    for_direction(direction, ['△', '▽', '◁', '▷'])
}

/// Returns the one of four values that belongs to `direction`.
pub fn for_direction<T>(direction: Direction, [up, down, left, right]: [T; 4]) -> T {
    match direction {
        Direction::Up => up,
        Direction::Down => down,
        Direction::Left => left,
        Direction::Right => right,
    }
}
