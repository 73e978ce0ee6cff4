//! A grid with pieces, drawn as a ruled board with squares of any size.

use ratatui::buffer::Buffer;
use ratatui::layout::{self, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};
use tiltyard_patterns::support::scene::{Part, Square};

use super::square;
use crate::{Scene, Size};

/// The width of the rows' numbers.
const MARGIN: u16 = 3;

/// The lines from one row of squares to the next. With 1 there are no rules between them.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pitch(pub u16);

impl Pitch {
    /// A character is twice as high as it is wide.
    fn across(self) -> u16 {
        2 * self.0.max(2)
    }
}

pub(super) struct Board {
    size: Size,
    squares: Vec<Square>,
}

impl Board {
    /// The board in `scene`, with the parts above it and those below.
    pub fn of(scene: &Scene) -> Option<(&[Part], Self, &[Part])> {
        let parts = Part::of(scene);
        let (index, (size, squares)) =
            parts.iter().enumerate().find_map(|(index, part)| Some((index, part.board()?)))?;
        Some((&parts[..index], Self { size, squares }, &parts[index + 1..]))
    }

    pub fn extent(&self, pitch: Pitch) -> layout::Size {
        let width = self.size.columns().saturating_mul(pitch.across()).saturating_add(MARGIN + 1);
        let edges = if pitch.0 == 1 { 2 } else { 1 };
        layout::Size::new(width, self.size.rows().saturating_mul(pitch.0).saturating_add(edges))
    }

    /// What its omens mean.
    pub fn legend(&self) -> String {
        let mut meanings: Vec<_> =
            self.squares.iter().filter_map(|it| square::meaning(it.omen?)).collect();
        meanings.sort_unstable_by(|a, b| b.cmp(a));
        meanings.dedup();
        meanings.join("   ")
    }

    /// What lies outside `area` is left out.
    pub fn draw(&self, pitch: Pitch, has_color: bool, area: Rect, buffer: &mut Buffer) {
        Paragraph::new(self.rules(pitch)).style(Style::new().dim()).render(area, buffer);
        for (at, &square) in self.size.positions().zip(&self.squares) {
            let x = at.column().saturating_mul(pitch.across()).saturating_add(area.x + MARGIN + 1);
            let y = at.row().saturating_mul(pitch.0).saturating_add(area.y + 1);
            let inside = Rect::new(x, y, pitch.across() - 1, (pitch.0 - 1).max(1));
            if area.union(inside) == area {
                buffer.set_style(inside, Style::new().not_dim());
                square::draw(square, has_color, inside, buffer);
            }
        }
    }

    /// The empty board. The columns' numbers stand in its upper edge.
    fn rules(&self, pitch: Pitch) -> Vec<Line<'static>> {
        let width = usize::from(pitch.across() - 1);
        let line =
            |number: &str, [left, between, right]: [&str; 3], cell: &dyn Fn(u16) -> String| {
                let cells: Vec<_> = (1..=self.size.columns()).map(cell).collect();
                Line::from(format!("{number:>2} {left}{}{right}", cells.join(between)))
            };
        let rule = |corners| line("", corners, &|_| "─".repeat(width));
        let mut lines =
            vec![line("", ["┌", "┬", "┐"], &|column| format!("{column:─^width$}"))];
        let height = (pitch.0 - 1).max(1);
        for row in 1..=self.size.rows() {
            lines.extend((pitch.0 > 1 && row > 1).then(|| rule(["├", "┼", "┤"])));
            lines.extend((0..height).map(|inner| {
                let number = if inner == height / 2 { row.to_string() } else { String::new() };
                line(&number, ["│"; 3], &|_| " ".repeat(width))
            }));
        }
        lines.push(rule(["└", "┴", "┘"]));
        lines
    }
}
