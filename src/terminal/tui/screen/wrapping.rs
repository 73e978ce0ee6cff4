//! Fits text into a pane by wrapping, shortening or truncating it.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{self, Line};
use ratatui::widgets::Paragraph;
use tiltyard_patterns::support::scene::{Part, Span};
use tiltyard_patterns::support::text::printable_with_tabs;

use super::map;
use super::view::{Pane, View};
use crate::terminal::tui::{heading, style};

/// Draws the newest `entries` that fit, wrapped to the pane's width.
pub fn draw_pane(view: &View, frame: &mut Frame<'_>, area: Rect, title: &str, entries: &Pane) {
    let entries = entries.iter().map(|(_, entry)| wrapped(view, entry, area.width));
    let newest_first = entries.flatten().rev();
    let mut lines: Vec<_> = newest_first.take(area.height.saturating_sub(1).into()).collect();
    lines.reverse();
    frame.render_widget(Paragraph::new(lines).block(heading(title)), area);
}

/// Wraps `span`, and indents the continuation lines.
pub fn wrapped(view: &View, span: &Span, width: u16) -> Vec<Line<'static>> {
    wrap(view, span, width, "  ")
}

/// Wraps `span` without indentation.
pub fn wrapped_flush(view: &View, span: &Span, width: u16) -> Vec<Line<'static>> {
    wrap(view, span, width, "")
}

fn wrap(view: &View, Span { text, tint }: &Span, width: u16, indent: &str) -> Vec<Line<'static>> {
    let wrapping = textwrap::Options::new(usize::from(width).max(4)).subsequent_indent(indent);
    let lines = text.lines().flat_map(|line| {
        textwrap::fill(&expand_tabs(line), &wrapping).lines().map(String::from).collect::<Vec<_>>()
    });
    lines.map(|line| Line::styled(line, style(view.has_color, *tint))).collect()
}

/// Converts `parts` to styled lines. Wide table rows wrap, and other wide lines are shortened.
pub fn styled<'a>(
    view: &View,
    parts: impl Iterator<Item = &'a Part>,
    width: u16,
) -> Vec<Line<'static>> {
    let style_span = |span: Span| {
        let content = shortened(&expand_tabs(&span.text), width);
        text::Span::styled(content, style(view.has_color, span.tint))
    };
    let line = |spans: Vec<Span>| spans.into_iter().map(style_span).collect();
    let lines = parts.flat_map(|part| match part {
        Part::Map(map) => map::lines(map, view.has_color),
        Part::Table(_) => {
            let rows = part.lines_within(width.into()).into_iter().flatten();
            rows.flat_map(|row| wrapped_row(view, &row, width)).collect()
        }
        other => other.lines().into_iter().map(line).collect(),
    });
    lines.collect()
}

/// Like [`styled`], but lines of text also wrap.
pub fn styled_wrapped(view: &View, parts: &[Part], width: u16) -> Vec<Line<'static>> {
    let lines = parts.iter().flat_map(|part| match part {
        Part::Line(span) => wrapped_row(view, span, width),
        Part::Layers(_) => {
            part.lines().iter().flatten().flat_map(|line| wrapped_row(view, line, width)).collect()
        }
        other => styled(view, [other].into_iter(), width),
    });
    lines.collect()
}

fn wrapped_row(view: &View, span: &Span, width: u16) -> Vec<Line<'static>> {
    let lines = wrap(view, span, width, "    ");
    if lines.is_empty() { vec![Line::default()] } else { lines }
}

/// Makes `text` printable and replaces tabs with spaces, because a screen cell cannot hold a tab.
fn expand_tabs(text: &str) -> String {
    printable_with_tabs(text).replace('\t', "    ")
}

/// Shortens `text` to `width`. It cuts between words, because half a number would be misleading.
fn shortened(text: &str, width: u16) -> String {
    let width = usize::from(width);
    if textwrap::core::display_width(text) <= width {
        return text.into();
    }
    let lines = textwrap::wrap(text, width.saturating_sub(2));
    format!("{} …", lines.first().map_or("", |line| line))
}

/// Truncates `lines` to `max_lines`. The last line then says how many were left out.
pub fn truncate(max_lines: usize, mut lines: Vec<Line<'_>>) -> Vec<Line<'_>> {
    if lines.len() > max_lines {
        let rest = lines.split_off(max_lines - 1);
        lines.push(Line::styled(format!("… {} more lines", rest.len()), Style::new().dim()));
    }
    lines
}

pub fn height_of(lines: &[Line<'_>]) -> u16 {
    lines.len().try_into().unwrap_or(u16::MAX)
}
