//! A game's scene on the screen: its grid or map on the left, and the panes beside it.

use std::ptr;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Block, Borders, Paragraph};
use tiltyard_patterns::support::scene::Part;
use tiltyard_patterns::support::text::printable;

use super::cursor::Cursor;
use super::fitting::{cut_to, draw_pane, height_of, styled, wrapped};
use super::view::View;
use crate::terminal::canvas::{heading, style};
use crate::{Position, Tint};

/// The width that is kept for the panes, and the least of it that a grid or a map leaves them.
const SIDE: u16 = 36;
const NARROW_SIDE: u16 = 20;
/// With fewer lines than this below a grid or a map, only the events are shown.
const LOW_SIDE: u16 = 16;

pub(super) fn widest_grid(body: Rect) -> u16 {
    body.width.saturating_sub(NARROW_SIDE.max(body.width / 4)).max(widest_text(body))
}

fn widest_text(body: Rect) -> u16 {
    body.width.saturating_sub(SIDE.max(body.width / 3)).max(body.width.min(SIDE))
}

/// Grids and lines go on the left, and tables beside them. With no grid, the first table takes
/// its place. A wide one of either has the panes below it, and a narrow one has them beside it, with
/// the last lines that do not fit.
pub(super) fn draw(view: &View, frame: &mut Frame<'_>, body: Rect) {
    let parts = Part::of(&view.scene);
    let grid = parts.iter().find(|part| matches!(part, Part::Grid(_) | Part::Map(_)));
    let (mut tables, mut main): (Vec<_>, Vec<_>) =
        parts.iter().partition(|part| matches!(part, Part::Table(_)));
    if grid.is_none() && !tables.is_empty() {
        let first = tables.remove(0);
        main = parts
            .iter()
            .filter(|&part| ptr::eq(part, first) || !matches!(part, Part::Table(_)))
            .collect();
    }

    let width_of = |lines: &[Line<'_>]| {
        u16::try_from(lines.iter().map(Line::width).max().unwrap_or(0)).unwrap_or(u16::MAX)
    };
    let chief = grid.or_else(|| main.iter().copied().find(|part| matches!(part, Part::Table(_))));
    let chief_width = width_of(&styled(view, chief.into_iter(), u16::MAX));
    let needed = if let Some(Part::Map(map)) = grid { map.width() } else { chief_width };
    if needed > widest_grid(body) && (grid.is_none() || view.cursor.is_none()) {
        let lines = styled(view, main.into_iter(), body.width);
        let least = if grid.is_some() { 0 } else { 3 };
        let rows = [Constraint::Length(height_of(&lines)), Constraint::Min(least)];
        let [above, below] = Layout::vertical(rows).areas(body);
        frame.render_widget(Paragraph::new(cut_to(above.height.max(1).into(), lines)), above);
        if grid.is_some() && below.height < LOW_SIDE {
            return draw_pane(view, frame, below, "events", &view.events);
        }
        return Side { view, frame, height: below.height, rest: below }.draw(&[], &tables);
    }
    let widest = chief_width.clamp(widest_text(body), widest_grid(body));
    let last_lines = main.iter().rev().take_while(|part| matches!(part, Part::Line(_))).count();
    let mut lines = styled(view, main.iter().copied(), widest);
    let moved = last_lines.min(lines.len().saturating_sub(body.height.into()));
    lines.truncate(lines.len() - moved);
    let overflow = main.split_off(main.len() - moved);

    let width = width_of(&lines).clamp(widest.min(SIDE), widest);
    let columns = [Constraint::Length(width), Constraint::Length(1), Constraint::Fill(1)];
    let [left, gap, side] = Layout::horizontal(columns).areas(body);
    frame.render_widget(Paragraph::new(lines), left);
    // A map's bare ground is blank, and so has no edge of its own.
    if matches!(grid, Some(Part::Map(_))) {
        frame.render_widget(Block::new().borders(Borders::LEFT).style(Style::new().dim()), gap);
    }
    if let Some(cursor) = &view.cursor {
        mark(cursor.at, &main, frame, left);
    }
    Side { view, frame, height: side.height, rest: side }.draw(&overflow, &tables);
}

/// Puts brackets around the cell `at`, which one of the `parts` in `area` shows.
fn mark(at: Position, parts: &[&Part], frame: &mut Frame<'_>, area: Rect) -> Option<()> {
    let (index, place) =
        parts.iter().enumerate().find_map(|(i, part)| Some((i, part.place(at)?)))?;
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

/// The panes, which are stacked from the top down.
struct Side<'a, 'f> {
    view: &'a View,
    frame: &'a mut Frame<'f>,
    height: u16,
    rest: Rect,
}

impl Side<'_, '_> {
    fn draw(mut self, overflow: &[&Part], tables: &[&Part]) {
        let (view, width) = (self.view, self.rest.width);
        self.put(None, styled(view, overflow.iter().copied(), width));
        if let Some(cursor) = &view.cursor {
            self.card(cursor);
        }
        // In a narrow pane, or below a card, the story needs the room more than a second table.
        let is_tight = width < SIDE - 1 || view.cursor.is_some();
        let most = match (is_tight, view.chart.subjects().is_empty()) {
            (true, _) => self.rest.height * 2 / 5,
            (false, true) => self.height / 3,
            (false, false) => self.height / 4,
        };
        for &table in tables.iter().take(if is_tight { 1 } else { usize::MAX }) {
            self.put(None, cut_to(most.max(4).into(), styled(view, [table].into_iter(), width)));
        }
        if view.cursor.is_none() || self.rest.height > 15 {
            self.charts();
        }
        draw_pane(view, self.frame, self.rest, "events", &view.events);
    }

    fn card(&mut self, cursor: &Cursor) {
        let spans = Part::of(&cursor.card).iter().flat_map(Part::lines).flatten();
        let lines = spans.flat_map(|mut span| {
            if cursor.is_gone {
                span.tint = Tint::Faint;
            }
            wrapped(self.view, &span, self.rest.width)
        });
        let lines = cut_to((self.height * 2 / 3).max(2).into(), lines.collect());
        self.put(Some(if cursor.is_gone { "picked, now gone" } else { "picked" }), lines);
    }

    /// As many as get five lines each, in a quarter of the height.
    fn charts(&mut self) {
        let (subjects, lines) = (self.view.chart.subjects(), self.height / 4 + 1);
        let count = (lines / 5).clamp(1, subjects.len().try_into().unwrap_or(1).max(1));
        for what in subjects.into_iter().take(count.into()) {
            let (title, rows) = self.view.chart.draw(what, self.rest.width, lines / count - 1);
            let styled = rows.into_iter().map(|row| {
                Line::styled(
                    printable(&row.text).into_owned(),
                    style(self.view.has_color, row.tint),
                )
            });
            self.put(Some(&title), styled.collect());
        }
    }

    fn put(&mut self, title: Option<&str>, lines: Vec<Line<'_>>) {
        let height = height_of(&lines).saturating_add(title.is_some().into());
        let area;
        [area, self.rest] =
            Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(self.rest);
        let block = title.map(heading).unwrap_or_default();
        self.frame.render_widget(Paragraph::new(lines).block(block), area);
    }
}
