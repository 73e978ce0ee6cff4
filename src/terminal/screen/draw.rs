//! Lays the view out on a screen of any size.

use std::collections::VecDeque;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{self, Line};
use ratatui::widgets::Paragraph;
use tiltyard_patterns::support::scene::{Part, Span};
use tiltyard_patterns::support::text::printable;

use super::chart;
use super::keys::legend;
use super::view::View;
use crate::Size;
use crate::session::Progress;
use crate::terminal::canvas::{heading, style};

/// The least width that is kept for the tables, the chart and the events.
const SIDE: u16 = 36;

/// The largest grid that fits beside the side panes, with a line above it and one below.
pub(super) fn room(view: &View, area: Rect) -> Size {
    let [_, body, ..] = rows(view, area);
    Size::new(body.height.saturating_sub(2), main_width(body) / 2)
}

pub(super) fn draw(view: &mut View, frame: &mut Frame<'_>) {
    let [title, body, xray, typed, foot] = rows(view, frame.area());
    let remark = view.remark.as_ref().map(|remark| format!("  {remark}")).unwrap_or_default();
    let clock = match (view.replaying, &view.clock) {
        (Some(Progress { cycles, total }), _) => {
            format!("  [replaying, {}%]", 100 * cycles / total.unwrap_or(0).max(1))
        }
        (None, Some(clock)) => format!("  [{clock}]"),
        (None, None) => String::new(),
    };
    frame.render_widget(
        Paragraph::new(printable(&format!("{}{clock}{remark}", view.title)))
            .style(Style::new().reversed()),
        title,
    );
    frame.render_widget(
        Paragraph::new(legend_lines(view, foot.width)).style(Style::new().bold()),
        foot,
    );
    draw_pane(view, frame, xray, "x-ray (F4 steps through it)", &view.xray);
    if let Some(line) = &view.typed {
        let prompt = view.watched.question.as_deref().unwrap_or(">");
        let shown = |text: &str| Line::from(printable(&format!("{prompt} {text}")).into_owned());
        let before: String = line.value().chars().take(line.cursor()).collect();
        let cursor = u16::try_from(shown(&before).width()).unwrap_or(u16::MAX);
        let hidden = cursor.saturating_sub(typed.width.saturating_sub(1));
        frame.render_widget(Paragraph::new(shown(line.value())).scroll((0, hidden)), typed);
        frame.set_cursor_position((typed.x + (cursor - hidden), typed.y));
    }
    match &view.page {
        Some((page, scrolled_back)) => {
            let lines = styled(view, Part::of(page).iter(), body.width);
            view.hidden_lines = height_of(&lines).saturating_sub(body.height);
            let top = view.hidden_lines.saturating_sub(*scrolled_back);
            frame.render_widget(Paragraph::new(lines).scroll((top, 0)), body);
        }
        None => draw_game(view, frame, body),
    }
}

fn rows(view: &View, area: Rect) -> [Rect; 5] {
    let xray = if view.shows_xray { area.height / 3 } else { 0 };
    let [title, xray, typed, foot] =
        [1, xray, u16::from(view.typed.is_some()), height_of(&legend_lines(view, area.width))]
            .map(Constraint::Length);
    Layout::vertical([title, Constraint::Fill(1), xray, typed, foot]).areas(area)
}

/// Grids and lines go on the left, and tables beside them. With no grid, the first table takes
/// its place. Last lines that do not fit go beside it too.
fn draw_game(view: &View, frame: &mut Frame<'_>, body: Rect) {
    let parts = Part::of(&view.scene);
    let has_grid = parts.iter().any(|part| matches!(part, Part::Grid(_)));
    let (mut tables, mut main): (Vec<_>, Vec<_>) =
        parts.iter().partition(|part| matches!(part, Part::Table(_)));
    if !has_grid && !tables.is_empty() {
        main.push(tables.remove(0));
    }

    let last_lines = main.iter().rev().take_while(|part| matches!(part, Part::Line(_))).count();
    let mut lines = styled(view, main.iter().copied(), main_width(body));
    let moved = last_lines.min(lines.len().saturating_sub(body.height.into()));
    lines.truncate(lines.len() - moved);
    let overflow = main.split_off(main.len() - moved);

    let width = u16::try_from(lines.iter().map(Line::width).max().unwrap_or(0)).unwrap_or(u16::MAX);
    let width = width.clamp(main_width(body).min(SIDE), main_width(body));
    let [left, side] =
        Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)]).spacing(1).areas(body);
    frame.render_widget(Paragraph::new(lines), left);

    let mut rest = side;
    let mut take = |height: u16| {
        let taken;
        [taken, rest] =
            Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(rest);
        taken
    };
    let overflow = styled(view, overflow.into_iter(), side.width);
    let area = take(height_of(&overflow));
    frame.render_widget(Paragraph::new(overflow), area);
    let most = (side.height / if view.chart.is_empty() { 3 } else { 4 }).max(4);
    for table in tables {
        let lines = cut_to(most.into(), styled(view, [table].into_iter(), side.width));
        let area = take(height_of(&lines));
        frame.render_widget(Paragraph::new(lines), area);
    }
    if !view.chart.is_empty() {
        let (series, area) = (view.chart.series(), take(side.height / 4 + 1));
        let chart = chart::widget(&series, |tint| style(view.has_color, tint));
        frame.render_widget(chart.block(heading(&view.chart.title())), area);
    }
    draw_pane(view, frame, rest, "events", &view.events);
}

/// The newest of `entries` that fit, wrapped to the pane's width.
fn draw_pane(
    view: &View,
    frame: &mut Frame<'_>,
    area: Rect,
    title: &str,
    entries: &VecDeque<Span>,
) {
    let height = usize::from(area.height.saturating_sub(1));
    let wrapping = textwrap::Options::new(usize::from(area.width).max(4)).subsequent_indent("  ");
    let newest_first = entries.iter().rev().flat_map(|Span { text, tint }| {
        let lines = text.lines().rev().flat_map(|line| {
            let wrapped = textwrap::fill(&printable(line), &wrapping);
            wrapped.lines().rev().map(String::from).collect::<Vec<_>>()
        });
        lines.map(|line| Line::styled(line, style(view.has_color, *tint)))
    });
    let mut lines: Vec<_> = newest_first.take(height).collect();
    lines.reverse();
    frame.render_widget(Paragraph::new(lines).block(heading(title)), area);
}

fn legend_lines(view: &View, width: u16) -> Vec<Line<'static>> {
    let mut lines: Vec<Line<'_>> = Vec::new();
    for key in legend(view).iter().map(|key| text::Span::raw(printable(key).into_owned())) {
        match lines.last_mut() {
            Some(line) if line.width() + 2 + key.width() <= width.into() => {
                line.extend(["  ".into(), key]);
            }
            _ => lines.push(key.into()),
        }
    }
    lines
}

fn styled<'a>(
    view: &View,
    parts: impl Iterator<Item = &'a Part>,
    width: u16,
) -> Vec<Line<'static>> {
    let style_span = |span: Span| {
        text::Span::styled(
            shortened(&printable(&span.text), width),
            style(view.has_color, span.tint),
        )
    };
    parts.flat_map(Part::lines).map(|spans| spans.into_iter().map(style_span).collect()).collect()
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

fn height_of(lines: &[Line<'_>]) -> u16 {
    lines.len().try_into().unwrap_or(u16::MAX)
}
