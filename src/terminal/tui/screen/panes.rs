//! Draws a scene without a board: its grid or map on the left, and the panes beside it.

use std::ptr;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Block, Borders, Paragraph};
use tiltyard_patterns::support::scene::Part;
use tiltyard_patterns::support::text::printable;

use super::cursor::Cursor;
use super::lines::{draw_pane, styled, truncate, wrapped};
use super::view::View;
use crate::terminal::tui::{heading, height_of, style, to_u16};
use crate::{Position, Tint};

/// The preferred and the minimum width of the side panes.
const SIDE_WIDTH: u16 = 36;
const MIN_SIDE_WIDTH: u16 = 20;
/// With fewer lines than this below a grid or a map, only the events pane is shown.
const MIN_PANES_HEIGHT: u16 = 16;

pub fn widest_grid(body: Rect) -> u16 {
    body.width.saturating_sub(MIN_SIDE_WIDTH.max(body.width / 4)).max(widest_text(body))
}

fn widest_text(body: Rect) -> u16 {
    body.width.saturating_sub(SIDE_WIDTH.max(body.width / 3)).max(body.width.min(SIDE_WIDTH))
}

/// Draws grids and lines on the left, and tables in the panes. Without a grid, the first table
/// takes its place.
///
/// The panes go below a wide grid or table, and beside a narrow one. Trailing lines that do not fit
/// on the left move to the top of the side panes.
pub fn draw(view: &View, frame: &mut Frame<'_>, body: Rect) {
    let parts = Part::of(&view.scene);
    let grid = parts.iter().find(|part| matches!(part, Part::Grid(_) | Part::Map(_)));
    let (mut tables, mut main): (Vec<_>, Vec<_>) =
        parts.iter().partition(|part| matches!(part, Part::Table(_)));
    if grid.is_none() && !tables.is_empty() {
        let first = tables.remove(0);
        let is_main = |&part: &&Part| ptr::eq(part, first) || !matches!(part, Part::Table(_));
        main = parts.iter().filter(is_main).collect();
    }

    let width_of = |lines: &[Line<'_>]| to_u16(lines.iter().map(Line::width).max().unwrap_or(0));
    let main_part =
        grid.or_else(|| main.iter().copied().find(|part| matches!(part, Part::Table(_))));
    let main_width = width_of(&styled(view, main_part.into_iter(), u16::MAX));
    let needed = if let Some(Part::Map(map)) = grid { map.width() } else { main_width };
    if needed > widest_grid(body) && (grid.is_none() || view.cursor.is_none()) {
        let lines = styled(view, main.into_iter(), body.width);
        let min_height = if grid.is_some() { 0 } else { 3 };
        let rows = [Constraint::Length(height_of(&lines)), Constraint::Min(min_height)];
        let [above, below] = Layout::vertical(rows).areas(body);
        frame.render_widget(Paragraph::new(truncate(above.height.max(1).into(), lines)), above);
        if grid.is_some() && below.height < MIN_PANES_HEIGHT {
            return draw_pane(view, frame, below, "events", &view.events);
        }
        return SidePanes { view, frame, height: below.height, rest: below }.draw(&[], &tables);
    }
    let widest = main_width.clamp(widest_text(body), widest_grid(body));
    let last_lines = main.iter().rev().take_while(|part| matches!(part, Part::Line(_))).count();
    let mut lines = styled(view, main.iter().copied(), widest);
    let moved = last_lines.min(lines.len().saturating_sub(body.height.into()));
    lines.truncate(lines.len() - moved);
    let overflow = main.split_off(main.len() - moved);

    let width = width_of(&lines).clamp(widest.min(SIDE_WIDTH), widest);
    let columns = [Constraint::Length(width), Constraint::Length(1), Constraint::Fill(1)];
    let [left, gap, side] = Layout::horizontal(columns).areas(body);
    frame.render_widget(Paragraph::new(lines), left);
    // Empty ground is blank, so a map needs a border.
    if matches!(grid, Some(Part::Map(_))) {
        frame.render_widget(Block::new().borders(Borders::LEFT).style(Style::new().dim()), gap);
    }
    if let Some(cursor) = &view.cursor {
        mark_cursor(cursor.at, &main, frame, left);
    }
    SidePanes { view, frame, height: side.height, rest: side }.draw(&overflow, &tables);
}

/// Draws brackets around the cell `at`, in whichever of `parts` shows it.
fn mark_cursor(at: Position, parts: &[&Part], frame: &mut Frame<'_>, area: Rect) -> Option<()> {
    let (index, place) =
        parts.iter().enumerate().find_map(|(i, part)| Some((i, part.text_position(at)?)))?;
    let above = parts[..index].iter().map(|part| part.lines().len()).sum::<usize>();
    let y = area.y.checked_add(place.row())?.checked_add(above.try_into().ok()?)?;
    let x = area.x.checked_add(place.column())?;
    let width = if matches!(parts[index], Part::Grid(_)) { 2 } else { 1 };
    for (x, bracket) in [(x.checked_sub(1), "["), (x.checked_add(width), "]")] {
        let cell =
            x.filter(|_| y < area.bottom()).and_then(|x| frame.buffer_mut().cell_mut((x, y)));
        if let Some(cell) = cell {
            cell.reset();
            cell.set_symbol(bracket).set_style(Style::new().bold().reversed());
        }
    }
    Some(())
}

/// Draws the panes one below another.
struct SidePanes<'a, 'f> {
    view: &'a View,
    frame: &'a mut Frame<'f>,
    height: u16,
    rest: Rect,
}

impl SidePanes<'_, '_> {
    fn draw(mut self, overflow: &[&Part], tables: &[&Part]) {
        let (view, width) = (self.view, self.rest.width);
        self.add_pane(None, styled(view, overflow.iter().copied(), width));
        if let Some(cursor) = &view.cursor {
            self.details(cursor);
        }
        // In a narrow pane, or below the details, the events matter more than a second table.
        let is_crowded = width < SIDE_WIDTH - 1 || view.cursor.is_some();
        let max_lines = match (is_crowded, view.chart.quantities().is_empty()) {
            (true, _) => self.rest.height * 2 / 5,
            (false, true) => self.height / 3,
            (false, false) => self.height / 4,
        };
        for &table in tables.iter().take(if is_crowded { 1 } else { usize::MAX }) {
            let lines = styled(view, [table].into_iter(), width);
            self.add_pane(None, truncate(max_lines.max(4).into(), lines));
        }
        if view.cursor.is_none() || self.rest.height > 15 {
            self.charts();
        }
        draw_pane(view, self.frame, self.rest, "events", &view.events);
    }

    fn details(&mut self, cursor: &Cursor) {
        let spans = Part::of(&cursor.details).iter().flat_map(Part::lines).flatten();
        let lines = spans.flat_map(|mut span| {
            if cursor.is_gone {
                span.tint = Tint::Faint;
            }
            wrapped(self.view, &span, self.rest.width)
        });
        let lines = truncate((self.height * 2 / 3).max(2).into(), lines.collect());
        self.add_pane(Some(if cursor.is_gone { "picked, now gone" } else { "picked" }), lines);
    }

    /// Draws as many charts as fit in a quarter of the height, at five lines each.
    fn charts(&mut self) {
        let (quantities, lines) = (self.view.chart.quantities(), self.height / 4 + 1);
        let count = (lines / 5).clamp(1, quantities.len().try_into().unwrap_or(1).max(1));
        for what in quantities.into_iter().take(count.into()) {
            let (title, rows) = self.view.chart.draw(what, self.rest.width, lines / count - 1);
            let styled = rows.into_iter().map(|row| {
                let text = printable(&row.text).into_owned();
                Line::styled(text, style(self.view.has_color, row.tint))
            });
            self.add_pane(Some(&title), styled.collect());
        }
    }

    fn add_pane(&mut self, title: Option<&str>, lines: Vec<Line<'_>>) {
        let height = height_of(&lines).saturating_add(title.is_some().into());
        let area;
        [area, self.rest] =
            Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(self.rest);
        let block = title.map(heading).unwrap_or_default();
        self.frame.render_widget(Paragraph::new(lines).block(block), area);
    }
}
