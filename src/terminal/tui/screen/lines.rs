//! Converts the parts of a scene to styled lines, and wraps or shortens them to fit a pane.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{self, Line};
use ratatui::widgets::Paragraph;
use tiltyard_patterns::support::scene::{Halves, Map, Part, Span, higher_priority};
use tiltyard_patterns::support::text::{is_control, printable_with_tabs};

use super::view::{Pane, View};
use crate::terminal::tui::{heading, style};
use crate::{Sign, Tint};

/// The first index of the terminal's 6x6x6 colour cube. The colours below are in that cube.
const CUBE: u8 = 16;
const CYAN: u8 = 37;
const GREENS: [u8; 2] = [28, 34];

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

/// Wraps `span`, and starts each continuation line with `indent`.
pub fn wrap(
    view: &View,
    Span { text, tint }: &Span,
    width: u16,
    indent: &str,
) -> Vec<Line<'static>> {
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
        Part::Map(map) => map_lines(map, view.has_color),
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

/// Draws a map in colour. The ground uses half blocks, so one character shows two cells.
fn map_lines(map: &Map, has_color: bool) -> Vec<Line<'static>> {
    let draw = |halves| map_character(halves, has_color);
    let lines = map.characters().into_iter().map(|line| line.into_iter().map(draw).collect());
    let legend = map.legend().iter().flat_map(|&(sign, meaning)| {
        let tint = if matches!(sign, Sign::Food(_)) { Tint::Good } else { Tint::Side(0) };
        [draw([Some((sign, tint)); 2]), format!(" {meaning}  ").into()]
    });
    lines.chain((!map.legend().is_empty()).then(|| legend.collect())).collect()
}

fn map_character(halves: Halves, has_color: bool) -> text::Span<'static> {
    let Some((sign, tint)) = higher_priority(halves) else { return " ".into() };
    let grounds = halves.map(|half| half.filter(|_| has_color).and_then(ground_color));
    let is_fading = matches!(sign, Sign::Trail(freshness) if freshness.get() < 50);
    let block = |block, color| {
        text::Span::styled(
            block,
            if is_fading { Style::new().dim() } else { Style::new() }.fg(color),
        )
    };
    let style = match (sign, grounds) {
        (Sign::Food(_) | Sign::Trail(_), [Some(upper), Some(lower)]) if upper == lower => {
            return block("█", upper);
        }
        (Sign::Food(_) | Sign::Trail(_), [Some(upper), lower]) => {
            return block("▀", upper).patch_style(Style { bg: lower, ..Style::new() });
        }
        (Sign::Food(_) | Sign::Trail(_), [None, Some(lower)]) => return block("▄", lower),
        (Sign::Base(_) | Sign::Marcher(_), _) => style(has_color, tint).bold().reversed(),
        (Sign::Soldier | Sign::Target | Sign::Post, _) => style(has_color, tint).bold(),
        _ => style(has_color, tint),
    };
    let character = Some(sign.symbol()).filter(|&c| !is_control(c)).unwrap_or('?');
    text::Span::styled(character.to_string(), style)
}

/// Returns the colour of a sign on the ground, or `None` for any other sign.
fn ground_color((sign, tint): (Sign, Tint)) -> Option<Color> {
    let index = match (sign, style(true, tint).fg) {
        (Sign::Food(pieces), _) => GREENS[usize::from(pieces > 4)],
        (Sign::Trail(_), Some(Color::Indexed(index @ CUBE..))) => darker(index),
        (Sign::Trail(_), _) => darker(CYAN),
        _ => return None,
    };
    Some(Color::Indexed(index))
}

/// Returns a colour half as bright, so that pieces stand out from their trails.
fn darker(index: u8) -> u8 {
    let half = |place: u8| ((index - CUBE) / place % 6).div_ceil(2).min(2) * place;
    CUBE + half(36) + half(6) + half(1)
}
