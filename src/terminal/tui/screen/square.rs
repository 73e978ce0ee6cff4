//! Draws one square of a board. Every piece and mark has its own shape, so colour is optional.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};
use tiltyard_patterns::support::scene::Square;
use tiltyard_patterns::support::text::printable;

use crate::terminal::tui::style;
use crate::{Direction, MovePreview, Piece, Tint};

/// Draws `square` in `area`, which must be at least three characters wide.
pub fn draw(square: Square, has_color: bool, area: Rect, buffer: &mut Buffer) {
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
pub fn meaning(preview: MovePreview) -> Option<&'static str> {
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
    pointing(direction, ['↑', '↓', '←', '→'])
}

fn solid(direction: Direction) -> char {
    pointing(direction, ['▲', '▼', '◄', '►'])
}

fn hollow(direction: Direction) -> char {
    pointing(direction, ['△', '▽', '◁', '▷'])
}

fn pointing(direction: Direction, [up, down, left, right]: [char; 4]) -> char {
    match direction {
        Direction::Up => up,
        Direction::Down => down,
        Direction::Left => left,
        Direction::Right => right,
    }
}
