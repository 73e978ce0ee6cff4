//! Text that is made to fit a pane: wrapped, shortened or cut off.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{self, Line};
use ratatui::widgets::Paragraph;
use tiltyard_patterns::support::scene::{Part, Span};
use tiltyard_patterns::support::text::printable_with_tabs;

use super::map;
use super::view::{Pane, View};
use crate::terminal::canvas::{heading, style};

/// The newest of `entries` that fit, wrapped to the pane's width.
pub(super) fn draw_pane(
    view: &View,
    frame: &mut Frame<'_>,
    area: Rect,
    title: &str,
    entries: &Pane,
) {
    let newest_first = entries
        .iter()
        .rev()
        .flat_map(|(_, entry)| wrapped(view, entry, area.width).into_iter().rev());
    let mut lines: Vec<_> = newest_first.take(area.height.saturating_sub(1).into()).collect();
    lines.reverse();
    frame.render_widget(Paragraph::new(lines).block(heading(title)), area);
}

/// A line that goes on is indented.
pub(super) fn wrapped(view: &View, span: &Span, width: u16) -> Vec<Line<'static>> {
    wrap(view, span, width, "  ")
}

/// As running text, with no indent.
pub(super) fn flowed(view: &View, span: &Span, width: u16) -> Vec<Line<'static>> {
    wrap(view, span, width, "")
}

fn wrap(view: &View, Span { text, tint }: &Span, width: u16, indent: &str) -> Vec<Line<'static>> {
    let wrapping = textwrap::Options::new(usize::from(width).max(4)).subsequent_indent(indent);
    let lines = text.lines().flat_map(|line| {
        textwrap::fill(&spaced(line), &wrapping).lines().map(String::from).collect::<Vec<_>>()
    });
    lines.map(|line| Line::styled(line, style(view.has_color, *tint))).collect()
}

pub(super) fn styled<'a>(
    view: &View,
    parts: impl Iterator<Item = &'a Part>,
    width: u16,
) -> Vec<Line<'static>> {
    let style_span = |span: Span| {
        text::Span::styled(shortened(&spaced(&span.text), width), style(view.has_color, span.tint))
    };
    let line = |spans: Vec<Span>| spans.into_iter().map(style_span).collect();
    let lines = parts.flat_map(|part| match part {
        Part::Map(map) => map::lines(map, view.has_color),
        Part::Table(_) => {
            let rows = part.lines_within(width.into()).into_iter().flatten();
            rows.flat_map(|row| whole(view, &row, width)).collect()
        }
        other => other.lines().into_iter().map(line).collect(),
    });
    lines.collect()
}

/// As [`styled`], but a line that is too wide goes on below, as a table's row does.
pub(super) fn styled_whole(view: &View, parts: &[Part], width: u16) -> Vec<Line<'static>> {
    let lines = parts.iter().flat_map(|part| match part {
        Part::Line(span) => whole(view, span, width),
        Part::Layers(_) => {
            part.lines().iter().flatten().flat_map(|line| whole(view, line, width)).collect()
        }
        other => styled(view, [other].into_iter(), width),
    });
    lines.collect()
}

fn whole(view: &View, span: &Span, width: u16) -> Vec<Line<'static>> {
    let lines = wrap(view, span, width, "    ");
    if lines.is_empty() { vec![Line::default()] } else { lines }
}

/// Printable, with each tab as spaces, since a screen's cells hold none.
fn spaced(text: &str) -> String {
    printable_with_tabs(text).replace('\t', "    ")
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
pub(super) fn cut_to(most: usize, mut lines: Vec<Line<'_>>) -> Vec<Line<'_>> {
    if lines.len() > most {
        let rest = lines.split_off(most - 1);
        lines.push(Line::styled(format!("… {} more lines", rest.len()), Style::new().dim()));
    }
    lines
}

pub(super) fn height_of(lines: &[Line<'_>]) -> u16 {
    lines.len().try_into().unwrap_or(u16::MAX)
}
