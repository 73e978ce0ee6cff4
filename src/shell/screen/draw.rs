//! Lays the view out on a screen of any size.

use std::collections::VecDeque;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{self, Line};
use ratatui::widgets::{Block, Borders, Paragraph};
use tiltyard_patterns::scene::{Part, Span};
use tiltyard_patterns::text::printable;

use super::chart;
use super::view::View;
use crate::shell::display::color_of;
use crate::{Size, Tint};

/// The least width that is kept for the tables, the chart and the events.
const SIDE: u16 = 36;

impl View {
    /// The largest grid that fits beside the side panes, with a line above it and one below.
    pub fn room(&self, area: Rect) -> Size {
        let [_, body, ..] = self.rows(area);
        Size::new(body.height.saturating_sub(2), main_width(body) / 2)
    }

    pub fn draw(&mut self, frame: &mut Frame<'_>) {
        let [title, body, xray, typed, legend] = self.rows(frame.area());
        let clock = self.clock.as_ref().map(|clock| format!("  [{clock}]")).unwrap_or_default();
        frame.render_widget(
            Paragraph::new(printable(&format!("{}{clock}", self.title)))
                .style(Style::new().reversed()),
            title,
        );
        frame.render_widget(
            Paragraph::new(self.legend_lines(legend.width)).style(Style::new().bold()),
            legend,
        );
        self.draw_pane(frame, xray, "x-ray", &self.xray);
        if let Some(line) = &self.typed {
            let line = Line::from(format!("> {}", printable(line)));
            let end = u16::try_from(line.width()).unwrap_or(u16::MAX);
            let hidden = end.saturating_sub(typed.width.saturating_sub(1));
            frame.render_widget(Paragraph::new(line).scroll((0, hidden)), typed);
            frame.set_cursor_position((typed.x + end - hidden, typed.y));
        }
        match &self.page {
            Some((page, scrolled_back)) => {
                let lines = self.lines(Part::of(page).iter(), body.width);
                self.hidden_lines = height_of(&lines).saturating_sub(body.height);
                let top = self.hidden_lines.saturating_sub(*scrolled_back);
                frame.render_widget(Paragraph::new(lines).scroll((top, 0)), body);
            }
            None => self.draw_game(frame, body),
        }
    }

    fn rows(&self, area: Rect) -> [Rect; 5] {
        let xray = if self.shows_xray { area.height / 3 } else { 0 };
        let [title, xray, typed, legend] =
            [1, xray, u16::from(self.typed.is_some()), height_of(&self.legend_lines(area.width))]
                .map(Constraint::Length);
        Layout::vertical([title, Constraint::Fill(1), xray, typed, legend]).areas(area)
    }

    /// Grids and lines go on the left, and tables beside them. With no grid, the first table takes
    /// its place. Last lines that do not fit go beside it too.
    fn draw_game(&self, frame: &mut Frame<'_>, body: Rect) {
        let parts = Part::of(&self.scene);
        let has_grid = parts.iter().any(|part| matches!(part, Part::Grid(_)));
        let (mut tables, mut main): (Vec<_>, Vec<_>) =
            parts.iter().partition(|part| matches!(part, Part::Table(_)));
        if !has_grid && !tables.is_empty() {
            main.push(tables.remove(0));
        }

        let last_lines = main.iter().rev().take_while(|part| matches!(part, Part::Line(_))).count();
        let mut lines = self.lines(main.iter().copied(), main_width(body));
        let moved = last_lines.min(lines.len().saturating_sub(body.height.into()));
        lines.truncate(lines.len() - moved);
        let overflow = main.split_off(main.len() - moved);

        let width =
            u16::try_from(lines.iter().map(Line::width).max().unwrap_or(0)).unwrap_or(u16::MAX);
        let width = width.clamp(main_width(body).min(SIDE), main_width(body));
        let [left, side] = Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)])
            .spacing(1)
            .areas(body);
        frame.render_widget(Paragraph::new(lines), left);

        let mut rest = side;
        let mut take = |height: u16| {
            let taken;
            [taken, rest] =
                Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(rest);
            taken
        };
        let overflow = self.lines(overflow.into_iter(), side.width);
        let area = take(height_of(&overflow));
        frame.render_widget(Paragraph::new(overflow), area);
        let most = (side.height / if self.chart.is_empty() { 3 } else { 4 }).max(4);
        for table in tables {
            let lines = cut_to(most.into(), self.lines([table].into_iter(), side.width));
            let area = take(height_of(&lines));
            frame.render_widget(Paragraph::new(lines), area);
        }
        if !self.chart.is_empty() {
            let (series, area) = (self.chart.series(), take(side.height / 4 + 1));
            let chart = chart::widget(&series, |tint| self.style(tint));
            frame.render_widget(chart.block(heading(&self.chart.title())), area);
        }
        self.draw_pane(frame, rest, "events", &self.events);
    }

    /// The newest of `entries` that fit, wrapped to the pane's width.
    fn draw_pane(&self, frame: &mut Frame<'_>, area: Rect, title: &str, entries: &VecDeque<Span>) {
        let height = usize::from(area.height.saturating_sub(1));
        let wrapping =
            textwrap::Options::new(usize::from(area.width).max(4)).subsequent_indent("  ");
        let newest_first = entries.iter().rev().flat_map(|Span { text, tint }| {
            let lines = text.lines().rev().flat_map(|line| {
                let wrapped = textwrap::fill(&printable(line), &wrapping);
                wrapped.lines().rev().map(String::from).collect::<Vec<_>>()
            });
            lines.map(|line| Line::styled(line, self.style(*tint)))
        });
        let mut lines: Vec<_> = newest_first.take(height).collect();
        lines.reverse();
        frame.render_widget(Paragraph::new(lines).block(heading(title)), area);
    }

    fn legend_lines(&self, width: u16) -> Vec<Line<'static>> {
        let mut lines: Vec<Line<'_>> = Vec::new();
        for key in self.legend().iter().map(|key| text::Span::raw(printable(key).into_owned())) {
            match lines.last_mut() {
                Some(line) if line.width() + 2 + key.width() <= width.into() => {
                    line.extend(["  ".into(), key]);
                }
                _ => lines.push(key.into()),
            }
        }
        lines
    }

    fn lines<'a>(&self, parts: impl Iterator<Item = &'a Part>, width: u16) -> Vec<Line<'static>> {
        let styled = |span: Span| {
            text::Span::styled(shortened(&printable(&span.text), width), self.style(span.tint))
        };
        parts.flat_map(Part::lines).map(|spans| spans.into_iter().map(styled).collect()).collect()
    }

    fn style(&self, tint: Tint) -> Style {
        match (tint, color_of(tint).filter(|_| self.has_color)) {
            (_, Some(color)) => {
                Style::new().fg(Color::Indexed(anstyle::Ansi256Color::from_ansi(color).index()))
            }
            (Tint::Faint, _) => Style::new().dim(),
            (Tint::Strong, _) => Style::new().bold(),
            (Tint::Marked, _) => Style::new().reversed(),
            _ => Style::new(),
        }
    }
}

/// Text that is too wide is cut between two words, since half a number would be a wrong one.
fn shortened(text: &str, width: u16) -> String {
    let width = usize::from(width);
    if textwrap::core::display_width(text) <= width {
        return text.into();
    }
    let lines = textwrap::wrap(text, width.saturating_sub(2));
    format!("{} …", lines.first().map_or("", |line| line))
}

/// A table that is too long says how much of it is left out.
fn cut_to(most: usize, mut lines: Vec<Line<'_>>) -> Vec<Line<'_>> {
    if lines.len() > most {
        let rest = lines.split_off(most - 1);
        lines.push(Line::styled(format!("… and {} more", rest.len()), Style::new().dim()));
    }
    lines
}

fn main_width(body: Rect) -> u16 {
    body.width.saturating_sub(SIDE.max(body.width / 3)).max(body.width.min(SIDE))
}

fn heading(title: &str) -> Block<'static> {
    Block::new().borders(Borders::TOP).title(format!("{title} "))
}

fn height_of(lines: &[Line<'_>]) -> u16 {
    lines.len().try_into().unwrap_or(u16::MAX)
}
